"""Saves games off the screen's thread, and lets play go on when the disk does not."""

import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from kiosk.rules.events import Source
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store.codec import record_key
from kiosk.store.database import (
    DICE_KIND,
    NewerFormatError,
    best_totals,
    connect,
    latest_game,
    write_game,
)

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Entry:
    """One game's place in the journal. It has no id until its first write succeeds."""

    id: int | None = None


class Journal:
    """A file that cannot be used is left untouched: `problem` says why, and memory stands in."""

    def __init__(self, path: Path | None = None) -> None:
        self.unfinished: Game | None = None
        """The game that was under way when the table last stopped."""
        self._entry = _Entry()
        self._unsaved: dict[_Entry, Game] = {}
        self._open_failure: str | None = None
        self._write_failure: str | None = None
        try:
            self._open(path)
        except (OSError, sqlite3.Error, NewerFormatError) as error:
            log.warning("%s cannot be used, so games will not be saved: %s", path, error)
            self._open_failure = str(getattr(error, "strerror", None) or error)
            self._open(None)
        self._writer = ThreadPoolExecutor(1, "journal")

    def _open(self, path: Path | None) -> None:
        self._database = connect(path)
        self._best = best_totals(self._database)
        try:
            latest = latest_game(self._database)
        except (ValueError, KeyError, TypeError) as error:
            log.warning("the last game in %s cannot be resumed: %s", path, error)
            return
        if latest and not latest[1].state.over:
            self._entry.id, self.unfinished = latest

    @property
    def problem(self) -> str | None:
        cause = self._open_failure or self._write_failure
        return cause and f"The journal is not being saved: {cause}"

    def best_total(self, rules: Rules, source: Source) -> int | None:
        return self._best.get((record_key(rules), DICE_KIND[source]))

    def begin(self, game: Game) -> None:
        self._entry = _Entry()
        self.save(game)

    def save(self, game: Game) -> None:
        self._writer.submit(self._write, self._entry, game)

    def _write(self, entry: _Entry, game: Game) -> None:
        self._unsaved[entry] = game
        try:
            for waiting, latest in list(self._unsaved.items()):
                waiting.id = write_game(self._database, waiting.id, latest)
                del self._unsaved[waiting]
                if any(step.after.finished for step in latest.steps[-1:] + latest.undone):
                    self._best = best_totals(self._database)
            self._write_failure = None
        except sqlite3.Error as error:
            if not self._write_failure:
                log.warning("the journal could not be written: %s", error)
            self._write_failure = str(error)

    def flush(self) -> None:
        """Wait for every write asked for so far."""
        self._writer.submit(lambda: None).result()

    def close(self) -> None:
        self._writer.shutdown()
        self._database.close()
