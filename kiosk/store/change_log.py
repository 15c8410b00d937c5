"""A copy of each finished game and each change to the club, made since the oldest backup.

A backup and the log together hold all that the journal does, so no one damaged file loses a game
or a person. The log copies rows, and knows nothing of what they mean.
"""

import json
import logging
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from kiosk.store import club, game_rows, totals
from kiosk.store.codec import DamagedRowError
from kiosk.store.evenings import revision_of, write_evening_row
from kiosk.store.game_rows import GameRows
from kiosk.userfiles import sync_folder

log = logging.getLogger(__name__)

_FILE_BYTES = 1_000_000
"""A new file is begun after this, so that old entries can be deleted a file at a time."""
Entry = dict[str, Any]


def _logged_revision(database: sqlite3.Connection) -> int:
    query = "SELECT coalesce(max(CAST(logged AS INTEGER)), 0) FROM evening"
    return int(database.execute(query).fetchone()[0])


def _entry(database: sqlite3.Connection, since: int) -> Entry:
    games = []
    changed = "SELECT id FROM games WHERE revision > ? AND revision > 0"  # as its index has it
    for (game_id,) in sorted(database.execute(changed, [since])):
        with suppress(DamagedRowError):
            games.append((game_id, game_rows.read_rows(database, game_id)))
    changed = "SELECT id, kind, key, data FROM club WHERE revision > ?"
    return {
        "since": since,
        "revision": revision_of(database),
        "games": games,
        "club": [row[1:] for row in sorted(database.execute(changed, [since]))],
        "tallies": database.execute("SELECT name, count FROM tallies").fetchall(),
        "evening": database.execute("SELECT game, data FROM evening").fetchone(),
    }


def _apply(database: sqlite3.Connection, entry: Entry, ids: dict[tuple[int, str], int]) -> None:
    """`ids` remembers where each game has been put."""
    revision, (on_screen, evening) = entry["revision"], entry["evening"]
    for logged_id, stored in entry["games"]:
        rows = GameRows(*stored)
        place = logged_id, rows.started_at
        game_id = ids[place] = ids.get(place) or game_rows.id_to_use(database, *place)
        game_rows.write_rows(database, game_id, rows, revision)
    moved = {logged_id: game_id for (logged_id, _), game_id in ids.items() if logged_id != game_id}
    write_evening_row(database, moved.get(on_screen, on_screen), evening)
    club.write_rows(database, entry["club"], revision)
    reset_after = totals.reset_after(database)
    database.executemany("REPLACE INTO tallies VALUES (?, ?)", entry["tallies"])
    if totals.reset_after(database) != reset_after:
        totals.recount(database)
    database.execute("UPDATE evening SET revision = max(revision, ?1), logged = ?1", [revision])


class ChangeLog:
    def __init__(self, journal: Path) -> None:
        self._folder = journal.parent / "backups" / "changes"
        self._revision_path = self._folder / "revision"

    def _files(self) -> list[Path]:
        """The oldest first. Each is named for the revision that its first entry starts from."""
        return sorted(file for file in self._folder.glob("*.log") if file.stem.isdecimal())

    def _split_at(self, revision: int) -> tuple[list[Path], list[Path]]:
        """The files that hold nothing after this revision, and the others."""
        files = self._files()
        older = sum(int(following.stem) <= revision for following in files[1:])
        return files[:older], files[older:]

    @property
    def is_empty(self) -> bool:
        return not self._files()

    def latest_revision(self) -> int:
        """Of the journal, as last noted."""
        with suppress(OSError, ValueError):
            return int(self._revision_path.read_bytes()[:12])
        return 0

    def note_revision(self, revision: int) -> None:
        """Written in place, because this follows every throw and must be quick."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._revision_path.open("r+b" if self._revision_path.exists() else "wb") as file:
            file.write(b"%012d" % revision)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())

    def catch_up(self, database: sqlite3.Connection) -> None:
        """Adds an entry for whatever the journal has been given since the last."""
        since = _logged_revision(database)
        if since >= revision_of(database):
            return
        text = json.dumps(entry := _entry(database, since), default=repr).encode()
        current = [file for file in self._files()[-1:] if file.stat().st_size < _FILE_BYTES]
        self._folder.mkdir(parents=True, exist_ok=True)
        with (current[0] if current else self._folder / f"{since:012}.log").open("ab") as file:
            # The line break comes first, to close any line that a power cut has left unfinished.
            file.write(b"\n%08x %s" % (zlib.crc32(text), text))
            file.flush()
            os.fsync(file.fileno())
        if not current:
            sync_folder(self._folder)
        with database:
            database.execute("UPDATE evening SET logged = ?", [entry["revision"]])

    def _entries_after(self, revision: int) -> Iterator[Entry]:
        for file in self._split_at(revision)[1]:
            try:
                lines = file.read_bytes().split(b"\n")
            except OSError as error:
                log.warning("%s cannot be read: %s", file, error)
                continue
            for line in filter(None, lines):
                if line[:9] != b"%08x " % zlib.crc32(line[9:]):
                    log.warning("%s has a damaged entry", file)
                elif (entry := json.loads(line[9:]))["revision"] > revision:
                    yield entry

    def write_again(self, database: sqlite3.Connection, after_revision: int) -> bool:
        """Brings a journal that has lost its end up to date. False if entries are missing."""
        reached, is_whole, ids = after_revision, True, dict[tuple[int, str], int]()
        with database:
            for entry in self._entries_after(after_revision):
                is_whole &= entry["since"] <= reached
                _apply(database, entry, ids)
                reached = entry["revision"]
        return is_whole

    def forget_up_to(self, revision: int) -> None:
        for file in self._split_at(revision)[0]:
            file.unlink()
