"""Copies of the whole journal, and putting one back when the journal is damaged."""

import hashlib
import logging
import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from kiosk.rules.options import Rules
from kiosk.store.change_log import ChangeLog
from kiosk.store.checks import is_sound
from kiosk.store.codec import DamagedRowError, decode
from kiosk.store.database import NewerFormatError, connect_as_stored, format_of
from kiosk.store.evenings import revision_of
from kiosk.store.game_rows import as_stored, is_whole, last_game_id
from kiosk.store.migrations import FORMAT_VERSION
from kiosk.userfiles import publish, replace_file

log = logging.getLogger(__name__)

KEPT = 3
_FEWEST_NEW_GAMES, _SHARE_OF_NEW_GAMES = 10, 0.05
"""A larger journal is copied less often, so that the copying for each game stays the same."""
_SPARE_BYTES = 50_000_000
"""A backup must leave this much of the disk for play."""
_UNREADABLE = (OSError, sqlite3.Error, UnicodeDecodeError, NewerFormatError, DamagedRowError)
_T = TypeVar("_T")


def backups_of(path: Path) -> list[Path]:
    """The newest first. They are numbered, because a Pi's clock can go backwards."""
    found = (path.parent / "backups").glob("journal-*.sqlite")
    return sorted((copy for copy in found if copy.stem[8:].isdecimal()), key=_number, reverse=True)


def draft_paths(path: Path) -> tuple[Path, Path]:
    """Where a backup is made, and where one is put before it takes the journal's place."""
    return path.parent / "backups" / "draft", path.with_suffix(".new")


def _number(backup: Path) -> int:
    return int(backup.stem[8:])


def _checksum_path(backup: Path) -> Path:
    return backup.with_suffix(".sha256")


def _checksum(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()


def _ask(backup: Path, query: Callable[[sqlite3.Connection], _T]) -> _T | None:
    """None if it cannot be read."""
    with suppress(*_UNREADABLE), closing(connect_as_stored(backup)) as copy:
        return query(copy)
    return None


def _can_be_opened(backup: Path) -> bool:
    return bool(_ask(backup, lambda copy: is_sound(copy) and format_of(copy)))


def _has_readable_rows(copy: sqlite3.Connection) -> bool:
    for (rules,) in copy.execute("SELECT DISTINCT rules FROM games").fetchall():
        decode(rules, Rules)
    return not copy.execute("SELECT 1 FROM events WHERE NOT json_valid(data)").fetchone()


def is_good(backup: Path) -> bool:
    """Whether it is as it was written. If its checksum is missing, its rows are read."""
    with suppress(OSError):
        return _checksum_path(backup).read_bytes() == _checksum(backup)
    return bool(_ask(backup, _has_readable_rows)) and _can_be_opened(backup)


def is_due(path: Path, database: sqlite3.Connection) -> bool:
    def has_enough(copy: sqlite3.Connection) -> bool:
        then, now = last_game_id(copy), last_game_id(database)
        is_recent = 0 <= now - then < max(_FEWEST_NEW_GAMES, now * _SHARE_OF_NEW_GAMES)
        return is_recent and format_of(copy) == FORMAT_VERSION

    has_anything = last_game_id(database) or database.execute("SELECT 1 FROM club").fetchone()
    return bool(has_anything) and not any(_ask(one, has_enough) for one in backups_of(path)[:1])


def has_room(path: Path) -> bool:
    return shutil.disk_usage(path.parent).free > 2 * path.stat().st_size + _SPARE_BYTES


def could_mend(path: Path, game_ids: list[int]) -> bool:
    """Whether a restore would bring back any of these games, from the backup or the change log."""

    def lacks_damage(copy: sqlite3.Connection) -> bool:
        is_older = format_of(copy) < FORMAT_VERSION
        return any(is_older or not as_stored(copy, one) or is_whole(copy, one) for one in game_ids)

    best = next(filter(is_good, backups_of(path)), None) if game_ids else None
    return bool(best and _ask(best, lacks_damage))


def back_up(path: Path, database: sqlite3.Connection) -> None:
    """Check the journal first: a damaged one must never push out a good copy."""
    older, (draft, _) = backups_of(path), draft_paths(path)
    draft.parent.mkdir(exist_ok=True)
    draft.unlink(missing_ok=True)
    database.execute("VACUUM INTO ?", [str(draft)])
    backup = draft.with_name(f"journal-{_number(older[0]) + 1 if older else 1}.sqlite")
    replace_file(_checksum_path(backup), _checksum(draft))
    publish(draft, backup)
    for stale in sorted(older, key=is_good, reverse=True)[KEPT - 1 :]:
        stale.unlink()
        _checksum_path(stale).unlink(missing_ok=True)
    if len(kept := backups_of(path)) == KEPT:
        ChangeLog(path).forget_up_to(min(_ask(one, revision_of) or 0 for one in kept))


def set_aside(path: Path) -> Path:
    """Rename whatever is left of the journal, and give its new name. Nothing is deleted."""
    names = (path.with_name(f"damaged-{number}.sqlite") for number in count(1))
    aside = next(name for name in names if not any(path.parent.glob(f"{name.name}*")))
    # The log goes first: left behind, it would be played into the next file of this name.
    for ending in ("-wal", "-shm", ""):
        if os.path.lexists(part := Path(f"{path}{ending}")):
            part.rename(f"{aside}{ending}")
    log.warning("what was left of the journal is now %s", aside)
    return aside


def restore(path: Path) -> bool:
    """Set the journal aside, and put the best backup in its place, if there is one."""
    backups, (_, draft) = backups_of(path), draft_paths(path)
    # If every backup has some damage, one that still opens loses less than starting afresh.
    best = next(filter(is_good, backups), None) or next(filter(_can_be_opened, backups), None)
    if best:
        shutil.copyfile(best, draft)
    set_aside(path)
    if best:
        publish(draft, path)
    return best is not None
