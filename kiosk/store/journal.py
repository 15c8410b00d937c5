"""Saves games off the screen's thread, and lets play go on when the disk does not."""

import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import backups, records
from kiosk.store.database import NewerFormatError, connect, connect_to_read, is_damage
from kiosk.store.games import last_game_id, read_game, write_game

log = logging.getLogger(__name__)

_MOST_UNSAVED = 200
_GAMES_BETWEEN_BACKUPS = 50
_FAULTS = (OSError, sqlite3.Error, NewerFormatError)
Job = Callable[[sqlite3.Connection], object]


@dataclass(eq=False)
class _Entry:
    """One game's place in the journal. It has no id until its first write succeeds."""

    id: int | None = None
    game: Game | None = None


class Journal:
    def __init__(
        self,
        path: Path | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now().astimezone(),
    ) -> None:
        self.path, self._clock = path, clock
        self.unfinished: Game | None = None
        """The game that was under way when the table last stopped."""
        self.saved: Game | None = None
        """The latest game to have reached the disk."""
        self.restored: str | None = None
        """What was done about a damaged file."""
        self.clock_is_trusted = True
        self.figures, self.hidden = records.Figures(), frozenset[str]()
        self._boards: dict[tuple[Rules, str], records.Board] = {}
        self._entry, self._unsaved = _Entry(), list[_Entry]()
        self._database: sqlite3.Connection | None = None
        self._failure: str | None = None
        self._writable = self._closing = False
        self._switched_on_after = self._games_begun = 0
        self._attempt(self._resume)
        self._writer, self._copier = (
            ThreadPoolExecutor(1, "journal"),
            ThreadPoolExecutor(1, "backup"),
        )
        self._counter = ThreadPoolExecutor(1, "figures")
        self.refresh()
        self._copier.submit(self._back_up)

    @property
    def problem(self) -> str | None:
        return self._failure and f"Games are not being saved: {self._failure}"

    def _open(self) -> sqlite3.Connection:
        if self._database and self._writable:
            return self._database
        path = self.path
        if path and not (path.exists() and path.stat().st_size) and backups.backups_of(path):
            self._restore()
        database = connect(path)
        self._disconnect()
        self._database, self._writable = database, True
        return database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database, self._writable = None, False

    def _restore(self) -> None:
        assert self.path
        self._disconnect()
        how = "the last backup is in use" if backups.restore(self.path) else "a new one was begun"
        self.restored = f"The journal was damaged and has been set aside; {how}"
        self._switched_on_after = 0
        for entry in {self._entry, *self._unsaved}:
            entry.id = None
        if self._entry.game and self._entry not in self._unsaved:
            self._unsaved.append(self._entry)

    def _attempt(self, job: Job) -> bool:
        """Whether a job on the file worked. A fault becomes `problem`, and damage is mended."""
        try:
            try:
                job(self._open())
            except sqlite3.DatabaseError as error:
                if not (self.path and is_damage(error)):
                    raise
                self._restore()
                job(self._open())
        except _FAULTS as error:
            if not self._failure:
                log.warning("the journal cannot be written: %s", error)
            self._failure = str(getattr(error, "strerror", None) or error)
            self._writable = self.path is None
            if job == self._resume and self.path and not isinstance(error, NewerFormatError):
                self._resume_read_only(self.path)
            return False
        return True

    def _resume_read_only(self, path: Path) -> None:
        try:
            self._database = connect_to_read(path)
            self._resume(self._database)
        except _FAULTS as error:
            log.warning("nor can it be read: %s", error)

    def _resume(self, database: sqlite3.Connection) -> None:
        last = self._switched_on_after = last_game_id(database)
        try:
            game = read_game(database, last) if last else None
        except (ValueError, KeyError, TypeError) as error:
            log.warning("the last game cannot be resumed: %s", error)
            return
        if game and game.state.players and not game.state.over:
            self.unfinished = self.saved = game
            self._entry, self._switched_on_after = _Entry(last, game), last - 1

    def begin(self, game: Game) -> None:
        self._entry = _Entry()
        self.save(game)

    def save(self, game: Game) -> None:
        """A game is stored once it has something to lose: a throw, or tokens from the last."""
        state = game.state
        if (
            state.begun
            or self._entry.game
            or game.undone
            or (state.sitting and any(state.sitting.tokens))
        ):
            self._writer.submit(self._save, self._entry, game)
        else:
            self.saved = game

    def _save(self, entry: _Entry, game: Game) -> None:
        was_over = entry.game and entry.game.state.over
        self._games_begun += entry.game is None
        if entry.game is None and not self._games_begun % _GAMES_BETWEEN_BACKUPS:
            self._copier.submit(self._back_up)
        entry.game = game
        self._unsaved = [*(e for e in self._unsaved[-_MOST_UNSAVED:] if e is not entry), entry]
        self._attempt(self._write_unsaved)
        if was_over or game.state.over:
            self._refresh()

    def _write_unsaved(self, database: sqlite3.Connection) -> None:
        while self._unsaved:
            entry = self._unsaved[0]
            assert entry.game
            entry.id = write_game(database, entry.id, entry.game, self._clock())
            self._unsaved.pop(0)
            if entry is self._entry:
                self.saved = entry.game
        self._failure = None

    def retry(self) -> None:
        if self._failure:
            self._writer.submit(self._attempt, self._write_unsaved)

    def _back_up(self) -> None:
        try:
            if self.path and not backups.check_and_back_up(self.path, lambda: self._closing):
                self._writer.submit(self._attempt, self._mend)
        except _FAULTS as error:
            log.info("no backup was made: %s", error)

    def _mend(self, database: sqlite3.Connection) -> None:
        if not backups.is_sound(database):  # a failed write may have mended it already
            self._restore()
            self._write_unsaved(self._open())
            self._refresh()

    def board(self, rules: Rules, dice: str) -> records.Board:
        """As last read. The first call for a board gives an empty one, and has it read."""
        if (rules, dice) not in self._boards:
            self._boards = dict(list(self._boards.items())[-7:]) | {(rules, dice): ((), (), ())}
            self._writer.submit(self._read, self._read_boards)
        return self._boards[rules, dice]

    def refresh(self) -> None:
        self._writer.submit(self._refresh)

    def _refresh(self) -> None:
        self._read(self._read_boards)
        self._read(self._read_hidden)
        if self.path and self._database:
            self._counter.submit(self._read_figures_apart, self.path)
        else:
            self._read(self._read_figures)

    def _read(self, job: Job) -> None:
        try:
            if self._database:
                job(self._database)
        except sqlite3.Error as error:
            log.warning("the records cannot be read: %s", error)

    def _read_boards(self, database: sqlite3.Connection) -> None:
        since = None if self.clock_is_trusted else self._switched_on_after
        for key in list(self._boards):
            self._boards[key] = records.board(database, *key, self._clock(), since)

    def _read_figures(self, database: sqlite3.Connection) -> None:
        self.figures = records.figures(database)

    def _read_figures_apart(self, path: Path) -> None:
        """They add up every game, which must not hold up a throw."""
        try:
            with closing(connect_to_read(path)) as database:
                self._read_figures(database)
        except _FAULTS as error:
            log.info("the statistics cannot be read: %s", error)

    def _read_hidden(self, database: sqlite3.Connection) -> None:
        self.hidden = records.hidden_names(database)

    def count(self, tally: str) -> None:
        self._writer.submit(self._attempt, lambda database: records.add_to_tally(database, tally))

    def change(self, job: Job) -> Future[bool]:
        worked = self._writer.submit(self._attempt, job)
        self.refresh()
        return worked

    def in_background(self, work: Callable[[], object]) -> None:
        """For other slow work on the disk, which must not hold up a throw."""
        self._copier.submit(work)

    def flush(self) -> None:
        """Wait for all that has been asked for so far."""
        for worker in (self._writer, self._copier, self._writer, self._counter):
            worker.submit(lambda: None).result()

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self.flush()
            self._copier.shutdown()
            self._writer.shutdown()
            self._counter.shutdown()
            self._disconnect()
