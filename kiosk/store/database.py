"""The SQLite file: its format version, its tables, and the queries on them."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from kiosk.rules.events import Source
from kiosk.rules.game import Game
from kiosk.store.codec import decode_event, decode_rules, encode_event, encode_rules, record_key

# The script at index n takes the format from version n to n + 1. Only ever append.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started_at TEXT NOT NULL,
        rules TEXT NOT NULL
    );
    CREATE TABLE events (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        at TEXT NOT NULL,
        kind TEXT NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        brain TEXT NOT NULL,
        rules TEXT NOT NULL,
        dice TEXT NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX records ON results (brain, rules, dice, total);
    """,
    # The same tables hold more rules and kinds of event, which an older release must not misread.
    "",
)
FORMAT_VERSION = len(MIGRATIONS)

DICE_KIND = {
    Source.CAMERA: "real",
    Source.ENTERED: "real",
    Source.SOFTWARE: "software",
    Source.DEMO: "demo",
}
"""Totals are compared only within one of these kinds."""


class NewerFormatError(Exception):
    pass


def connect(path: Path | None) -> sqlite3.Connection:
    """Open the journal, creating or upgrading it. With no path it lives in memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path or ":memory:", check_same_thread=False)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError(f"it is from a newer release (format {version})")
        # Anything less than FULL can lose a saved throw when the wall switch goes off.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        for done, script in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {script} PRAGMA user_version = {done}; COMMIT;")
    except Exception:
        database.close()
        raise
    return database


def _results(game: Game) -> list[tuple[object, ...]]:
    kinds = defaultdict(set)
    for step in game.steps:
        if roll := step.roll:
            kinds[roll.seat].add(DICE_KIND[roll.throw.source])
    state, rules = game.state, record_key(game.rules)
    rows: list[tuple[object, ...]] = []
    for seat, (player, total) in enumerate(zip(state.players, state.totals, strict=True)):
        dice = kinds[seat].pop() if len(kinds[seat]) == 1 else "mixed"
        won = seat in state.winners
        rows.append((seat + 1, player.id, player.name, player.brain, rules, dice, total, won))
    return rows


def write_game(database: sqlite3.Connection, game_id: int | None, game: Game) -> int:
    """Store whatever of the game is not stored yet, all or nothing. Gives its id."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    with database, closing(database.cursor()) as cursor:
        if game_id is None:
            cursor.execute("INSERT INTO games VALUES (NULL, ?, ?)", (now, encode_rules(game.rules)))
            game_id = cursor.lastrowid
            assert game_id is not None
        (stored,) = cursor.execute(
            "SELECT count(*) FROM events WHERE game = ?", [game_id]
        ).fetchone()
        for number, event in enumerate(game.events[stored:], stored + 1):
            row = (game_id, number, now, *encode_event(event))
            cursor.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
        # An undo from the winner's screen withdraws the result.
        cursor.execute("DELETE FROM results WHERE game = ?", [game_id])
        for result in _results(game) if game.state.finished else ():
            cursor.execute("INSERT INTO results VALUES (?,?,?,?,?,?,?,?,?)", (game_id, *result))
    return game_id


def latest_game(database: sqlite3.Connection) -> tuple[int, Game] | None:
    # By id, not by date: a Pi's clock can go backwards.
    row = database.execute("SELECT id, rules FROM games ORDER BY id DESC LIMIT 1").fetchone()
    if row is None:
        return None
    events = database.execute(
        "SELECT kind, data FROM events WHERE game = ? ORDER BY number", row[:1]
    )
    return row[0], Game.fold(decode_rules(row[1]), (decode_event(*event) for event in events))


def best_totals(database: sqlite3.Connection) -> dict[tuple[str, str], int]:
    """People's best totals, by stored rules and kind of dice."""
    rows = database.execute(
        "SELECT rules, dice, max(total) FROM results WHERE brain = 'person' GROUP BY rules, dice"
    )
    return {(rules, dice): total for rules, dice, total in rows}
