"""The SQLite file: its format version and its tables."""

import sqlite3
from pathlib import Path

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
)
FORMAT_VERSION = len(MIGRATIONS)


class NewerFormatError(Exception):
    pass


def is_damage(error: Exception) -> bool:
    """As opposed to a disk that is full, read-only or busy, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def version_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise NewerFormatError(f"it is from a newer release (format {version})")
    return version


def connect(path: Path | None) -> sqlite3.Connection:
    """Open the journal, creating or upgrading it. With no path it lives in memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path or ":memory:", check_same_thread=False)
    try:
        version = version_of(database)
        # Anything less than FULL can lose a saved throw when the wall switch goes off.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        for done, script in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {script} PRAGMA user_version = {done}; COMMIT;")
    except Exception:
        database.close()
        raise
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing on disk. An older format is upgraded in a copy."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    database = sqlite3.connect(uri, uri=True, check_same_thread=False)
    try:
        try:
            version = version_of(database)
        except sqlite3.OperationalError:  # on a read-only disk, there is nowhere for its locks
            database.close()
            database = sqlite3.connect(f"{uri}&immutable=1", uri=True, check_same_thread=False)
            version = version_of(database)
        if version == FORMAT_VERSION:
            return database
        copy = sqlite3.connect("", check_same_thread=False)
        database.backup(copy)
    except Exception:
        database.close()
        raise
    database.close()
    copy.executescript("".join(MIGRATIONS[version:]))
    return copy
