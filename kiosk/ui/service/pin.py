"""The PIN that guards the service menu."""

import math
from collections.abc import Callable

from kiosk.settings.declaration import FIRST_PIN
from kiosk.ui.console import Console
from kiosk.ui.widgets.dials import DIGITS, Dials, SecretDials
from kiosk.ui.widgets.question import tell

_TRIES, _LOCKED_SECONDS = 3, 120.0
_BLANK = [(DIGITS, 0)] * 4


def ask_for_pin(console: Console, then: Callable[[Console], None], now: float) -> None:
    screens = console.screens

    def check(digits: tuple[int, ...], now: float) -> None:
        given = "".join(map(str, digits))
        if given == console.settings["pin"] or (
            given == FIRST_PIN and console.machine.pin_is_reset
        ):
            console.wrong_pins = 0
            screens.close_all()
            then(console)
            return
        console.wrong_pins += 1
        if console.wrong_pins >= _TRIES:
            console.pin_locked_until = now + _LOCKED_SECONDS
        tell(screens, "Wrong PIN", "That is not the PIN.")

    if now < console.pin_locked_until:
        tell(
            screens,
            "Locked",
            f"Too many tries. Wait {math.ceil(console.pin_locked_until - now)} seconds.",
        )
    else:
        screens.push(
            SecretDials(
                screens, "Enter the PIN", "ROLL changes a digit, and STAND goes on.", _BLANK, check
            )
        )


def new_pin(console: Console) -> Dials:
    def keep(digits: tuple[int, ...], now: float) -> None:
        if len(set(digits)) == 1:
            console.screens.push(new_pin(console))
            tell(
                console.screens,
                "Too easy",
                "Anyone leaning on a button could hit four equal digits.",
            )
            return
        console.change("pin", "".join(map(str, digits)))
        tell(console.screens, "Write it down", f"The PIN is now {console.settings['pin']}.")

    return Dials(
        console.screens, "Choose a PIN", "Four digits that open the service menu.", _BLANK, keep
    )
