"""Copies of the whole journal, and putting one back when the journal is damaged."""

import hashlib
import logging
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from kiosk.store import removals
from kiosk.store.codec import DamagedRowError, decode_rules
from kiosk.store.database import NewerFormatError, connect_as_stored, is_damage
from kiosk.userfiles import publish, replace_file

log = logging.getLogger(__name__)

KEPT = 3
_SPARE_BYTES = 50_000_000
"""A backup must leave this much of the disk for play."""
_STEPS_BETWEEN_POLLS = 10_000
"""Of SQLite's virtual machine, between asking whether the table is closing."""
_UNREADABLE = (OSError, sqlite3.Error, UnicodeDecodeError, NewerFormatError, DamagedRowError)


def backups_of(path: Path) -> list[Path]:
    """The newest first. They are numbered, because a Pi's clock can go backwards."""
    found = (path.parent / "backups").glob("journal-*.sqlite")
    return sorted((copy for copy in found if copy.stem[8:].isdecimal()), key=_number, reverse=True)


def _number(backup: Path) -> int:
    return int(backup.stem[8:])


def _checksum_path(backup: Path) -> Path:
    return backup.with_suffix(".sha256")


def _checksum(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()


def is_sound(database: sqlite3.Connection, thorough: bool = False) -> bool:
    """Whether SQLite's own structures are whole. A thorough check compares the indexes too."""
    pragma = "integrity_check" if thorough else "quick_check"
    try:
        return bool(database.execute(f"PRAGMA {pragma}(1)").fetchone()[0] == "ok")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise


def _last_event(database: sqlite3.Connection) -> object:
    last = "SELECT game, number FROM events ORDER BY game DESC, number DESC LIMIT 1"
    return database.execute(last).fetchone()


def _can_be_opened(backup: Path) -> bool:
    with suppress(*_UNREADABLE), closing(connect_as_stored(backup)) as copy:
        return is_sound(copy, thorough=True) and _last_event(copy) is not None
    return False


def is_good(backup: Path) -> bool:
    """Whether it is as it was written. Older releases kept no checksum, so their rows are read."""
    with suppress(*_UNREADABLE):
        if _checksum_path(backup).exists():
            return _checksum_path(backup).read_bytes() == _checksum(backup)
        with closing(connect_as_stored(backup)) as copy:
            for (rules,) in copy.execute("SELECT DISTINCT rules FROM games").fetchall():
                decode_rules(rules)
            broken = copy.execute("SELECT 1 FROM events WHERE NOT json_valid(data)").fetchone()
        return not broken and _can_be_opened(backup)
    return False


def _is_current(backup: Path, database: sqlite3.Connection) -> bool:
    with suppress(*_UNREADABLE), closing(connect_as_stored(backup)) as copy:
        return _last_event(copy) == _last_event(database) and is_good(backup)
    return False


def check_and_back_up(path: Path, stopping: Callable[[], bool]) -> bool:
    """Whether the journal is sound. A damaged one must never push out a good copy."""
    older, draft = backups_of(path), path.parent / "backups" / "draft"
    with closing(connect_as_stored(path)) as database:
        database.set_progress_handler(stopping, _STEPS_BETWEEN_POLLS)
        if not is_sound(database):
            return False
        if _last_event(database) is None or (older and _is_current(older[0], database)):
            return True
        if not is_sound(database, thorough=True):
            return False
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        if shutil.disk_usage(path.parent).free < 2 * path.stat().st_size + _SPARE_BYTES:
            log.warning("there is too little room for a backup")
            return True
        database.execute("VACUUM INTO ?", [str(draft)])
    backup = draft.with_name(f"journal-{_number(older[0]) + 1 if older else 1}.sqlite")
    replace_file(_checksum_path(backup), _checksum(draft))
    publish(draft, backup)
    if len(older) >= KEPT:
        for stale in sorted(older, key=is_good, reverse=True)[KEPT - 1 :]:
            stale.unlink()
            _checksum_path(stale).unlink(missing_ok=True)
    return True


def set_aside(path: Path) -> Path:
    """Rename whatever is left of the journal, and give its new name. Nothing is deleted."""
    names = (path.with_name(f"damaged-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not any(path.parent.glob(f"{name.name}*")))
    # The log goes first: left behind, it would be played into the next file of this name.
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    log.warning("what was left of the journal is now %s", aside)
    return aside


def restore(path: Path) -> bool:
    """Set the journal aside, and put the best backup in its place, if there is one."""
    backups = backups_of(path)
    # If every backup has some damage, one that still opens loses less than starting afresh.
    best = next(filter(is_good, backups), None) or next(filter(_can_be_opened, backups), None)
    draft = path.with_suffix(".new")
    if best:
        shutil.copyfile(best, draft)
    removed = removals.read_copy(path)
    for file in (path, *backups):  # older releases kept no copy of the removals
        with suppress(*_UNREADABLE), closing(connect_as_stored(file)) as database:
            removed = removed.joined(removals.read_removals(database))
    removals.write_copy(path, removed)
    set_aside(path)
    if best:
        publish(draft, path)
    return best is not None
