"""Opening the SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.store.codec import DamagedRowError
from kiosk.store.migrations import FORMAT_VERSION, migrate
from kiosk.userfiles import BadFileError, FileFault

_LOCK_WAIT_MS = 1000
"""How long a write waits for another program's lock. It is tried again later."""
_READER_WAIT_MS = 50
"""How long a checkpoint waits for readers. It holds up the next throw's save, so it is short."""


class NewerFormatError(Exception):
    def __init__(self, version: int) -> None:
        super().__init__(version)
        self.version = version


def error_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    """As opposed to a disk that is full, read-only or busy, where the file itself is sound."""
    # Our SQL is valid, so a plain SQLITE_ERROR means that a table or column has gone missing.
    codes = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR
    return error_code(error) in codes or isinstance(error, UnicodeDecodeError | DamagedRowError)


def _open(location: str | Path, uri: bool = False) -> sqlite3.Connection:
    database = sqlite3.connect(location, _LOCK_WAIT_MS / 1000, check_same_thread=False, uri=uri)
    database.text_factory = lambda raw: raw.decode(errors="replace")  # one bad byte spoils one row
    return database


def format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise NewerFormatError(version)
    return version


def connect(path: Path | None) -> sqlite3.Connection:
    """Open the journal, creating or upgrading it. With no path it lives in memory."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    database = _open(path or ":memory:")
    try:
        version = format_of(database)
        # Anything less than FULL can lose a saved throw when the wall switch goes off.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        migrate(database, version, path and path.parent)
    except BaseException:
        database.close()
        raise
    return database


def checkpoint(database: sqlite3.Connection) -> bool:
    """Move all that the write-ahead log holds into the main file. False if a reader prevents it.

    The log is emptied too, since the sound start of a damaged log would undo later changes.
    """
    database.execute(f"PRAGMA busy_timeout = {_READER_WAIT_MS}")
    try:
        return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        database.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")


def connect_as_stored(path: Path) -> sqlite3.Connection:
    """Read-only, and in whichever format the file has."""
    uri = f"{path.resolve().as_uri()}?mode=ro"
    database = _open(uri, uri=True)
    try:
        try:
            format_of(database)
        except sqlite3.OperationalError as error:
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise
            database.close()  # on a read-only disk, there is nowhere for its locks
            database = _open(f"{uri}&immutable=1", uri=True)
            format_of(database)
    except BaseException:
        database.close()
        raise
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing on disk. An older format, or no file at all, is upgraded in a copy."""
    database = connect_as_stored(path) if path.exists() else _open("")
    version = format_of(database)
    if version == FORMAT_VERSION:
        return database
    with closing(database):
        database.backup(copy := _open(""))
    migrate(copy, version, path.parent)
    return copy


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """For a command or an export, to which a file that cannot be read is bad input."""
    try:
        with closing(connect_to_read(path)) as database:
            yield database
    except NewerFormatError as error:
        raise BadFileError(FileFault.NEWER_FORMAT, path, str(error.version)) from None
    except (sqlite3.Error, UnicodeDecodeError, DamagedRowError) as error:
        fault = FileFault.DAMAGED if is_damage(error) else FileFault.UNREADABLE
        raise BadFileError(fault, path, str(error)) from None
