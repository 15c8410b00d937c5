"""Looking after the table: trying again whatever has failed, and saying what is wrong."""

import logging
from collections.abc import Callable, Collection
from typing import Any

from hardware.buttons import Button, Panel, PinError
from hardware.memory import release_spare_memory
from hardware.watchdog import notify
from kiosk.ui.console import Console

log = logging.getLogger(__name__)

FindPins = Callable[[], Any | None]
RETRY_SECONDS = 5.0
_RECORDS_SECONDS = 600.0  # so that tonight ends on a table that nobody is playing at
_NOTICE_SECONDS = 6.0
_NEWS_SECONDS = 60.0
"""How long a fault is shown that nobody need do anything about."""


class Upkeep:
    def __init__(
        self, console: Console, find_pins: FindPins, on_press: Callable[[Button], None]
    ) -> None:
        self._console, self._find_pins, self._on_press = console, find_pins, on_press
        self._panel: Panel | None = None
        self._pin_problem: str | None = None
        self._next_retry = self._next_records = float("-inf")
        self._first_said: dict[str, float] = {}

    def tick(self, now: float) -> None:
        if now < self._next_retry:
            return
        first, self._next_retry = self._next_retry == float("-inf"), now + RETRY_SECONDS
        console, journal = self._console, self._console.table.journal
        notify("WATCHDOG=1")
        release_spare_memory()
        if first:  # the journal has only just read its records
            self._next_records = now + _RECORDS_SECONDS
        if first or self._pin_problem:
            self._connect_buttons()
        console.speaker.connect()
        journal.retry()
        if mended := console.keeper.mended():
            console.table.settings = mended
        trusted = console.machine.clock_is_trusted(now)
        if trusted != journal.clock_is_trusted or now >= self._next_records:
            journal.clock_is_trusted, self._next_records = trusted, now + _RECORDS_SECONDS
            journal.refresh()

    def _connect_buttons(self) -> None:
        settings, factory = self._console.settings, None
        pins = {b: settings.pins_of(b) for b in Button}
        try:
            if factory := self._find_pins():
                self._panel = Panel(factory, pins, self._on_press)
            elif self._console.machine.is_pi:
                raise PinError("lgpio is not installed")
            self._pin_problem = None
        except PinError as error:
            if factory:
                factory.close()
            if not self._pin_problem:
                log.warning("the buttons are not working: %s", error)
            self._pin_problem = f"The buttons are not working: {error}"

    def light(self, lit: Collection[Button]) -> None:
        if self._panel:
            self._panel.light(lit)

    def notice(self, now: float) -> str | None:
        """Several take turns."""
        console, table = self._console, self._console.table
        camera = (
            table.camera_problem
            and f"No camera, so ROLL throws software dice: {table.camera_problem}"
        )
        silent = console.machine.is_pi and console.settings["volume"] and console.speaker.problem
        jumped = (
            console.machine.clock_jumped and "The clock has jumped, so records run from switch-on"
        )
        news = [words for words in (table.journal.restored, silent, jumped) if words]
        faults = [
            words
            for words in (table.journal.problem, camera, self._pin_problem, console.keeper.problem)
            if words
        ]
        faults += [
            words for words in news if now - self._first_said.setdefault(words, now) < _NEWS_SECONDS
        ]
        return faults[int(now / _NOTICE_SECONDS) % len(faults)] if faults else None

    def close(self) -> None:
        if self._panel:
            self._panel.close()
        self._console.speaker.close()
