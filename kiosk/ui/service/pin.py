"""The PIN that guards the service menu and rulings."""

import math
from functools import partial

from hardware.buttons import Button
from kiosk.settings.pins import PUBLISHED_PIN, is_guessable
from kiosk.text.language import tr
from kiosk.ui.screen import Action, Run
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.widgets.dials import DIGITS, Dials, SecretDials
from kiosk.ui.widgets.question import Question, tell

_TRIES, _LOCKED_SECONDS = 3, 120.0
_BLANK = [(DIGITS, 0)] * 4


def _keep(context: ServiceContext, pin: str, now: float) -> None:
    context.controls.change_setting("pin", pin, now)
    if context.settings.pin_on_show:
        context.controls.change_setting("pin_on_show", "", now)


def new_pin(context: ServiceContext, then: Run | None = None) -> Dials:
    """`then` runs once one has been chosen."""
    screens = context.screens

    def take(digits: tuple[int, ...], now: float) -> None:
        if is_guessable(pin := "".join(map(str, digits))):
            screens.push(new_pin(context, then))
            tell(screens, tr("Too easy"), tr("Anyone could guess that one."))
            return
        _keep(context, pin, now)
        if then:
            then(now)
        tell(screens, tr("Write it down"), tr("The PIN is now {pin}.", pin=pin))

    return Dials(
        screens, tr("Choose a PIN"), tr("Four digits that open the service menu."), _BLANK, take
    )


def _ask_if_noted(context: ServiceContext, then: Run) -> None:
    screens, pin = context.screens, context.settings.pin

    def keep(now: float) -> None:
        screens.pop()
        _keep(context, pin, now)
        then(now)

    def change(now: float) -> None:
        screens.pop()
        screens.push(new_pin(context, then))

    actions = {
        Button.ROLL: Action(tr("I have noted it"), keep, held=True),
        Button.STAND: Action(tr("Choose another"), change),
        Button.FIX: screens.back,
    }
    words = tr("The PIN is {pin}. The table will not show it again.", pin=pin)
    screens.push(
        Question(tr("Write it down"), words, actions, tr("Hold the green button for yes."))
    )


class PinGate:
    def __init__(self, context: ServiceContext) -> None:
        self._context = context
        self._wrong_tries, self._locked_until = 0, float("-inf")

    def guarding(self, then: Run) -> Run:
        return partial(self._ask, then)

    def _ask(self, then: Run, now: float) -> None:
        screens, settings = self._context.screens, self._context.settings
        if now < self._locked_until:
            seconds = math.ceil(self._locked_until - now)
            words = tr("Too many tries. Wait {seconds} seconds.", seconds=seconds)
            tell(screens, tr("Locked"), words)
            return
        title = tr("Enter the PIN")
        if settings.shows_pin:
            title = tr("Enter the PIN, which is {pin}", pin=settings.pin)
        words = tr("Yellow changes a digit, and green accepts it.")
        screens.push(SecretDials(screens, title, words, _BLANK, partial(self._check, then)))

    def _check(self, then: Run, digits: tuple[int, ...], now: float) -> None:
        context, screens = self._context, self._context.screens
        if "".join(map(str, digits)) != context.settings.pin:
            self._wrong_tries += 1
            if self._wrong_tries >= _TRIES:
                self._locked_until = now + _LOCKED_SECONDS
            tell(screens, tr("Wrong PIN"), tr("That is not the PIN."))
            return
        self._wrong_tries = 0
        screens.close_all()
        if context.settings.pin == PUBLISHED_PIN:
            screens.push(new_pin(context, then))
            tell(screens, tr("Change the PIN"), tr("Every table used to have this one."))
        elif context.settings.shows_pin:
            _ask_if_noted(context, then)
        else:
            then(now)
