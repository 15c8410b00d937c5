"""The journal's tables, and the steps that bring an older format up to date."""

import sqlite3
from contextlib import suppress

from kiosk.store.codec import DamagedRowError
from kiosk.store.games import read_game, write_results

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
    """
    ALTER TABLE results ADD COLUMN turns INTEGER;
    ALTER TABLE results ADD COLUMN crews INTEGER;
    ALTER TABLE results ADD COLUMN midnights INTEGER;
    CREATE INDEX regulars ON results (player, game) WHERE player GLOB 'name:*';
    CREATE INDEX started ON games (started_at);
    CREATE TABLE faces (
        game INTEGER PRIMARY KEY REFERENCES games,
        ones INTEGER, twos INTEGER, threes INTEGER, fours INTEGER, fives INTEGER, sixes INTEGER
    );
    CREATE TABLE hidden_names (player TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE tallies (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
    """,
    """
    CREATE TABLE evening (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        revision INTEGER NOT NULL,
        game INTEGER REFERENCES games,
        data TEXT
    );
    INSERT INTO evening VALUES (1, 0, NULL, NULL);
    ALTER TABLE results ADD COLUMN contested INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN board TEXT;
    CREATE TABLE matches (game INTEGER PRIMARY KEY REFERENCES games, competition TEXT NOT NULL);
    CREATE TABLE merits (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        luck_points REAL NOT NULL,
        wasted_share REAL NOT NULL,
        choices INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    DROP INDEX records;
    CREATE INDEX records ON results (rules, board, total) WHERE board IS NOT NULL;
    """,
)
FORMAT_VERSION = len(MIGRATIONS)


# These judge results from formats 1 and 2 as `rules.records` judges new ones, as far as SQL can.
_JUDGEMENTS = (
    """UPDATE results SET contested = 1 WHERE game IN (
        SELECT game FROM results GROUP BY game HAVING count(*) - 1 > (
            SELECT count(*) FROM events WHERE events.game = results.game AND kind = 'leave'
        )
    )""",
    """UPDATE results SET board = dice
    WHERE brain = 'person' AND dice IN ('real', 'software')
        AND (contested OR rules NOT LIKE '%"format"%' AND NOT EXISTS (
            SELECT 1 FROM results AS other WHERE other.game = results.game AND other.seat = 2
        ))""",
    """UPDATE results SET board = 'entered' WHERE board = 'real' AND EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND data LIKE '%"entered"}'
    )""",
)
_NEEDS_REPLAY = """
    SELECT game FROM results GROUP BY game
    HAVING max(dice = 'mixed') OR EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND kind IN ('undo', 'leave')
    ) OR max(board = 'entered') AND EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND data LIKE '%"camera"}'
    )
    ORDER BY game DESC LIMIT ?
"""
_MOST_REPLAYED = 1000
"""Games. Replaying a very long history would outlast the watchdog's 30 seconds."""


def _judge_old_results(database: sqlite3.Connection) -> None:
    for statement in _JUDGEMENTS:
        database.execute(statement)
    for (game_id,) in database.execute(_NEEDS_REPLAY, [_MOST_REPLAYED]).fetchall():
        with suppress(DamagedRowError):
            if (game := read_game(database, game_id)).state.finished:
                write_results(database, game_id, game)


def migrate(database: sqlite3.Connection, version: int) -> None:
    """All or nothing."""
    if scripts := MIGRATIONS[version:]:
        with database:
            database.executescript(f"BEGIN IMMEDIATE; {''.join(scripts)}")
            if version < 3:
                _judge_old_results(database)
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
