"""Saves the evening and the club off the screen's thread. Play goes on when the disk does not."""

import logging
import sqlite3
import threading
from collections import Counter, deque
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from kiosk.club.club import Club
from kiosk.club.records import Tally
from kiosk.rules.evening import Evening
from kiosk.rules.game import Game
from kiosk.store import totals, upkeep
from kiosk.store.club import Key, read_club, rows_of, write_club
from kiosk.store.codec import DamagedRowError, encode_time
from kiosk.store.database import NewerFormatError, connect_to_read
from kiosk.store.evenings import GamePlace, Resumed, belongs_in_history, read_evening, write_evening
from kiosk.store.file import JournalFile
from kiosk.store.game_rows import id_to_use, last_game_id
from kiosk.store.games import Merits, write_game
from kiosk.store.problems import News, Problem, problem_of
from kiosk.store.worker import Worker

log = logging.getLogger(__name__)

_T = TypeVar("_T")
MOST_UNSAVED = 400
"""Evenings held for a disk that refuses them: 200 games, and the idle table after each."""
_WRITER_CLOSING_SECONDS, _BACKUP_CLOSING_SECONDS = 4.0, 0.5
"""systemd kills a table that takes more than 15 seconds to stop."""
READ_FAULTS = (OSError, sqlite3.Error, UnicodeDecodeError, NewerFormatError, DamagedRowError)


@dataclass(eq=False)
class _GameEntry:
    """Shared by all the saves of one game."""

    place: GamePlace | None = None
    """It has none until something is thrown and written."""
    merits: tuple[Game, Merits] | None = None


class _Save(NamedTuple):
    evening: Evening
    club: Club
    entry: _GameEntry
    at: str
    must_be_copied: bool
    """The club has changed, or the game is over, or was until an undo."""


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
        self._closing = False
        self._unseen_rows: Collection[Key] | None = ()
        """Of the club, if it could not be read at the start. None until they are known."""

        (evening, place, is_whole), club = self._resume()
        self.resumed, self.resumed_club = evening, club
        """As they were last saved before this start."""
        if not is_whole:
            self.news = self.news or News.LAST_GAME_UNREADABLE
        self._latest = _Save(evening, club, _GameEntry(place), encode_time(clock()), False)
        self._stored, self._resets_written = self._latest, club.record_resets
        self._last_finished: _Save | None = None
        self._note_if_finished()
        self._writer, self._copier = Worker("journal"), Worker("backup")
        self._copier.submit(partial(self._look_after, is_start=True))

    @property
    def saved(self) -> Evening | None:
        """The very object that last reached the disk. None while the file is being mended."""
        stored = self._stored
        return stored.evening if stored else None

    @property
    def result(self) -> StoredResult | None:
        """The game of `saved`, if it is finished and in the history."""
        stored = self._stored
        if stored and stored.entry.place and (game := stored.evening.game) and game.state.finished:
            return StoredResult(stored.evening.game_number, stored.entry.place.id, game)
        return None

    def _resume(self) -> tuple[Resumed, Club]:
        def evening_in(database: sqlite3.Connection) -> Resumed:
            resumed = read_evening(database)
            place = resumed.place
            self.last_id_before_start = place.id - 1 if place else last_game_id(database)
            return resumed

        try:
            return self._file.use(evening_in), self._file.club
        except Exception as error:
            self._fail(error)
        with suppress(*READ_FAULTS):  # a disk that cannot be written may still be read
            return self.read(lambda database: (evening_in(database), read_club(database)[0]))
        self._unseen_rows = None
        return Resumed(Evening()), Club()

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

    def save(self, evening: Evening, club: Club) -> None:
        """The two are written in one transaction."""
        latest, finished = self._latest, self._last_finished
        changes_club = club is not latest.club
        if finished and finished.evening.game is evening.game:  # its rematch has been undone
            latest = finished
        continues = _continues(latest.evening, evening)
        games = (evening.game, latest.evening.game if continues else None)
        must_be_copied = changes_club or any(game and game.state.over for game in games)
        entry = latest.entry if continues else _GameEntry()
        with self._queue_lock:
            waiting = self._unsaved[-1] if self._unsaved else None
            # A reset of the records keeps its place among the moves.
            is_reset = waiting and waiting.club.record_resets != self._resets_written
            if waiting and waiting.entry is entry and not is_reset:
                must_be_copied |= self._unsaved.pop().must_be_copied
            elif len(self._unsaved) >= MOST_UNSAVED:
                self._unsaved.popleft()
                self.news = News.GAME_NOT_SAVED
            self._latest = _Save(evening, club, entry, encode_time(self.clock()), must_be_copied)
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

    def keep_merits(self, game: Game, merits: Merits) -> None:
        """Of the finished game that was last saved."""
        latest = self._latest
        if latest.evening.game is game:
            latest.entry.merits = game, merits
            self.save(latest.evening, latest.club)

    def check(self) -> None:
        """Try again whatever has failed, and notice a file that has been deleted or replaced."""
        self._writer.submit(self._catch_up)

    def look_for_damage(self) -> None:
        """For a reader that has met some."""
        self._writer.submit(self._repair)

    def _catch_up(self) -> None:
        self._attempt(self._write_all)

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            with self._file_lock:
                job()
        except Exception as error:
            self._fail(error)
        else:
            self.problem = None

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
        self._file.copy_if_needed()
        if self._unsaved:  # mending the file has queued the evening again
            self.check()

    def _write(self, save: _Save, database: sqlite3.Connection, revision: int) -> GamePlace | None:
        game, place = save.evening.game, save.entry.place
        if game and (place or belongs_in_history(game)):
            started_at = place.started_at if place else save.at
            place = GamePlace(id_to_use(database, place and place.id, started_at), started_at)
            reviewed, merits = save.entry.merits or (game, ())
            is_as_reviewed = reviewed.state.scores == game.state.scores
            write_game(
                database,
                place.id,
                game,
                (started_at, save.at),
                revision,
                merits if is_as_reviewed else (),
            )
        write_evening(database, save.evening, place and place.id)
        if self._unseen_rows is None:
            self._unseen_rows = rows_of(self._file.club).keys()
        if save.club is not self._file.club:
            write_club(database, self._file.club, save.club, revision, self._unseen_rows)
        if save.club.record_resets != self._resets_written:
            is_under_way = place and game and not game.state.over
            totals.reset(
                database, place.id - 1 if place and is_under_way else last_game_id(database)
            )
        return place

    def _write_oldest(self) -> bool:
        """False if there was nothing to write."""
        with self._queue_lock:
            if not self._unsaved:
                return False
            save = self._unsaved[0]
        try:
            save.entry.place = self._file.write(partial(self._write, save), save.must_be_copied)
        except Exception as error:
            # What a bug refuses once it will refuse again, so later games do not wait for it.
            if problem_of(error) is not Problem.BUG or save.entry is self._latest.entry:
                raise
            log.exception("a game was not saved")
            self.news = News.GAME_NOT_SAVED
        else:
            self._file.club, self._resets_written = save.club, save.club.record_resets
            self._file.note_revision()
            self._file.copy_if_needed()
            self._stored = save
        with self._queue_lock:
            if self._unsaved and self._unsaved[0] is save:
                self._unsaved.popleft()
        if save.must_be_copied:
            self._tell_listeners()
            self._copier.submit(self._look_after)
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
        """What is in memory is written again, so in play nothing is lost."""
        stored, self._stored = self._stored, None
        self.news = news or self.news
        if stored:
            with self._queue_lock:
                if not (self._unsaved and self._unsaved[0].entry is stored.entry):
                    self._unsaved.appendleft(stored)
            self._writer.submit(self._tell_listeners)

    def _look_after(self, is_start: bool = False) -> None:
        try:
            if self.path and not upkeep.check_and_back_up(
                self.path, is_start, lambda: self._closing
            ):
                self.look_for_damage()
        except READ_FAULTS as error:
            if not self._closing:
                log.warning("no backup was made: %s", error)

    def _repair(self) -> None:
        def recount(database: sqlite3.Connection) -> None:
            with database:
                totals.recount(database)

        def repair() -> None:
            # It is looked for afresh, as a failed write may have mended the file already.
            needed = self.path and self._file.use(partial(upkeep.repair_needed, self.path))
            if needed is upkeep.Repair.RESTORE:
                self._file.restore()
            elif needed:
                log.warning("the running totals were wrong, and are being worked out afresh")
                self._file.use(recount)
                self._tell_listeners()
            self._write_all()

        self._attempt(repair)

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
