"""The lit buttons, connected again and again until they work."""

import logging
from collections.abc import Callable, Collection
from typing import Any

from hardware.buttons import Button, Panel, PinError
from kiosk.settings.values import Settings

log = logging.getLogger(__name__)

FindPins = Callable[[], Any | None]


class ButtonPanel:
    def __init__(
        self, find_pins: FindPins, expected: bool, on_press: Callable[[Button], None]
    ) -> None:
        """Unless buttons are `expected`, a machine with no pins is not at fault."""
        self.problem: str | None = None
        self._find_pins, self._expected, self._on_press = find_pins, expected, on_press
        self._panel: Panel | None = None
        self._tried = False

    def connect(self, settings: Settings) -> None:
        if self._tried and not self.problem:
            return
        self._tried, factory = True, None
        try:
            if factory := self._find_pins():
                pins = {button: settings.pins_of(button) for button in Button}
                self._panel = Panel(factory, pins, self._on_press)
            elif self._expected:
                raise PinError("lgpio is not installed")
            self.problem = None
        except PinError as error:
            if factory:
                factory.close()
            if not self.problem:
                log.warning("the buttons are not working: %s", error)
            self.problem = str(error)

    def light(self, lit: Collection[Button]) -> None:
        if self._panel:
            self._panel.light(lit)

    def close(self) -> None:
        if self._panel:
            self._panel.close()
