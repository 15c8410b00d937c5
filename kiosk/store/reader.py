"""The records and statistics as last read, kept fresh off the screen's thread."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Mapping
from functools import partial

from kiosk.club.competition import Result
from kiosk.rules.options import Rules
from kiosk.rules.records import Board, Figures, Period, RecordKind
from kiosk.rules.roster import Roster
from kiosk.store import players, records
from kiosk.store.journal import READ_FAULTS, Journal, StoredResult
from kiosk.store.worker import Worker

log = logging.getLogger(__name__)

_MOST_BOARDS = 24
"""Kept fresh at once. The built-in games with each kind of dice come to 21."""
_EMPTY: Board = dict.fromkeys(Period, ())
_CLOSING_SECONDS = 0.2
_STEPS_BETWEEN_POLLS = 10_000
"""Of SQLite's virtual machine, between asking whether the table is closing."""


class RecordReader:
    def __init__(self, journal: Journal) -> None:
        self.figures, self._roster = Figures(), Roster()
        self.matches: Mapping[str, tuple[Result, ...]] = {}
        """The finished games of each competition."""
        self._journal, self._clock_is_trusted, self._closing = journal, True, False
        self._boards: dict[tuple[Rules, RecordKind], Board] = {}
        self._boards_lock = threading.Lock()
        self._record: tuple[StoredResult, Period | None] | None = None
        # The figures add up every game, which must not keep a new record from being shown.
        self._board_worker, self._figure_worker = Worker("boards"), Worker("figures")
        self._refresh_boards = partial(self._read, self._read_boards)
        self._refresh_figures = partial(self._read, self._read_figures)
        journal.listen(self.refresh)
        self.refresh()

    @property
    def clock_is_trusted(self) -> bool:
        """If it is not, tonight runs from switch-on."""
        return self._clock_is_trusted

    def board(self, rules: Rules, kind: RecordKind) -> Board:
        """As last read. The first call for a board gives an empty one, and has it read."""
        key = rules, kind
        with self._boards_lock:
            known = self._boards.pop(key, None)
            self._boards[key] = known or _EMPTY  # the most recently wanted comes last
            if len(self._boards) > _MOST_BOARDS:
                del self._boards[next(iter(self._boards))]
        if not known:
            self._board_worker.submit(partial(self._read, partial(self._read_board, key)))
        return known or _EMPTY

    def record_set_by(self, game_number: int) -> Period | None:
        """The longest period whose best total this finished game beat or first set, once known."""
        known, stored = self._record, self._journal.result
        if known and stored and stored.game_number == game_number and known[0].game is stored.game:
            return known[1]
        return None

    def use_roster(self, roster: Roster) -> None:
        self._roster = roster
        self.refresh()

    def refresh(self, clock_is_trusted: bool | None = None) -> None:
        if clock_is_trusted is not None:
            self._clock_is_trusted = clock_is_trusted
        self._board_worker.submit(self._refresh_boards)
        self._figure_worker.submit(self._refresh_figures)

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

    def _moment(self) -> records.Moment:
        since = None if self._clock_is_trusted else self._journal.last_id_before_start
        return records.Moment(self._journal.clock(), since)

    def _read_board(self, key: tuple[Rules, RecordKind], database: sqlite3.Connection) -> None:
        board = records.board(database, *key, self._moment(), self._roster)
        with self._boards_lock:
            if key in self._boards:
                self._boards[key] = board

    def _read_boards(self, database: sqlite3.Connection) -> None:
        if result := self._journal.result:
            rules = result.game.rules
            period = records.record_set_by(database, result.game_id, rules, self._moment())
            self._record = result, period
        self.matches = players.match_results(database)
        with self._boards_lock:
            wanted = list(reversed(self._boards))
        for key in wanted:
            self._read_board(key, database)

    def _read_figures(self, database: sqlite3.Connection) -> None:
        self.figures = records.figures(database, self._roster)

    def flush(self) -> None:
        """Wait until all that the journal has been given so far is stored and read."""
        self._journal.flush()
        self._board_worker.flush()
        self._figure_worker.flush()

    def close(self) -> None:
        self._closing = True
        self._board_worker.stop(_CLOSING_SECONDS)
        self._figure_worker.stop(_CLOSING_SECONDS)
