"""Anything that opens and closes: a GPIO pin, a key, a joystick's button, axis or hat, a finger."""

from enum import Enum
from typing import NamedTuple

from hardware.buttons import Button
from kiosk.settings.values import Settings

TOUCH = "touch"
SPACE_KEY, ENTER_KEYS = "key:space", ("key:return", "key:enter")
_INVERTED = "not "


class Arrow(Enum):
    LEFT = (-1, 0)
    RIGHT = (1, 0)
    UP = (0, -1)
    DOWN = (0, 1)


class SwitchChange(NamedTuple):
    name: str
    """As the `roll_input` setting spells it, such as `pin:5` or `key:left ctrl`."""
    closed: bool
    place: tuple[float, float] | None = None
    """Of a touch, on the stage."""
    at_start: bool = False
    """It was found like this, so nobody has just pressed it."""


class Typed(NamedTuple):
    text: str


Input = SwitchChange | Typed

_STANDARD: dict[str, Button | Arrow] = {
    SPACE_KEY: Button.ROLL,
    **dict.fromkeys(ENTER_KEYS, Button.STAND),
    "key:backspace": Button.FIX,
    **{f"{kind}:{arrow.name.lower()}": arrow for arrow in Arrow for kind in ("key", "hat")},
}


def pin_name(settings: Settings, button: Button) -> str:
    return f"pin:{settings.pins_of(button)[0]}"


def as_setting(name: str, normally_closed: bool) -> str:
    return _INVERTED * normally_closed + name


class Wiring:
    """What each switch means: what the button test has learned, or else the standard."""

    def __init__(self, settings: Settings) -> None:
        self._meanings = _STANDARD | {pin_name(settings, button): button for button in Button}
        self._normally_closed: set[str] = set()
        self.learned: set[str] = set()
        for button in Button:
            if given := settings.input_of(button):
                name = given.removeprefix(_INVERTED)
                self._meanings[name] = button
                self.learned.add(name)
                if name != given:
                    self._normally_closed.add(name)

    def meaning(self, name: str) -> Button | Arrow | None:
        kind, _, number = name.partition(":")
        if kind == "button" and name not in self._meanings:
            return list(Button)[int(number) % len(Button)]
        return self._meanings.get(name)

    def is_press(self, change: SwitchChange) -> bool:
        return change.closed != (change.name in self._normally_closed)
