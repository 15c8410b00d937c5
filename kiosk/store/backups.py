"""Copies of the journal, and putting one back when the journal is damaged."""

import logging
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path

from kiosk.store.database import connect_to_read, is_damage
from kiosk.userfiles import publish

log = logging.getLogger(__name__)

KEPT = 3


def backups_of(path: Path) -> list[Path]:
    """The newest first. They are numbered, because a Pi's clock can go backwards."""
    found = (path.parent / "backups").glob("journal-*.sqlite")
    return sorted((copy for copy in found if copy.stem[8:].isdecimal()), key=_number, reverse=True)


def _number(backup: Path) -> int:
    return int(backup.stem[8:])


def is_sound(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _extent(database: sqlite3.Connection) -> object:
    last = "SELECT game, number FROM events ORDER BY game DESC, number DESC LIMIT 1"
    return database.execute(last).fetchone()


def check_and_back_up(path: Path, stopping: Callable[[], bool]) -> bool:
    """Whether the journal is sound. A damaged one must never push out a good copy."""
    with closing(connect_to_read(path)) as database:
        database.set_progress_handler(stopping, 10_000)
        if not is_sound(database):
            return False
        older = backups_of(path)
        if _extent(database) is None or (older and _is_current(older[0], database)):
            return True
        draft = path.parent / "backups" / "draft"
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        if shutil.disk_usage(path.parent).free < 2 * path.stat().st_size + 50_000_000:
            log.warning("there is too little room for a backup")
            return True
        database.execute("VACUUM INTO ?", [str(draft)])
    publish(draft, draft.with_name(f"journal-{_number(older[0]) + 1 if older else 1}.sqlite"))
    for stale in older[KEPT - 1 :]:
        stale.unlink()
    return True


def _is_current(backup: Path, database: sqlite3.Connection) -> bool:
    try:
        with closing(connect_to_read(backup)) as copy:
            return _extent(copy) == _extent(database)
    except sqlite3.Error:
        return False


def _is_good(backup: Path) -> bool:
    try:
        with closing(connect_to_read(backup)) as copy:
            return is_sound(copy) and _extent(copy) is not None
    except sqlite3.Error:
        return False


def restore(path: Path) -> bool:
    """Set the journal aside, and put the newest good backup in its place, if there is one."""
    aside = next(p for n in count(1) if not (p := path.with_name(f"damaged-{n}.sqlite")).exists())
    # The log goes first: left behind, it would be played into the restored file.
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    log.warning("the journal was damaged, and is now %s", aside)
    if backup := next(filter(_is_good, backups_of(path)), None):
        draft = path.with_suffix(".new")
        shutil.copyfile(backup, draft)
        publish(draft, path)
    return backup is not None
