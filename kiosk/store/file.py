"""The journal's file while the kiosk has it open: keeping it whole, and mending it if it is not."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from kiosk.rules.evening import Evening
from kiosk.store import backups
from kiosk.store.database import checkpoint, connect, is_damage
from kiosk.store.evenings import GameRow, revision_of, write_evening
from kiosk.store.problems import News
from kiosk.store.recent import RecentGames
from kiosk.store.removals import Removals, apply_removals
from kiosk.userfiles import publish

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class _OnDisk(NamedTuple):
    """Enough about the files to tell whether another program has touched them."""

    inode: int | None
    log_inode: int | None
    modified_ns: int | None

    @classmethod
    def of(cls, path: Path) -> "_OnDisk":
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
        self._path, self._on_mended = path, on_mended
        self._recent = RecentGames(path) if path else None
        self._database: sqlite3.Connection | None = None
        self._on_disk: _OnDisk | None = None
        self._revision = 0
        self._needs_checkpoint = self._was_overwritten = self._is_restored = False

    def use(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run a job on the open file. If it meets damage, mend that and run it again."""
        try:
            return self._use(job)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not (self._path and is_damage(error)):
                raise
            log.warning("the journal is damaged: %s", error)
        self.restore()
        return self._use(job)

    def _use(self, job: Callable[[sqlite3.Connection], _T]) -> _T:
        if self._path and self._database and self._on_disk != _OnDisk.of(self._path):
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
        if self._path and self._on_disk:
            self._on_disk = self._on_disk._replace(modified_ns=_OnDisk.of(self._path).modified_ns)

    def _open(self) -> sqlite3.Connection:
        path, recent = self._path, self._recent
        latest = max(recent.latest_revision(), self._revision) if recent else 0
        is_missing = path and not (path.exists() and path.stat().st_size)
        if path and is_missing and not self._is_restored and (latest or backups.backups_of(path)):
            self.restore()
        database = connect(path)
        try:
            found = revision_of(database)
            if recent and (found < latest or self._was_overwritten):
                recent.write_again(database, 0 if self._was_overwritten else found)
                if not self._is_restored:
                    is_short = revision_of(database) < latest
                    self._on_mended(News.LATEST_MOVES_LOST if is_short else None)
                with database:  # so that one loss is told once
                    database.execute("UPDATE evening SET revision = max(revision, ?)", [latest])
            apply_removals(database, path, Removals())
            self._revision = max(found, latest)
        except BaseException:
            database.close()
            raise
        self._database, self._needs_checkpoint = database, True
        self._was_overwritten = self._is_restored = False
        self._on_disk = _OnDisk.of(path) if path else None
        return database

    def _recover_from_interference(self, path: Path, database: sqlite3.Connection) -> None:
        assert self._on_disk
        now = _OnDisk.of(path)
        if (now.inode, now.log_inode) == (self._on_disk.inode, self._on_disk.log_inode):
            # Written over in place, or merely touched. Only a fresh look can tell.
            self.close()
            self._was_overwritten = True
            if not backups.is_sound(self._open()):
                self.restore()
            return
        # Deleted or replaced. The open connection can still read all of the old file.
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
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

    def write(self, evening: Evening, row: GameRow, now: str, changes_result: bool) -> None:
        """With `changes_result`, it is stored so that no one damaged file can lose it."""

        def job(database: sqlite3.Connection) -> None:
            write_evening(database, evening, row, now, self._revision + 1)
            self._revision += 1
            if self._recent:
                self._recent.note_revision(self._revision)
            if self._recent and changes_result and row.id:
                self._needs_checkpoint = True
                self._recent.keep(evening, row, now, self._revision)

        self.use(job)
        if changes_result:
            self.checkpoint_if_needed()

    def checkpoint_if_needed(self) -> None:
        def job(database: sqlite3.Connection) -> None:
            if self._needs_checkpoint:
                self._needs_checkpoint = not checkpoint(database)

        self.use(job)

    def close(self) -> None:
        database, self._database = self._database, None
        if database:
            database.close()
