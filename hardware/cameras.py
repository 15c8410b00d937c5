"""The one place where a camera is chosen."""

from contextlib import suppress
from pathlib import Path

from hardware.camera import Camera, CameraError
from hardware.clip_camera import ClipCamera
from hardware.pi_camera import PiCamera
from hardware.usb_camera import UsbCamera

_STABLE_NAMES = Path("/dev/v4l/by-id")


def is_clip(choice: str) -> bool:
    return not (choice in ("auto", "pi") or choice.isdecimal() or choice.startswith("/dev/"))


def open_camera(choice: str, mains_hertz: int = 50) -> Camera:
    """`auto`, `pi`, a USB camera's number or device path, or a clip's path."""
    if is_clip(choice):
        return ClipCamera(Path(choice), live=True)
    if choice == "pi":
        return PiCamera(mains_hertz)
    if choice != "auto":
        return UsbCamera(int(choice) if choice.isdecimal() else choice)
    with suppress(CameraError):
        return PiCamera(mains_hertz)
    # Camera numbers move between boots, so a stable name is better where there is one.
    named = sorted(_STABLE_NAMES.glob("*-video-index0"))
    with suppress(CameraError):
        return UsbCamera(str(named[0]) if named else 0)
    raise CameraError("no Pi or USB camera could be opened")
