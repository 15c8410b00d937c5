"""One kiosk to a data folder."""

import logging
import sqlite3
from pathlib import Path

from kiosk.store.database import error_code, is_damage
from kiosk.userfiles import BadFileError, FileFault

log = logging.getLogger(__name__)

_held: dict[Path, sqlite3.Connection] = {}


def lock_data_folder(folder: Path) -> None:
    """Hold the folder until this process ends, or raise BadFileError if another one holds it.

    The lock is SQLite's, on an empty database: the system drops it when a process is killed, it
    works on every platform, and it adds nothing to start-up.
    """
    path = folder.resolve() / "kiosk.lock"
    if path in _held:
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            raise
        _held[path] = lock
    except (OSError, sqlite3.Error) as error:
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise BadFileError(FileFault.IN_USE, folder) from None
        if is_damage(error) and _empty(path):
            lock_data_folder(folder)
        else:  # nothing can be written here, so there is nothing for two kiosks to spoil
            log.warning("%s cannot be locked: %s", folder, error)


def _empty(path: Path) -> bool:
    """Whether it held something, which is now gone."""
    try:
        held_something = path.stat().st_size > 0
        path.write_bytes(b"")
    except OSError:
        return False
    return held_something
