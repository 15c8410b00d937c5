"""A webcam, through OpenCV. On Linux its exposure, colour and focus are locked."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cv2

from hardware.camera import Area, Camera, CameraError, Frame
from hardware.camera_list import why_unopened
from hardware.exposure import SETTLING_SECONDS, exposure_for
from hardware.faults import Fault
from hardware.quiet import without_stderr
from hardware.saved_focus import SavedFocus
from hardware.webcam_controls import Control, WebcamControls

_MANUAL, _AUTOMATIC, _AUTOMATIC_SHUTTER = 1, 0, 3  # V4L2's exposure modes
_MICROSECONDS = 100  # in one step of V4L2's exposure
_MOST_GAIN = 8  # an estimate, as gain has no unit; each change is judged by the picture anyway
_MOST_BAD_FRAMES = 10
_OBEYING_SECONDS = 0.3  # from setting a control until the frames show it
_MOST_CORRECTIONS, _NEAR_ENOUGH = 5, 1.15
_FOCUS_SECONDS = 2.5  # less than the kiosk waits before it takes a camera for dead
_LEAST_SHARPNESS_KEPT = 0.8


def _level(frame: Frame) -> float:
    return float(frame.image[::8, ::8].mean()) + 1


def _sharpness(frame: Frame, area: Area) -> float:
    left, top, width, height = area.scaled(*frame.image.shape[1::-1])
    grey = cv2.cvtColor(frame.image[top : top + height, left : left + width], cv2.COLOR_BGR2GRAY)
    return float(cv2.Laplacian(cv2.GaussianBlur(grey, (3, 3), 0), cv2.CV_32F).std())


class UsbCamera(Camera):
    def __init__(
        self,
        device: int | str,
        mains_hertz: int = 50,
        saved_focus: SavedFocus | None = None,
        open_capture: Callable[[Any, int], Any] = cv2.VideoCapture,
        open_controls: Callable[[int | str], WebcamControls] = WebcamControls,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._name, self._mains_hertz, self._clock = f"USB camera {device}", mains_hertz, clock
        self._device = device
        self._saved_focus = saved_focus or SavedFocus()
        self._capture = open_capture(
            device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        )
        if not self._capture.isOpened():
            raise why_unopened(device)
        # Uncompressed, most webcams manage only ten frames a second at this size.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        # A deep buffer would hand over old frames after each read of the dice.
        self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 2)
        self._controls = open_controls(device)
        self._light: float | None = None
        """Microseconds of exposure multiplied by gain, once they are locked."""
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        controls = self._controls
        self._make_automatic()  # a program that was killed leaves its own values behind
        controls.set(Control.MAINS, 1 if self._mains_hertz == 50 else 2)
        if (position := self._saved_focus.position(self._name)) is not None:
            self._hold_lens(round(position))
        else:
            self.wants_focus = controls.get(Control.AUTO_FOCUS) is not None
        if controls.limits(Control.EXPOSURE) or controls.limits(Control.AUTO_WHITE_BALANCE):
            self._lock(_level(self._frame_after(SETTLING_SECONDS)))

    def _make_automatic(self) -> None:
        controls = self._controls
        if not controls.set(Control.EXPOSURE_MODE, _AUTOMATIC_SHUTTER):
            controls.set(Control.EXPOSURE_MODE, _AUTOMATIC)
        controls.set(Control.AUTO_WHITE_BALANCE, 1)
        controls.set(Control.AUTO_FOCUS, 1)

    def _lock(self, level: float) -> None:
        """Left automatic, exposure and colour would swing at every hand."""
        controls = self._controls
        controls.set(Control.AUTO_WHITE_BALANCE, 0)
        exposure = controls.get(Control.EXPOSURE)
        if exposure is None or not controls.set(Control.EXPOSURE_MODE, _MANUAL):
            return
        # Many webcams do not report what they had chosen, so it is found again from the picture.
        self._light = exposure * _MICROSECONDS or _MICROSECONDS
        self.expose(1)
        for _ in range(_MOST_CORRECTIONS):
            shortfall = level / _level(self._frame_after(_OBEYING_SECONDS))
            if 1 / _NEAR_ENOUGH < shortfall < _NEAR_ENOUGH:
                break
            self.expose(shortfall)

    def expose(self, factor: float) -> None:
        if self._light is None:
            return
        least, most = self._controls.limits(Control.GAIN) or (0, 0)
        most_gain = _MOST_GAIN if most > least else 1
        exposure = exposure_for(self._light * factor, self._mains_hertz, 1, most_gain)
        self._light = exposure.light
        self._controls.set(Control.EXPOSURE, round(exposure.microseconds / _MICROSECONDS))
        share = (exposure.gain - 1) / (_MOST_GAIN - 1)
        self._controls.set(Control.GAIN, round(least + share * (most - least)))

    def focus(self, area: Area) -> None:
        """A webcam cannot be told where to look, nor say if it failed, so the picture decides."""
        self.wants_focus, controls = False, self._controls
        if (position := controls.get(Control.FOCUS)) is None:
            return
        before = _sharpness(self.read(), area)
        controls.set(Control.AUTO_FOCUS, 1)
        self._frame_after(_FOCUS_SECONDS)
        controls.set(Control.AUTO_FOCUS, 0)
        if _sharpness(self._frame_after(_OBEYING_SECONDS), area) < before * _LEAST_SHARPNESS_KEPT:
            self._hold_lens(position)
            self._frame_after(_OBEYING_SECONDS)
        elif (found := controls.get(Control.FOCUS)) is not None:
            self._saved_focus.save(self._name, found)

    def _hold_lens(self, position: int) -> None:
        self._controls.set(Control.AUTO_FOCUS, 0)
        self._controls.set(Control.FOCUS, position)

    def _frame_after(self, seconds: float) -> Frame:
        until = self.read().time + seconds
        while (frame := self.read()).time < until:
            pass
        return frame

    def read(self) -> Frame:
        for _ in range(_MOST_BAD_FRAMES):
            # Some webcams make the JPEG decoder complain of every frame, and a torn one can raise.
            with without_stderr(), suppress(cv2.error):
                delivered, image = self._capture.read()
                if delivered:
                    return Frame(image, self._clock())
        raise CameraError(Fault.WEBCAM_STOPPED, self._device)

    def close(self) -> None:
        self._make_automatic()  # the camera would keep our values for the next program
        self._capture.release()
