"""A webcam, through OpenCV."""

import sys
import time
from collections.abc import Callable
from typing import Any

import cv2

from hardware.camera import CameraError, Frame


class UsbCamera:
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

    def read(self) -> Frame:
        delivered, image = self._capture.read()
        if not delivered:
            raise CameraError(f"{self._name} stopped sending pictures")
        return Frame(image, self._clock())

    def close(self) -> None:
        self._capture.release()
