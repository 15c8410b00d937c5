"""One kiosk to a data folder."""

import logging
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from kiosk.userfiles import BadFileError, FileFault

log = logging.getLogger(__name__)

_held: dict[Path, BaseFileLock] = {}


def lock_data_folder(folder: Path) -> None:
    """Hold the folder until this process ends, or raise BadFileError if another one holds it."""
    path = folder.resolve() / "kiosk.lock"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _held.setdefault(path, FileLock(path)).acquire(timeout=0.2)
    except Timeout:
        raise BadFileError(FileFault.IN_USE, folder) from None
    except OSError as error:  # a table on a read-only card must still play
        log.warning("%s cannot be locked: %s", folder, error)
