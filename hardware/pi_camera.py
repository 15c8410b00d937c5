"""A ribbon camera, through picamera2."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hardware.camera import CameraError, Frame

_WIDTH = 1280
_PATIENCE = 2.0


def _open_picamera2() -> Any:
    from picamera2 import Picamera2

    return Picamera2()


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The quickest sensor mode that is not cropped. Left to itself, picamera2 picks a crop."""

    def view(mode: dict[str, Any]) -> tuple[int, float]:
        _, _, width, height = mode["crop_limits"]
        return width * height, mode["fps"]

    return max(modes, key=view)


class PiCamera:
    def __init__(
        self,
        open_device: Callable[[], Any] = _open_picamera2,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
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
        if "AfMode" in device.camera_controls:
            # Focus once and stay there: a lens that hunts looks like moving dice.
            try:
                device.autofocus_cycle(wait=10.0)
            except TimeoutError:
                device.cancel_all_and_flush()

    def read(self) -> Frame:
        try:
            image = self._device.capture_array("main", wait=_PATIENCE)
        except (TimeoutError, RuntimeError) as error:
            self._device.cancel_all_and_flush()
            raise CameraError("the Pi camera stopped sending pictures") from error
        return Frame(image, self._clock())

    def close(self) -> None:
        with suppress(RuntimeError):
            self._device.close()
