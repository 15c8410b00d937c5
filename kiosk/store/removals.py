"""What the landlord has removed: names, and the records up to a reset.

They are also kept in a file beside the backups, so that restoring an older journal undoes none.
"""

import json
import logging
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.store.codec import DamagedRowError, checked, decoding
from kiosk.store.games import last_game_id
from kiosk.userfiles import replace_file

log = logging.getLogger(__name__)


class Removals(NamedTuple):
    player_ids: frozenset[str] = frozenset()
    reset_after: int = 0
    """The id of the last game before the records were reset."""

    def joined(self, other: "Removals") -> "Removals":
        reset_after = max(self.reset_after, other.reset_after)
        return Removals(self.player_ids | other.player_ids, reset_after)


def read_removals(database: sqlite3.Connection) -> Removals:
    ids = frozenset(str(row[0]) for row in database.execute("SELECT player FROM hidden_names"))
    query = "SELECT coalesce(max(CAST(count AS INTEGER)), 0) FROM tallies WHERE name = 'reset'"
    return Removals(ids, database.execute(query).fetchone()[0])


def _copy_path(journal: Path) -> Path:
    return journal.parent / "backups" / "removals.json"


def read_copy(journal: Path) -> Removals:
    with suppress(OSError, DamagedRowError), decoding():
        data = json.loads(_copy_path(journal).read_bytes())
        ids = frozenset(checked(str, player_id) for player_id in data["players"])
        return Removals(ids, checked(int, data["reset"]))
    return Removals()


def write_copy(journal: Path, removals: Removals) -> None:
    if removals != read_copy(journal):
        data = {"players": sorted(removals.player_ids), "reset": removals.reset_after}
        replace_file(_copy_path(journal), json.dumps(data).encode())


def apply_removals(database: sqlite3.Connection, journal: Path | None, more: Removals) -> None:
    """Afterwards the journal and the copy both hold all that either held, and `more`."""
    stored = read_removals(database)
    wanted = stored.joined(more).joined(read_copy(journal) if journal else more)
    # A journal that has lost games will use their ids again, and the new games must count.
    wanted = wanted._replace(reset_after=min(wanted.reset_after, last_game_id(database)))
    if wanted != stored:
        with database:
            rows = ([player_id] for player_id in wanted.player_ids)
            database.executemany("REPLACE INTO hidden_names VALUES (?)", rows)
            database.execute("REPLACE INTO tallies VALUES ('reset', ?)", [wanted.reset_after])
    if journal:
        write_copy(journal, wanted)
