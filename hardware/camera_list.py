"""Which cameras are attached. None is opened, so it is quick, and disturbs none that is in use."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2

from hardware.camera import CameraError, NoCameraError
from hardware.faults import Fault

ROOT = Path("/")
_VIDEO_DEVICES = "sys/class/video4linux"


class AttachedCamera(NamedTuple):
    setting: str
    """The value of the `camera` setting that chooses it."""
    name: str


def _bus(device: Path) -> str | None:
    link = device / "device/subsystem"
    return link.resolve().name if link.exists() else None


def ribbon_chips() -> list[str]:
    """The sensors and lens motors that the kernel has found, whatever picamera2 makes of them."""
    parts = sorted((ROOT / _VIDEO_DEVICES).glob("v4l-subdev*"))
    names = ((part / "name").read_text(errors="replace") for part in parts if _bus(part) == "i2c")
    return [name.strip().partition(" ")[0] for name in names]


def _linux_webcams() -> list[AttachedCamera]:
    # Numbers move when a camera is plugged in again, but these names stay.
    stable = {link.resolve().name: link for link in (ROOT / "dev/v4l/by-id").glob("*")}
    found = []
    for device in (ROOT / _VIDEO_DEVICES).glob("video*"):
        with suppress(OSError):  # it has just been unplugged
            # A webcam has a second device for metadata, and a Pi has a dozen for its own chips.
            is_first = (device / "index").read_text().strip() == "0"
            if is_first and _bus(device) in ("usb", "pci", None):
                name = (device / "name").read_text(errors="replace").partition(":")[0].strip()
                path = stable.get(device.name, ROOT / "dev" / device.name)
                found.append((int(device.name[5:]), AttachedCamera(str(path), name or "Webcam")))
    return [camera for _, camera in sorted(found)]


def list_webcams() -> list[AttachedCamera]:
    if sys.platform == "linux":
        return _linux_webcams()
    from cv2_enumerate_cameras import enumerate_cameras

    backend = cv2.CAP_MSMF if sys.platform == "win32" else cv2.CAP_AVFOUNDATION
    return [AttachedCamera(str(found.index), found.name) for found in enumerate_cameras(backend)]


def list_cameras() -> list[AttachedCamera]:
    """In the order that `auto` tries them. No two have the same name."""
    cameras = list_webcams()
    if ribbon_chips() and find_spec("picamera2"):
        cameras.insert(0, AttachedCamera("pi", "Pi camera"))
    names = [camera.name for camera in cameras]
    return [
        camera._replace(name=f"{camera.name} {names[: place + 1].count(camera.name)}")
        if names.count(camera.name) > 1
        else camera
        for place, camera in enumerate(cameras)
    ]


def why_unopened(device: int | str) -> CameraError:
    """OpenCV says only that it failed."""
    if sys.platform != "linux":
        if str(device) not in (camera.setting for camera in list_webcams()):
            return NoCameraError(Fault.NO_WEBCAM, device)
        return CameraError(Fault.WEBCAM_IN_USE_OR_PRIVATE, device)
    try:
        os.close(
            os.open(ROOT / f"dev/video{device}" if isinstance(device, int) else device, os.O_RDWR)
        )
    except FileNotFoundError:
        return NoCameraError(Fault.NO_WEBCAM, device)
    except PermissionError:
        return CameraError(Fault.WEBCAM_FORBIDDEN, device)
    except OSError as error:
        return CameraError(Fault.WEBCAM_UNOPENED, device, error.strerror or "")
    return CameraError(Fault.WEBCAM_IN_USE, device)
