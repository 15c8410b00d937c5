"""The stack of screens, and the frame that they all share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from hardware.buttons import Button
from kiosk.ui.painter import (
    BRASS,
    CHALK,
    CORAL,
    GREEN,
    INK,
    MIST,
    PANEL,
    RAISED,
    Painter,
    Point,
)

BODY = FRect(20, 76, 1240, 452)
MESSAGE = FRect(20, 538, 1240, 82)
_LEGEND = {button: FRect(20 + 420 * n, 630, 400, 76) for n, button in enumerate(Button)}
_LOOKS = {
    Button.ROLL: (GREEN, "Space"),
    Button.STAND: (BRASS, "Enter"),
    Button.FIX: (CORAL, "Backspace"),
}


@dataclass(frozen=True)
class Action:
    label: str
    run: Callable[[float], None]
    """Called with the time of the press."""


Actions = dict[Button, Action]


class Screen(ABC):
    @abstractmethod
    def actions(self, now: float) -> Actions:
        """What each button does now. The legend, the lamps and presses all follow from this."""

    @abstractmethod
    def draw(self, painter: Painter, now: float) -> None: ...

    def is_stale(self) -> bool:
        """Whether the game has moved on in a way that leaves this screen with no meaning."""
        return False


class ScreenStack:
    """The top screen gets the buttons and the display. The bottom one is never closed."""

    def __init__(self) -> None:
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def covered(self) -> bool:
        return len(self._screens) > 1

    def push(self, screen: Screen) -> None:
        self._screens.append(screen)

    def pop(self) -> None:
        if self.covered:
            self._screens.pop()

    def close_all(self) -> None:
        del self._screens[1:]


def draw_page(painter: Painter, title: str) -> None:
    painter.box(BODY, PANEL)
    painter.text(title, FRect(BODY.left, BODY.top + 10, BODY.width, 70), 64, BRASS)


def draw_message(painter: Painter, text: str, urgent: bool = False) -> None:
    painter.box(MESSAGE, CORAL if urgent else PANEL)
    painter.text(text, MESSAGE.inflate(-32, -6), 44, INK if urgent else CHALK)


def draw_legend(painter: Painter, actions: Actions) -> None:
    for button, box in _LEGEND.items():
        (colour, key), action = _LOOKS[button], actions.get(button)
        painter.box(box, colour if action else RAISED, 38, outline=0 if action else 2)
        name = FRect(box.left + 20, box.top + 10, 104, 34)
        painter.text(button.name, name, 38, INK if action else MIST)
        painter.text(key, name.move(0, 26), 24, INK if action else MIST)
        if action:
            x = box.left + 132
            painter.stroke([(x, box.top + 14), (x, box.bottom - 14)], INK, 2)
            painter.text(action.label, FRect(x + 8, box.top + 6, 240, 64), 42, INK)


def button_at(point: Point) -> Button | None:
    return next((button for button, box in _LEGEND.items() if box.collidepoint(point)), None)
