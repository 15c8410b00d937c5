"""The lit buttons, connected again and again until they work."""

from collections.abc import Callable, Collection
from typing import Any

from hardware.buttons import Button, Panel, PinError
from hardware.faults import Cause, Fault
from kiosk.settings.values import Settings
from kiosk.ui.switches import SwitchChange, pin_name

FindPins = Callable[[], Any | None]


class ButtonPanel:
    def __init__(
        self, find_pins: FindPins, expected: bool, on_change: Callable[[SwitchChange], None]
    ) -> None:
        """Unless buttons are `expected`, a machine with no pins is not at fault."""
        self.problem: Cause | None = None
        self._find_pins, self._expected, self._on_change = find_pins, expected, on_change
        self._panel: Panel | None = None
        self._tried = False

    def connect(self, settings: Settings) -> None:
        def report(button: Button, closed: bool, at_start: bool = False) -> None:
            self._on_change(SwitchChange(pin_name(settings, button), closed, at_start=at_start))

        if self._tried and not self.problem:
            return
        self._tried, factory = True, None
        try:
            if factory := self._find_pins():
                pins = {button: settings.pins_of(button) for button in Button}
                self._panel = Panel(factory, pins, report)
                for button in Button:
                    report(button, button in self._panel.held, at_start=True)
            elif self._expected:
                raise PinError(Fault.NO_LGPIO)
            self.problem = None
        except PinError as error:
            if factory:
                factory.close()
            self.problem = error.cause

    def light(self, lit: Collection[Button]) -> None:
        if self._panel:
            self._panel.light(lit)

    def close(self) -> None:
        if self._panel:
            self._panel.close()
