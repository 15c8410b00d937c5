"""The journal's file while the kiosk has it open: keeping it whole, and mending it if it is not."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from kiosk.club.club import Club
from kiosk.store import backups, checks, club
from kiosk.store.change_log import ChangeLog
from kiosk.store.codec import DamagedRowError
from kiosk.store.database import checkpoint, connect, is_damage
from kiosk.store.evenings import revision_of
from kiosk.store.migrations.old_club import put_file_away
from kiosk.store.problems import News
from kiosk.userfiles import publish

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class _FileIdentity(NamedTuple):
    """Enough about the files to tell whether another program has touched them."""

    inode: int | None
    log_inode: int | None
    modified_ns: int | None

    @classmethod
    def of(cls, path: Path) -> "_FileIdentity":
        inode = log_inode = modified_ns = None
        with suppress(OSError):
            status = path.stat()
            inode, modified_ns = status.st_ino, status.st_mtime_ns
            log_inode = Path(f"{path.resolve()}-wal").stat().st_ino
        return cls(inode, log_inode, modified_ns)


class JournalFile:
    """For one thread at a time. With no path, the journal lives in memory."""

    def __init__(self, path: Path | None, on_mended: Callable[[News | None], None]) -> None:
        """`on_mended` is called when the file may no longer hold what was last written to it."""
        self.club = Club()
        """As the open file has it."""
        self._path, self._on_mended = path, on_mended
        self._change_log = ChangeLog(path) if path else None
        self._database: sqlite3.Connection | None = None
        self._identity: _FileIdentity | None = None
        self._revision = 0
        self._needs_second_copy = self._was_overwritten = self._is_restored = False

    def use(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run a job on the open file. If it meets damage, mend that and run it again."""
        try:
            return self._use(job)
        except (sqlite3.DatabaseError, UnicodeDecodeError, DamagedRowError) as error:
            if not (self._path and is_damage(error)):
                raise
            log.warning("the journal is damaged: %s", error)
        self.restore()
        return self._use(job)

    def _use(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        if self._path and self._database and self._identity != _FileIdentity.of(self._path):
            self._recover_from_interference(self._path, self._database)
        database = self._database or self._open()
        try:
            return job(database)
        except sqlite3.OperationalError:
            if self._path:
                self.close()  # a connection opened on a read-only disk stays read-only
            raise
        finally:
            self._note_own_changes()

    def _note_own_changes(self) -> None:
        if self._path and self._identity:
            modified_ns = _FileIdentity.of(self._path).modified_ns
            self._identity = self._identity._replace(modified_ns=modified_ns)

    def _open(self) -> sqlite3.Connection:
        path, change_log = self._path, self._change_log
        if path and change_log and not self._is_restored:
            is_missing = not (path.is_file() and path.stat().st_size)
            had_games = self._revision or not change_log.is_empty or backups.backups_of(path)
            if is_missing and (
                had_games or path.is_dir() or (path.is_symlink() and not path.exists())
            ):
                self.restore()
        database = connect(path)
        try:
            if path and change_log:
                self._bring_up_to_date(database, change_log)
                with suppress(OSError):
                    if not put_file_away(path.parent):
                        self._on_mended(News.CLUB_DAMAGED)
            self._read_club(database)
        except BaseException:
            database.close()
            raise
        self._database, self._needs_second_copy = database, True
        self._was_overwritten = self._is_restored = False
        self._identity = _FileIdentity.of(path) if path else None
        return database

    def _bring_up_to_date(self, database: sqlite3.Connection, change_log: ChangeLog) -> None:
        found, latest = revision_of(database), max(change_log.latest_revision(), self._revision)
        is_another_file = self._was_overwritten and found != latest
        if found < latest or is_another_file or self._is_restored:
            # An unrelated journal's revisions say nothing of which of our games it has.
            is_whole = change_log.write_again(database, 0 if found > latest > 0 else found)
            if not (is_whole or is_another_file):
                self._on_mended(News.CHANGES_LOST)
            elif not self._is_restored:
                self._on_mended(News.LATEST_MOVES_LOST if revision_of(database) < latest else None)
            with database:  # so that one loss is told once
                database.execute("UPDATE evening SET revision = max(revision, ?)", [latest])
        self._revision = revision_of(database)

    def _read_club(self, database: sqlite3.Connection) -> None:
        self.club, is_whole = club.read_club(database)
        if is_whole:
            return
        if self._path and backups.backups_of(self._path) and not self._is_restored:
            raise DamagedRowError("club")
        with database:  # there is no sound copy of them
            for row_id in club.damaged_rows(database):
                row = database.execute("DELETE FROM club WHERE id = ? RETURNING *", [row_id])
                log.warning("a damaged row was dropped: %s", row.fetchall())
        self._on_mended(News.CLUB_DAMAGED)

    def _recover_from_interference(self, path: Path, database: sqlite3.Connection) -> None:
        assert self._identity
        now = _FileIdentity.of(path)
        if (now.inode, now.log_inode) == (self._identity.inode, self._identity.log_inode):
            # Written over in place, or merely touched. Only a fresh look can tell.
            self.close()
            self._was_overwritten = True
            if not checks.is_sound(self._open()):
                self.restore()
            return
        # Deleted or replaced. The open connection can still read all of the old file.
        path.parent.mkdir(parents=True, exist_ok=True)
        _, draft = backups.draft_paths(path)
        draft.unlink(missing_ok=True)
        database.execute("VACUUM INTO ?", [str(draft)])
        backups.set_aside(path)
        self.close()
        publish(draft, path)
        self._on_mended(News.PUT_BACK)

    def restore(self) -> None:
        assert self._path
        self.close()
        self._on_mended(News.BACKUP_RESTORED if backups.restore(self._path) else News.BEGUN_AFRESH)
        self._is_restored = True

    def write(self, job: Callable[[sqlite3.Connection, int], _T], must_be_copied: bool) -> _T:
        """The job is one transaction, and is given its revision. `copy_if_needed` comes next."""

        def transaction(database: sqlite3.Connection) -> _T:
            with database:
                database.execute("UPDATE evening SET revision = ?", [self._revision + 1])
                outcome = job(database, self._revision + 1)
            self._revision += 1
            self._needs_second_copy |= must_be_copied
            return outcome

        return self.use(transaction)

    def note_revision(self) -> None:
        if self._change_log:
            self._change_log.note_revision(self._revision)

    def copy_if_needed(self) -> None:
        """Afterwards the main file and the change log each hold all that must not be lost."""

        def job(database: sqlite3.Connection) -> None:
            if self._change_log and self._needs_second_copy:
                self._change_log.catch_up(database)
                self._needs_second_copy = not checkpoint(database)

        self.use(job)

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            database.close()
