"""A ribbon camera, through picamera2."""

import json
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from tempfile import NamedTemporaryFile
from typing import Any

from hardware.camera import Area, Camera, CameraError, Frame, NoCameraError
from hardware.camera_list import ribbon_chips
from hardware.exposure import SETTLING_SECONDS, exposure_for
from hardware.faults import Fault
from hardware.saved_focus import SavedFocus

_NAME = "Pi camera"
_WIDTH, _LEAST_FPS = 1280, 30
_PATIENCE = 2.0
_FOCUS_SECONDS = 3.5  # less than the kiosk waits before it takes a camera for dead
_USUAL_FOCUS = 1 / 0.35  # in dioptres: the height that the builder's guide suggests
_MANUAL_FOCUS, _FOCUS_IN_WINDOWS = 0, 1  # libcamera's AfMode and AfMetering
_FRAMES_TO_MOVE_LENS = 6


def _steady_tuning(picamera2: Any) -> str | None:
    """The sensor's own tuning, less the contrast that adapts to each frame and so moves shadows."""
    for chip in ribbon_chips():
        with suppress(RuntimeError, LookupError, StopIteration):  # a lens motor has no tuning
            tuning = picamera2.load_tuning_file(f"{chip}.json")
            picamera2.find_tuning_algo(tuning, "rpi.contrast")["ce_enable"] = 0
            return json.dumps(tuning)
    return None


def _open_picamera2() -> Any:
    if not find_spec("picamera2"):
        raise NoCameraError(Fault.NO_PICAMERA2)
    from picamera2 import Picamera2

    with ExitStack() as files:
        path = None
        if tuning := _steady_tuning(Picamera2):
            file = files.enter_context(NamedTemporaryFile("w", suffix=".json"))
            print(tuning, file=file, flush=True)
            # libcamera reads it when cameras are first listed, and never again.
            os.environ["LIBCAMERA_RPI_TUNING_FILE"] = path = file.name
        # It lists webcams too, but would drive them badly.
        for number, camera in enumerate(Picamera2.global_camera_info()):
            if "/usb" not in camera["Id"]:
                return Picamera2(number, tuning=path)
    if ribbon_chips():
        raise CameraError(Fault.PI_CAMERA_FORBIDDEN)
    raise NoCameraError(Fault.NO_PI_CAMERA)


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The best sensor mode that is not cropped. Left to itself, picamera2 picks a crop."""

    def merit(mode: dict[str, Any]) -> tuple[int, float, int, float]:
        _, _, width, height = mode["crop_limits"]
        return width * height, min(mode["fps"], _LEAST_FPS), mode["bit_depth"], mode["fps"]

    return max(modes, key=merit)


class PiCamera(Camera):
    def __init__(
        self,
        mains_hertz: int = 50,
        saved_focus: SavedFocus | None = None,
        open_device: Callable[[], Any] = _open_picamera2,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._mains_hertz, self._clock = mains_hertz, clock
        self._saved_focus = saved_focus or SavedFocus()
        self._light: float | None = None
        """Microseconds of exposure multiplied by gain, once they are locked."""
        # Depending on the version and the fault, picamera2 raises nearly anything, even on import.
        try:
            self._device = open_device()
        except CameraError:
            raise
        except Exception as error:
            raise CameraError(Fault.PICAMERA2_FAILED, "", error.__cause__ or error) from error
        try:
            self._start()
        except Exception as error:
            self.close()
            raise CameraError(Fault.PI_CAMERA_UNSTARTED, "", error) from error

    def _start(self) -> None:
        device = self._device
        mode = _full_view(device.sensor_modes)  # reading the modes reconfigures, so it comes first
        width, height = mode["size"]
        # "RGB888" delivers blue, green, red: the order that OpenCV wants.
        main = {"size": (_WIDTH, round(_WIDTH * height / width / 2) * 2), "format": "RGB888"}
        sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
        device.configure(device.create_video_configuration(main=main, sensor=sensor))
        device.start()
        self._settled_at = self._clock() + SETTLING_SECONDS
        self._sensor_size = mode["crop_limits"][2:]
        saved = self._saved_focus.position(_NAME)
        self.wants_focus = saved is None and "AfMode" in device.camera_controls
        self._hold_lens(_USUAL_FOCUS if saved is None else saved)

    def _hold_lens(self, position: float) -> None:
        """A lens that hunts looks like moving dice."""
        self._lens_position = position
        self._set({"AfMode": _MANUAL_FOCUS, "LensPosition": position})

    def focus(self, area: Area) -> None:
        self.wants_focus, device = False, self._device
        if "AfMode" not in device.camera_controls:
            return
        self._set({"AfMetering": _FOCUS_IN_WINDOWS, "AfWindows": [area.scaled(*self._sensor_size)]})
        try:
            if device.autofocus_cycle(wait=_FOCUS_SECONDS):
                self._hold_lens(device.capture_metadata(wait=_PATIENCE)["LensPosition"])
                self._saved_focus.save(_NAME, self._lens_position)
                return
        except TimeoutError:
            device.cancel_all_and_flush()
        self._hold_lens(self._lens_position)  # a scan that fails leaves it anywhere
        for _ in range(_FRAMES_TO_MOVE_LENS):
            self.read()

    def _lock(self) -> None:
        """Left automatic, exposure and colour would swing at every hand."""
        chosen = self._device.capture_metadata(wait=_PATIENCE)
        self._light = chosen["ExposureTime"] * chosen["AnalogueGain"]
        if "ColourGains" in chosen:  # a mono sensor has none
            self._set({"AwbEnable": False, "ColourGains": chosen["ColourGains"]})
        self.expose(1)

    def expose(self, factor: float) -> None:
        if self._light is None:
            return
        least_gain, most_gain, _ = self._device.camera_controls["AnalogueGain"]
        exposure = exposure_for(self._light * factor, self._mains_hertz, least_gain, most_gain)
        self._light, (microseconds, gain) = exposure.light, exposure
        self._set({"AeEnable": False, "ExposureTime": microseconds, "AnalogueGain": gain})

    def _set(self, controls: dict[str, Any]) -> None:
        known = self._device.camera_controls
        self._device.set_controls(
            {name: value for name, value in controls.items() if name in known}
        )

    def read(self) -> Frame:
        try:
            if self._light is None and self._clock() >= self._settled_at:
                self._lock()
            image = self._device.capture_array("main", wait=_PATIENCE)
        except (TimeoutError, RuntimeError) as error:
            self._device.cancel_all_and_flush()
            raise CameraError(Fault.PI_CAMERA_STOPPED) from error
        return Frame(image, self._clock())

    def close(self) -> None:
        with suppress(RuntimeError):
            self._device.close()
