"""The PIN that guards the service menu."""

import math
from collections.abc import Callable

from kiosk.settings.declaration import FIRST_PIN
from kiosk.text.language import tr
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.widgets.dials import DIGITS, Dials, SecretDials
from kiosk.ui.widgets.question import tell

_TRIES, _LOCKED_SECONDS = 3, 120.0
_BLANK = [(DIGITS, 0)] * 4


class PinGate:
    def __init__(self, context: ServiceContext, then: Callable[[ServiceContext], None]) -> None:
        self._context, self._then = context, then
        self._wrong_tries, self._locked_until = 0, float("-inf")

    def ask(self, now: float) -> None:
        screens = self._context.screens
        if now < self._locked_until:
            seconds = math.ceil(self._locked_until - now)
            tell(
                screens,
                tr("Locked"),
                tr("Too many tries. Wait {seconds} seconds.", seconds=seconds),
            )
        else:
            words = tr("Yellow changes a digit, and green accepts it.")
            screens.push(SecretDials(screens, tr("Enter the PIN"), words, _BLANK, self._check))

    def _check(self, digits: tuple[int, ...], now: float) -> None:
        context, given = self._context, "".join(map(str, digits))
        if given == context.settings.pin or (given == FIRST_PIN and context.controls.pin_is_reset):
            self._wrong_tries = 0
            context.screens.close_all()
            self._then(context)
            return
        self._wrong_tries += 1
        if self._wrong_tries >= _TRIES:
            self._locked_until = now + _LOCKED_SECONDS
        tell(context.screens, tr("Wrong PIN"), tr("That is not the PIN."))


def new_pin(context: ServiceContext) -> Dials:
    screens = context.screens

    def keep(digits: tuple[int, ...], now: float) -> None:
        if len(set(digits)) == 1:
            screens.push(new_pin(context))
            tell(
                screens,
                tr("Too easy"),
                tr("Anyone leaning on a button could hit four equal digits."),
            )
            return
        pin = "".join(map(str, digits))
        context.controls.change_setting("pin", pin, now)
        tell(screens, tr("Write it down"), tr("The PIN is now {pin}.", pin=pin))

    return Dials(
        screens, tr("Choose a PIN"), tr("Four digits that open the service menu."), _BLANK, keep
    )
