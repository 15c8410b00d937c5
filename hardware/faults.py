"""Why a device cannot be used, as codes. The caller has the words for them."""

from enum import Enum, auto
from typing import NamedTuple


class Fault(Enum):
    NO_CAMERA = auto()
    NO_WEBCAM = auto()
    WEBCAM_IN_USE = auto()
    WEBCAM_IN_USE_OR_PRIVATE = auto()
    WEBCAM_FORBIDDEN = auto()
    WEBCAM_UNOPENED = auto()
    WEBCAM_STOPPED = auto()
    NO_PI_CAMERA = auto()
    NO_PICAMERA2 = auto()
    PI_CAMERA_FORBIDDEN = auto()
    PICAMERA2_FAILED = auto()
    PI_CAMERA_UNSTARTED = auto()
    PI_CAMERA_STOPPED = auto()
    PICTURE_FROZEN = auto()
    CLIP_EMPTY = auto()
    CLIP_UNREADABLE = auto()
    CLIP_UNOPENED = auto()
    CLIP_UNPLAYED = auto()
    CLIP_TOO_LARGE = auto()
    CLIP_CUT_SHORT = auto()
    NO_LGPIO = auto()
    NO_HEADER = auto()
    PINS_FORBIDDEN = auto()
    PINS_FAILED = auto()
    PIN_FAILED = auto()
    COMMAND_NOT_RUN = auto()
    COMMAND_FAILED = auto()
    NO_READING = auto()
    CLOCK_NOT_OURS = auto()
    NO_STICK = auto()
    STICK_READ_ONLY = auto()
    STICK_IN_USE = auto()


class Cause(NamedTuple):
    fault: Fault
    which: str = ""
    """The device, file or command."""
    details: tuple[str, ...] = ()
    """Figures, or what the operating system or a library said."""


class HardwareError(Exception):
    def __init__(self, fault: Fault, which: object = "", *details: object) -> None:
        super().__init__(fault, which, *details)
        self.cause = Cause(fault, str(which), tuple(map(str, details)))
