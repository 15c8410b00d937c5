"""A ribbon camera, through picamera2."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hardware.camera import Camera, CameraError, Frame

_WIDTH = 1280
_PATIENCE = 2.0
_SETTLING_SECONDS = 1.5
_FOCUS_SECONDS = 4.0  # less than the kiosk waits before it takes a camera for dead
_QUIET_GAIN, _MOST_FLICKERS = 4, 3


def _open_picamera2() -> Any:
    from picamera2 import Picamera2

    return Picamera2()


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The quickest sensor mode that is not cropped. Left to itself, picamera2 picks a crop."""

    def view(mode: dict[str, Any]) -> tuple[int, float]:
        _, _, width, height = mode["crop_limits"]
        return width * height, mode["fps"]

    return max(modes, key=view)


class PiCamera(Camera):
    def __init__(
        self,
        mains_hertz: int = 50,
        open_device: Callable[[], Any] = _open_picamera2,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
        self._flicker = round(1e6 / (2 * mains_hertz))  # microseconds
        self._light: float | None = None
        """Exposure time multiplied by gain, once they are locked."""
        # Depending on the version and the fault, picamera2 raises nearly anything, even on import.
        try:
            self._device = open_device()
        except Exception as error:
            raise CameraError(f"no Pi camera ({error})") from error
        try:
            self._start()
        except Exception as error:
            self.close()
            raise CameraError(f"the Pi camera would not start ({error})") from error

    def _start(self) -> None:
        device = self._device
        mode = _full_view(device.sensor_modes)  # reading the modes reconfigures, so it comes first
        width, height = mode["size"]
        # "RGB888" delivers blue, green, red: the order that OpenCV wants.
        main = {"size": (_WIDTH, round(_WIDTH * height / width / 2) * 2), "format": "RGB888"}
        sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
        device.configure(device.create_video_configuration(main=main, sensor=sensor))
        device.start()
        self._settled_at = self._clock() + _SETTLING_SECONDS
        self.focus()

    def focus(self) -> None:
        # Only once, because a lens that hunts looks like moving dice.
        if "AfMode" in self._device.camera_controls:
            try:
                self._device.autofocus_cycle(wait=_FOCUS_SECONDS)
            except TimeoutError:
                self._device.cancel_all_and_flush()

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
        light = self._light * factor
        # Whole flickers of the mains, or lamps would band the picture; shorter only in daylight.
        flickers = min(math.ceil(light / (self._flicker * _QUIET_GAIN)), _MOST_FLICKERS)
        exposure = max(min(flickers * self._flicker, round(light / least_gain)), 100)
        gain = min(max(light / exposure, least_gain), most_gain)
        self._light = exposure * gain
        self._set({"AeEnable": False, "ExposureTime": exposure, "AnalogueGain": gain})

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
            raise CameraError("the Pi camera stopped sending pictures") from error
        return Frame(image, self._clock())

    def close(self) -> None:
        with suppress(RuntimeError):
            self._device.close()
