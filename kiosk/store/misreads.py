"""The tray's floor behind each recent correction, so that a misread can be reported."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from kiosk.rules.turn import Faces

log = logging.getLogger(__name__)

FOLDER = "tray-pictures"
MOST_PICTURES = 100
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


def _is_recent_picture(path: Path) -> bool:
    """One from the future has an unknown age, as the clock was or is wrong, so it does not pass."""
    with suppress(OSError):
        if path.match("[0-9]" * 6 + "-*.jpg") and path.is_file():
            age = time.time() - path.stat().st_mtime
            return -_CLOCK_SLIP_SECONDS <= age <= KEPT_DAYS * 24 * 3600
    return False


def _kept_in(folder: Path) -> list[Path]:
    return list(filter(_is_recent_picture, _contents(folder)))[-MOST_PICTURES:]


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
    for path in set(contents) - set(_kept_in(folder)):
        _delete(path)


def kept_pictures(data: Path) -> list[Path]:
    """Oldest first. One that has expired is left out, even if it has not been deleted yet."""
    return _kept_in(data / FOLDER)


def keep_picture(data: Path, jpeg: bytes, read: Faces, truth: Faces) -> None:
    folder, older = data / FOLDER, kept_pictures(data)
    number = int(older[-1].name[:6]) + 1 if older else 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number:06}-read-{_digits(read)}-was-{_digits(truth)}.jpg").write_bytes(jpeg)
    except OSError as error:
        log.warning("the picture of a misread was not kept: %s", error)
    _prune(folder)


def delete_old_pictures(data: Path) -> None:
    """Those that have expired, and all from earlier releases, even where a restore has put them."""
    set_aside = [path for path in _contents(data) if path.name.startswith("before-restore-")]
    for folder in (data, *set_aside):
        _delete(folder / _ROOM_PICTURES)
        _prune(folder / FOLDER)
