"""A webcam's controls, through Linux's V4L2. OpenCV reaches only some, and gives no ranges."""

import os
import struct
import sys
from contextlib import suppress
from enum import IntEnum

_GET, _SET, _QUERY = 0xC008561B, 0xC008561C, 0xC0445624  # VIDIOC_G_CTRL, S_CTRL and QUERYCTRL
_VALUE = struct.Struct("Ii")  # struct v4l2_control
_RANGE = struct.Struct("I36xii20x")  # the id, minimum and maximum of a struct v4l2_queryctrl


class Control(IntEnum):
    """The numbers are those of linux/v4l2-controls.h."""

    AUTO_WHITE_BALANCE = 0x98090C
    GAIN = 0x980913
    MAINS = 0x980918
    """1 for 50 Hz, and 2 for 60 Hz."""
    EXPOSURE_MODE = 0x9A0901
    EXPOSURE = 0x9A0902
    """In tenths of a millisecond."""
    FOCUS = 0x9A090A
    AUTO_FOCUS = 0x9A090C


class WebcamControls:
    """Each webcam lacks some, and off Linux there are none. One that is lacking gives None."""

    def __init__(self, device: int | str) -> None:
        self._path = f"/dev/video{device}" if isinstance(device, int) else device

    def _ask(self, request: int, layout: struct.Struct, *fields: int) -> tuple[int, ...] | None:
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                device = os.open(self._path, os.O_RDWR)
                try:
                    return layout.unpack(fcntl.ioctl(device, request, layout.pack(*fields)))
                finally:
                    os.close(device)
        return None

    def limits(self, control: Control) -> tuple[int, int] | None:
        answer = self._ask(_QUERY, _RANGE, control, 0, 0)
        return (answer[1], answer[2]) if answer else None

    def get(self, control: Control) -> int | None:
        answer = self._ask(_GET, _VALUE, control, 0)
        return answer[1] if answer else None

    def set(self, control: Control, value: int) -> bool:
        """Whether the camera took it. The driver brings a number within its limits."""
        return self._ask(_SET, _VALUE, control, value) is not None
