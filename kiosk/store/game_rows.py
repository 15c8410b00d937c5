"""One game's rows as a whole, with the checksum that covers them. The caller commits."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from kiosk.store import totals
from kiosk.store.codec import DamagedRowError, checksum

Rows = list[list[Any]]
_PARTS = "events", "results", "faces", "merits"
"""The tables whose first column is a game's id."""


class GameRows(NamedTuple):
    """The rows are without the game's id."""

    started_at: str
    rules: str
    name: str | None
    events: Rows
    results: Rows
    faces: Rows
    merits: Rows


@contextmanager
def unchanging(database: sqlite3.Connection) -> Iterator[None]:
    """Queries made within it see one state of the journal, whatever is being written."""
    database.execute("SAVEPOINT reading")
    try:
        yield
    finally:
        if database.in_transaction:
            database.execute("RELEASE reading")


def as_stored(database: sqlite3.Connection, game_id: int) -> tuple[GameRows, object] | None:
    """With the checksum that was stored, unchecked."""
    query = "SELECT started_at, rules, name, checksum FROM games WHERE id = ?"
    with unchanging(database):
        if not (game := database.execute(query, [game_id]).fetchone()):
            return None
        parts = (
            database.execute(f"SELECT * FROM {part} WHERE game = ? ORDER BY 1, 2", [game_id])
            for part in _PARTS
        )
        return GameRows(*game[:3], *([list(row[1:]) for row in rows] for rows in parts)), game[3]


def read_rows(database: sqlite3.Connection, game_id: int) -> GameRows:
    """Raises DamagedRowError unless they are as they were written."""
    stored = as_stored(database, game_id)
    if not stored or checksum(game_id, stored[0]) != stored[1]:
        raise DamagedRowError(game_id)
    return stored[0]


def is_whole(database: sqlite3.Connection, game_id: int) -> bool:
    try:
        read_rows(database, game_id)
    except DamagedRowError:
        return False
    return True


def store_checksum(database: sqlite3.Connection, game_id: int) -> None:
    """Of the rows as they are read back, since SQLite stores True as 1, and so on."""
    if stored := as_stored(database, game_id):
        values = checksum(game_id, stored[0]), game_id
        database.execute("UPDATE games SET checksum = ? WHERE id = ?", values)


def write_rows(database: sqlite3.Connection, game_id: int, rows: GameRows, revision: int) -> None:
    """Only what differs from the stored rows is written."""
    old, _ = as_stored(database, game_id) or (GameRows("", "", None, [], [], [], []), None)
    changes_totals = (old.results, old.faces) != (rows.results, rows.faces)
    if changes_totals:
        totals.subtract_game(database, game_id)
    database.execute(
        "REPLACE INTO games (id, started_at, rules, name, revision) VALUES (?, ?, ?, ?, ?)",
        (game_id, rows.started_at, rows.rules, rows.name, revision),
    )
    for part in _PARTS:
        stored, wanted = getattr(old, part), getattr(rows, part)
        if wanted[: len(stored)] != stored:
            database.execute(f"DELETE FROM {part} WHERE game = ?", [game_id])
            stored = []
        for row in wanted[len(stored) :]:
            database.execute(f"INSERT INTO {part} VALUES (?{', ?' * len(row)})", (game_id, *row))
    if changes_totals:
        totals.add_game(database, game_id)
    store_checksum(database, game_id)


def last_game_id(database: sqlite3.Connection) -> int:
    # By id, not by date: a Pi's clock can go backwards.
    return int(database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def id_to_use(database: sqlite3.Connection, game_id: int | None, started_at: str) -> int:
    """A game keeps its id, unless a journal put in this one's place has another game there."""
    row = database.execute("SELECT started_at FROM games WHERE id = ?", [game_id]).fetchone()
    if game_id and (row in (None, (started_at,)) or not is_whole(database, game_id)):
        return game_id
    # A journal that has lost games must still count the new ones for the records.
    return max(last_game_id(database), totals.reset_after(database)) + 1


def count_games(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM games").fetchone()[0])
