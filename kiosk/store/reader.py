"""The records and statistics as last read, kept fresh off the screen's thread."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from kiosk.club.people import Person, Roster
from kiosk.club.records import Figures, GameBoard, Period, Profile
from kiosk.store import profiles, records
from kiosk.store.database import is_damage
from kiosk.store.journal import READ_FAULTS, Journal, StoredResult
from kiosk.store.worker import Worker

log = logging.getLogger(__name__)

_CLOSING_SECONDS = 0.2
_STEPS_BETWEEN_POLLS = 10_000
"""Of SQLite's virtual machine, between asking whether the table is closing."""


class RecordReader:
    def __init__(self, journal: Journal) -> None:
        self.figures, self._roster = Figures(), journal.resumed_club.roster
        self._journal, self._clock_is_trusted, self._closing = journal, True, False
        self.boards: tuple[GameBoard, ...] = ()
        self._record: tuple[StoredResult, Period | None] | None = None
        self._worker = Worker("records")
        self._read_all_again = partial(self._read, self._read_all)
        journal.listen(self.refresh)
        self.refresh()

    @property
    def clock_is_trusted(self) -> bool:
        """If it is not, tonight runs from switch-on."""
        return self._clock_is_trusted

    def record_set_by(self, game_number: int) -> Period | None:
        """The longest period whose best total this finished game beat or first set, once known."""
        known, stored = self._record, self._journal.result
        if known and stored and stored.game_number == game_number and known[0].game is stored.game:
            return known[1]
        return None

    def use_roster(self, roster: Roster) -> None:
        if roster is not self._roster:
            self._roster = roster
            self.refresh()

    def profile(self, person: Person) -> Future[Profile]:
        page, query = (
            Future[Profile](),
            partial(profiles.profile, person=person, roster=self._roster),
        )

        def read() -> None:
            try:
                page.set_result(self._journal.read(query))
            except READ_FAULTS as error:
                page.set_exception(error)

        self._worker.submit(read)
        return page

    def refresh(self, clock_is_trusted: bool | None = None) -> None:
        if clock_is_trusted is not None:
            self._clock_is_trusted = clock_is_trusted
        self._worker.submit(self._read_all_again)

    def _read(self, query: Callable[[sqlite3.Connection], None]) -> None:
        def until_closing(database: sqlite3.Connection) -> None:
            if self._journal.path:  # in memory, the connection is the writer's own
                database.set_progress_handler(lambda: self._closing, _STEPS_BETWEEN_POLLS)
            query(database)

        try:
            if not self._closing:
                self._journal.read(until_closing)
        except READ_FAULTS as error:
            if not self._closing:
                log.warning("the records cannot be read: %s", error)
            if is_damage(error):
                self._journal.look_for_damage()

    def _clock_reading(self) -> records.ClockReading:
        since = None if self._clock_is_trusted else self._journal.last_id_before_start
        return records.ClockReading(self._journal.clock(), since)

    def _read_all(self, database: sqlite3.Connection) -> None:
        if result := self._journal.result:
            rules = result.game.rules
            period = records.record_set_by(database, result.game_id, rules, self._clock_reading())
            self._record = result, period
        self.boards = records.filled_boards(database, self._clock_reading(), self._roster)
        self.figures = records.figures(database, self._roster)

    def flush(self) -> None:
        """Wait until all that the journal has been given so far is stored and read."""
        self._journal.flush()
        self._worker.flush()

    def close(self) -> None:
        self._closing = True
        self._worker.stop(_CLOSING_SECONDS)
