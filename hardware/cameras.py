"""The one place where a camera is chosen."""

from contextlib import suppress
from pathlib import Path

from hardware.camera import Camera, CameraError
from hardware.clip_camera import ClipCamera
from hardware.freezing import FreezeGuard
from hardware.pi_camera import PiCamera
from hardware.usb_camera import UsbCamera

_STABLE_NAMES = Path("/dev/v4l/by-id")


def is_clip(choice: str) -> bool:
    return not (choice in ("auto", "pi") or choice.isdecimal() or choice.startswith("/dev/"))


def _usb_camera(wanted: int | str | None) -> Camera:
    """Numbers move when a camera is plugged in again, so a lone camera will do for any number."""
    named = [str(path) for path in sorted(_STABLE_NAMES.glob("*-video-index0"))]
    if wanted is None:
        return UsbCamera(named[0] if named else 0)
    try:
        return UsbCamera(wanted)
    except CameraError:
        if len(named) != 1:
            raise
        return UsbCamera(named[0])


def _live_camera(choice: str, mains_hertz: int) -> Camera:
    if choice == "pi":
        return PiCamera(mains_hertz)
    if choice != "auto":
        return _usb_camera(int(choice) if choice.isdecimal() else choice)
    with suppress(CameraError):
        return PiCamera(mains_hertz)
    with suppress(CameraError):
        return _usb_camera(None)
    raise CameraError("no Pi or USB camera could be opened")


def open_camera(choice: str, mains_hertz: int = 50) -> Camera:
    """`auto`, `pi`, a USB camera's number or device path, or a clip's path."""
    if is_clip(choice):
        return ClipCamera(Path(choice), live=True)
    return FreezeGuard(_live_camera(choice, mains_hertz))
