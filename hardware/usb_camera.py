"""A webcam, through OpenCV."""

import sys
import time
from collections.abc import Callable
from typing import Any

import cv2

from hardware.camera import Camera, CameraError, Frame

_MANUAL, _AUTOMATIC = 1, 3  # V4L2's exposure modes
_LONGEST = 660  # tenths of a millisecond, which still gives 15 frames a second


class UsbCamera(Camera):
    def __init__(
        self,
        device: int | str,
        open_capture: Callable[[Any, int], Any] = cv2.VideoCapture,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._name, self._clock = f"USB camera {device}", clock
        self._capture = open_capture(
            device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        )
        if not self._capture.isOpened():
            raise CameraError(f"no {self._name}")
        # Uncompressed, most webcams manage only ten frames a second at this size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        # A deep buffer would hand over old frames after each read of the dice.
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self._exposure: float | None = None

    def expose(self, factor: float) -> None:
        """It stays automatic until that is not good enough. Only V4L2's controls can be trusted."""
        capture = self._capture
        if self._exposure is None:
            if sys.platform != "linux" or not capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _MANUAL):
                return
            self._exposure = capture.get(cv2.CAP_PROP_EXPOSURE)
        self._exposure = min(max(self._exposure * factor, 1), _LONGEST)
        capture.set(cv2.CAP_PROP_EXPOSURE, round(self._exposure))

    def read(self) -> Frame:
        delivered, image = self._capture.read()
        if not delivered:
            raise CameraError(f"{self._name} stopped sending pictures")
        return Frame(image, self._clock())

    def close(self) -> None:
        if self._exposure is not None:  # the camera would remember it for the next program
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _AUTOMATIC)
        self._capture.release()
