"""What the journal has to tell the people at the table. `text/store.py` puts it into words."""

import errno
import sqlite3
from enum import Enum, auto

from kiosk.store.database import NewerFormatError, error_code, is_damage


class Problem(Enum):
    """Why games are not being saved just now."""

    DISK_FULL = auto()
    READ_ONLY = auto()
    LOCKED = auto()
    NEWER_FORMAT = auto()
    DISK_ERROR = auto()
    DAMAGED = auto()
    BUG = auto()


class News(Enum):
    """Something that went wrong and has been dealt with."""

    BACKUP_RESTORED = auto()
    BEGUN_AFRESH = auto()
    PUT_BACK = auto()
    """The file was deleted or replaced during play, and all of it has been written again."""
    LATEST_MOVES_LOST = auto()
    LAST_GAME_UNREADABLE = auto()
    GAME_NOT_SAVED = auto()
    CHANGES_LOST = auto()
    """The journal and a part of the change log were both damaged."""
    CLUB_DAMAGED = auto()


_SQLITE = {
    sqlite3.SQLITE_FULL: Problem.DISK_FULL,
    sqlite3.SQLITE_READONLY: Problem.READ_ONLY,
    sqlite3.SQLITE_BUSY: Problem.LOCKED,
    sqlite3.SQLITE_LOCKED: Problem.LOCKED,
}
_SYSTEM: dict[int | None, Problem] = {
    errno.ENOSPC: Problem.DISK_FULL,
    errno.EROFS: Problem.READ_ONLY,
    errno.EACCES: Problem.READ_ONLY,
}


def problem_of(error: Exception) -> Problem:
    if is_damage(error):
        return Problem.DAMAGED
    match error:
        case NewerFormatError():
            return Problem.NEWER_FORMAT
        case OSError():
            return _SYSTEM.get(error.errno, Problem.DISK_ERROR)
        case sqlite3.OperationalError():
            return _SQLITE.get(error_code(error), Problem.DISK_ERROR)
    return Problem.BUG
