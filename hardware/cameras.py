"""The one place where a camera is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hardware.camera import Camera, CameraError, NoCameraError
from hardware.camera_list import list_webcams
from hardware.clip_camera import ClipCamera
from hardware.faults import Fault
from hardware.freezing import FreezeGuard
from hardware.pi_camera import PiCamera
from hardware.saved_focus import SavedFocus
from hardware.usb_camera import UsbCamera


def is_clip(choice: str) -> bool:
    return not (choice in ("auto", "pi") or choice.isdecimal() or choice.startswith("/dev/"))


def _webcam(choice: str, mains_hertz: int, focus: SavedFocus) -> Camera:
    return UsbCamera(int(choice) if choice.isdecimal() else choice, mains_hertz, focus)


def _first_that_opens(openers: list[Callable[[], Camera]]) -> Camera:
    """If none does, one that is there but at fault has more to tell than one that is absent."""
    faults = []
    for opener in openers:
        try:
            return opener()
        except NoCameraError:
            pass
        except CameraError as fault:
            faults.append(fault)
    raise faults[0] if faults else NoCameraError(Fault.NO_CAMERA)


def _live_camera(choice: str, mains_hertz: int, focus: SavedFocus) -> Camera:
    if choice == "pi":
        return PiCamera(mains_hertz, focus)
    if choice == "auto":
        webcams = [partial(_webcam, found.setting, mains_hertz, focus) for found in list_webcams()]
        return _first_that_opens([partial(PiCamera, mains_hertz, focus), *webcams])
    try:
        return _webcam(choice, mains_hertz, focus)
    except NoCameraError:
        # Numbers move when a camera is plugged in again, so a lone camera will do for any.
        if len(attached := list_webcams()) != 1:
            raise
        return _webcam(attached[0].setting, mains_hertz, focus)


def open_camera(choice: str, mains_hertz: int = 50, focus_file: Path | None = None) -> Camera:
    """`auto`, `pi`, a USB camera's number or device path, or a clip's path."""
    if is_clip(choice):
        return ClipCamera(Path(choice), live=True)
    return FreezeGuard(_live_camera(choice, mains_hertz, SavedFocus(focus_file)))
