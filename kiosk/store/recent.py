"""Copies of the latest games to end, one small file each, and the journal's latest revision.

They cover the time since the last backup. A journal that has lost its end, to a damaged
write-ahead log or to a restore, is known by its revision and has those games written again.
"""

import json
import logging
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from kiosk.rules.evening import Evening
from kiosk.store.codec import DamagedRowError, checked, decode_evening, decoding, encode_evening
from kiosk.store.evenings import GameRow, write_evening
from kiosk.userfiles import replace_file

log = logging.getLogger(__name__)

KEPT = 400
"""Files. Three backups, 50 games apart, reach back 150 games, and a game may have two or three."""


class RecentGames:
    def __init__(self, journal: Path) -> None:
        self._folder = journal.parent / "backups" / "recent"
        self._revision_path = self._folder / "revision"

    def _files(self) -> list[Path]:
        """The oldest first. Each is named for its revision."""
        names = sorted(os.listdir(self._folder)) if self._folder.is_dir() else []  # noqa: PTH208
        numbered = (name for name in names if name.removesuffix(".json").isdecimal())
        return [self._folder / name for name in numbered]

    def latest_revision(self) -> int:
        noted = 0
        with suppress(OSError, ValueError):
            noted = int(self._revision_path.read_bytes())
        return max([noted, *(int(file.stem) for file in self._files()[-1:])])

    def note_revision(self, revision: int) -> None:
        """Written in place, because this follows every throw and must be quick."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._revision_path.open("r+b" if self._revision_path.exists() else "wb") as file:
            file.write(b"%012d" % revision)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())

    def keep(self, evening: Evening, row: GameRow, now: str, revision: int) -> None:
        whole = encode_evening(evening, with_game=True)
        data = {"id": row.id, "started": row.started, "at": now, "evening": whole}
        replace_file(self._folder / f"{revision:012}.json", json.dumps(data).encode())
        for stale in self._files()[:-KEPT]:
            stale.unlink()

    def write_again(self, database: sqlite3.Connection, after_revision: int) -> None:
        rows: dict[tuple[int, str], GameRow] = {}
        for file in self._files():
            if (revision := int(file.stem)) <= after_revision:
                continue
            try:
                with decoding():
                    data = json.loads(file.read_bytes())
                    place = checked(int, data["id"]), checked(str, data["started"])
                    evening, now = decode_evening(data["evening"]), checked(str, data["at"])
            except (OSError, DamagedRowError) as error:
                log.warning("%s cannot be read: %s", file, error)
            else:
                row = rows.setdefault(place, GameRow(*place))
                write_evening(database, evening, row, now, revision)
