"""Pictures and clips of the tray's floor, so that a misread can be reported."""

import logging
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kiosk.rules.turn import Faces

log = logging.getLogger(__name__)

FOLDER = "tray-pictures"
MOST_PICTURES, MOST_CLIPS = 100, 5
KEPT_DAYS = 14
_ROOM_PICTURES = "misreads"  # where earlier releases kept the camera's whole view
_CLOCK_SLIP_SECONDS = 3600  # after a power cut, a Pi with no battery resumes up to an hour behind


def _digits(faces: Faces) -> str:
    return "".join(map(str, sorted(faces))) or "none"


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _is_recent(path: Path, suffix: str) -> bool:
    """One from the future has an unknown age, as the clock was or is wrong, so it does not pass."""
    with suppress(OSError):
        if path.match("[0-9]" * 6 + "-*" + suffix) and path.is_file():
            age = time.time() - path.stat().st_mtime
            return -_CLOCK_SLIP_SECONDS <= age <= KEPT_DAYS * 24 * 3600
    return False


def _kept_in(folder: Path, suffix: str) -> list[Path]:
    most = MOST_CLIPS if suffix == ".avi" else MOST_PICTURES
    return [path for path in _contents(folder) if _is_recent(path, suffix)][-most:]


def _delete(path: Path) -> None:
    """A link is deleted, and never followed."""
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        log.warning("an old picture was not deleted: %s", error)


def _prune(folder: Path) -> None:
    if folder.is_symlink() or folder.is_file():
        _delete(folder)
    contents = _contents(folder)  # listed first, so that a picture kept meanwhile is not among them
    for path in set(contents) - {*_kept_in(folder, ".jpg"), *_kept_in(folder, ".avi")}:
        _delete(path)


def kept_pictures(data: Path) -> list[Path]:
    """Oldest first. One that has expired is left out, even if it has not been deleted yet."""
    return _kept_in(data / FOLDER, ".jpg")


def kept_clips(data: Path) -> list[Path]:
    return _kept_in(data / FOLDER, ".avi")


def _keep(data: Path, older: list[Path], name: str, write: Callable[[Path], object]) -> None:
    folder, number = data / FOLDER, int(older[-1].name[:6]) + 1 if older else 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write(folder / f"{number:06}-{name}")
    except OSError as error:
        log.warning("%s was not kept: %s", name, error)
    _prune(folder)


def keep_picture(data: Path, jpeg: bytes, read: Faces, truth: Faces) -> None:
    name = f"read-{_digits(read)}-was-{_digits(truth)}.jpg"
    _keep(data, kept_pictures(data), name, lambda path: path.write_bytes(jpeg))


def keep_clip(data: Path, write: Callable[[Path], None]) -> None:
    _keep(data, kept_clips(data), "was-wrong.avi", write)


def delete_old_pictures(data: Path) -> None:
    """Those that have expired, and all from earlier releases, even where a restore has put them."""
    set_aside = [path for path in _contents(data) if path.name.startswith("before-restore-")]
    for folder in (data, *set_aside):
        _delete(folder / _ROOM_PICTURES)
        _prune(folder / FOLDER)
