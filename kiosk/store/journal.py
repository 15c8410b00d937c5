"""Saves the evening off the screen's thread, and lets play go on when the disk does not."""

import logging
import sqlite3
import threading
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from kiosk.rules.evening import Evening
from kiosk.rules.game import Game
from kiosk.rules.records import Tally
from kiosk.store import backups
from kiosk.store.codec import encode_time
from kiosk.store.database import NewerFormatError, connect_to_read
from kiosk.store.evenings import GameRow, Resumed, read_evening
from kiosk.store.file import JournalFile
from kiosk.store.games import last_game_id, write_merits
from kiosk.store.problems import News, Problem, problem_of
from kiosk.store.removals import Removals, apply_removals
from kiosk.store.worker import Worker

log = logging.getLogger(__name__)

_T = TypeVar("_T")
MOST_UNSAVED = 400
"""Evenings held for a disk that refuses them: 200 games, and the idle table after each."""
GAMES_BETWEEN_BACKUPS = 50
_WRITER_CLOSING_SECONDS, _BACKUP_CLOSING_SECONDS = 4.0, 0.5
"""systemd kills a table that takes more than 15 seconds to stop."""
READ_FAULTS = (OSError, sqlite3.Error, UnicodeDecodeError, NewerFormatError)


class _Save(NamedTuple):
    evening: Evening
    row: GameRow
    at: str
    changes_result: bool
    """The game is over, or was until an undo."""


class StoredResult(NamedTuple):
    game_number: int
    game_id: int
    game: Game


def _continues(earlier: Evening, later: Evening) -> bool:
    before, after = earlier.game, later.game
    if not (before and after):
        return before is after
    same_game = (earlier.game_number, before.rules) == (later.game_number, after.rules)
    return same_game and after.events[: len(before.events)] == before.events


class Journal:
    """With no path, the journal lives in memory."""

    def __init__(
        self, path: Path | None = None, clock: Callable[[], datetime] = datetime.now
    ) -> None:
        self.path, self.clock = path, clock
        self.problem: Problem | None = None
        self.news: News | None = None
        self.last_id_before_start = 0
        """Games with a later id have been played since switch-on."""
        self._listeners: list[Callable[[], None]] = []
        self._file, self._file_lock = JournalFile(path, self._on_mended), threading.RLock()
        # The screen's thread adds to these, and never waits for the disk while it does.
        self._unsaved, self._tallies = deque[_Save](), Counter[Tally]()
        self._queue_lock = threading.Lock()
        self._stored: _Save | None = None
        self._games_since_backup, self._closing = 0, False

        evening, row, is_whole = self._resume()
        self.resumed = evening
        """The last evening that was saved before this start."""
        if not is_whole:
            self.news = self.news or News.LAST_GAME_UNREADABLE
        self._latest = self._stored = _Save(evening, row, encode_time(clock()), False)
        self._last_finished: _Save | None = None
        self._note_if_finished()
        self._writer, self._copier = Worker("journal"), Worker("backup")
        self._copier.submit(self._back_up)

    @property
    def saved(self) -> Evening | None:
        """The very object that last reached the disk. None while the file is being mended."""
        stored = self._stored
        return stored.evening if stored else None

    @property
    def result(self) -> StoredResult | None:
        """The game of `saved`, if it is finished and in the history."""
        stored = self._stored
        if stored and stored.row.id and (game := stored.evening.game) and game.state.finished:
            return StoredResult(stored.evening.game_number, stored.row.id, game)
        return None

    def _resume(self) -> Resumed:
        def read(database: sqlite3.Connection) -> Resumed:
            resumed = read_evening(database)
            self.last_id_before_start = (resumed.row.id or last_game_id(database) + 1) - 1
            return resumed

        try:
            return self._file.use(read)
        except Exception as error:
            self._fail(error)
        with suppress(*READ_FAULTS):  # a disk that cannot be written may still be read
            return self.read(read)
        return Resumed(Evening(), GameRow())

    def read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run a query on the caller's thread. It may raise any of READ_FAULTS."""
        if not self.path:
            with self._file_lock:
                return self._file.use(query)
        with closing(connect_to_read(self.path)) as database:
            return query(database)

    def listen(self, listener: Callable[[], None]) -> None:
        """It is called, on the writer's thread, after each change to results, names or counts."""
        self._listeners.append(listener)

    def save(self, evening: Evening) -> None:
        latest, finished = self._latest, self._last_finished
        if finished and finished.evening.game is evening.game:  # its rematch has been undone
            latest = finished
        continues = _continues(latest.evening, evening)
        games = (evening.game, latest.evening.game if continues else None)
        changes_result = any(game and game.state.over for game in games)
        row = latest.row if continues else GameRow()
        with self._queue_lock:
            if self._unsaved and self._unsaved[-1].row is row:
                changes_result |= self._unsaved.pop().changes_result
            elif len(self._unsaved) >= MOST_UNSAVED:
                self._unsaved.popleft()
                self.news = News.GAME_NOT_SAVED
            self._latest = _Save(evening, row, encode_time(self.clock()), changes_result)
            self._unsaved.append(self._latest)
        self._note_if_finished()
        self.check()

    def _note_if_finished(self) -> None:
        if (game := self._latest.evening.game) and game.state.finished:
            self._last_finished = self._latest

    def count(self, tally: Tally) -> None:
        with self._queue_lock:
            self._tallies[tally] += 1
        self.check()

    def keep_merits(self, game: Game, merits: Sequence[tuple[float, float, int]]) -> None:
        """Of a finished game, as `write_merits` takes them. If they fail, they are not retried."""

        def write(database: sqlite3.Connection) -> None:
            if (result := self.result) and result.game is game:
                with database:
                    write_merits(database, result.game_id, merits)

        def after_the_game() -> None:
            self._write_all()
            self._file.use(write)

        self._writer.submit(partial(self._attempt, after_the_game))

    def reset_records(self) -> Future[bool]:
        """The games stay in the history."""
        return self._remove(lambda database: Removals(reset_after=last_game_id(database)))

    def remove_name(self, *player_ids: str) -> Future[bool]:
        return self._remove(lambda database: Removals(frozenset(player_ids)))

    def _remove(self, what: Callable[[sqlite3.Connection], Removals]) -> Future[bool]:
        worked: Future[bool] = Future()

        def remove() -> None:
            self._write_all()
            self._file.use(lambda database: apply_removals(database, self.path, what(database)))
            self._tell_listeners()

        if not self._writer.submit(lambda: worked.set_result(self._attempt(remove))):
            worked.set_result(False)
        return worked

    def check(self) -> None:
        """Try again whatever has failed, and notice a file that has been deleted or replaced."""
        self._writer.submit(self._catch_up)

    def _catch_up(self) -> None:
        self._attempt(self._write_all)

    def _attempt(self, job: Callable[[], None]) -> bool:
        try:
            with self._file_lock:
                job()
        except Exception as error:
            self._fail(error)
            return False
        self.problem = None
        return True

    def _fail(self, error: Exception) -> None:
        problem = problem_of(error)
        if problem is not self.problem:
            trace = error if problem is Problem.BUG else None
            log.warning("the journal cannot be written: %r", error, exc_info=trace)
        self.problem = problem

    def _write_all(self) -> None:
        while self._write_oldest():
            pass
        self._write_tallies()
        self._file.checkpoint_if_needed()
        if self._unsaved:  # mending the file has queued the evening again
            self.check()

    def _write_oldest(self) -> bool:
        """False if there was nothing to write."""
        with self._queue_lock:
            if not self._unsaved:
                return False
            save = self._unsaved[0]
        is_new = save.row.id is None
        try:
            self._file.write(*save)
        except Exception as error:
            # What a bug refuses once it will refuse again, so later games do not wait for it.
            if problem_of(error) is not Problem.BUG or save.row is self._latest.row:
                raise
            log.exception("a game was not saved")
            self.news = News.GAME_NOT_SAVED
        else:
            self._stored = save
        with self._queue_lock:
            if self._unsaved and self._unsaved[0] is save:
                self._unsaved.popleft()
        if save.changes_result:
            self._tell_listeners()
        if is_new and save.row.id:
            self._games_since_backup += 1
            if not self._games_since_backup % GAMES_BETWEEN_BACKUPS:
                self._copier.submit(self._back_up)
        return True

    def _write_tallies(self) -> None:
        def add(database: sqlite3.Connection) -> None:
            upsert = "ON CONFLICT DO UPDATE SET count = count + excluded.count"
            with database:
                database.executemany(f"INSERT INTO tallies VALUES (?, ?) {upsert}", tallies.items())

        with self._queue_lock:
            tallies = self._tallies.copy()
        if tallies:
            self._file.use(add)
            with self._queue_lock:
                self._tallies -= tallies
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()

    def _on_mended(self, news: News | None) -> None:
        """The evening in memory is written again, so in play no move is lost."""
        stored, self._stored = self._stored, None
        self.news = news or self.news
        if stored:
            with self._queue_lock:
                if not (self._unsaved and self._unsaved[0].row is stored.row):
                    self._unsaved.appendleft(stored)
            self._writer.submit(self._tell_listeners)

    def _back_up(self) -> None:
        try:
            if self.path and not backups.check_and_back_up(self.path, lambda: self._closing):
                self._writer.submit(partial(self._attempt, self._mend))
        except READ_FAULTS as error:
            if not self._closing:
                log.warning("no backup was made: %s", error)

    def _mend(self) -> None:
        # A failed write may have mended it already.
        if not self._file.use(partial(backups.is_sound, thorough=True)):
            self._file.restore()
        self._write_all()

    def flush(self) -> None:
        """Wait for all that has been asked for so far."""
        for worker in (self._writer, self._copier, self._writer, self._writer):
            worker.flush()

    def close(self) -> None:
        """Gives up on whatever a locked or hung disk has not taken after a few seconds."""
        if self._closing:
            return
        self._closing = True
        self._copier.stop(_BACKUP_CLOSING_SECONDS)
        self.check()
        self._writer.submit(self._close_file)
        self._writer.stop(_WRITER_CLOSING_SECONDS)

    def _close_file(self) -> None:
        with self._file_lock:
            self._file.close()
