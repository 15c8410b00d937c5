"""What a screen is, and the stack of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.buttons import Button

if TYPE_CHECKING:
    from kiosk.ui.page import Page

SECOND_THOUGHT = 1.5
"""The calm that anything needs which cannot be undone."""
Run = Callable[[float], object]
"""Called with the time of the press."""


@dataclass(frozen=True)
class Action:
    label: str
    run: Run
    calm: float = 0
    """Seconds that must have passed with no press at all."""
    once: bool = False
    """Quick repeats of its button are one press."""
    lit: bool = True


Actions = dict[Button, Action]


class Screen(ABC):
    patience = 30.0
    """Seconds with no press after which it closes."""
    gives_way = True
    """Whether it closes when the camera sees a throw."""
    brisk = False
    """Whether quick presses of every button are to be expected."""

    @abstractmethod
    def actions(self, now: float) -> Actions:
        """What each button does now. The legend, the lamps and presses all follow from this."""

    @abstractmethod
    def draw(self, page: "Page", now: float) -> None: ...

    def type(self, letter: str) -> None:
        """A key that stands for no button."""
        return

    def shown(self) -> None:
        return

    def hidden(self) -> None:
        return


class ScreenStack:
    """The screens that cover the scoreboard or attract mode. The top one gets the buttons."""

    def __init__(self) -> None:
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    @property
    def bottom(self) -> Screen:
        return self._screens[0]

    @property
    def patience(self) -> float:
        return max(screen.patience for screen in self._screens)

    @property
    def gives_way(self) -> bool:
        return all(screen.gives_way for screen in self._screens)

    @property
    def back(self) -> Action:
        return Action("Back", lambda now: self.pop())

    def _become(self, screens: list[Screen]) -> None:
        if self.top:
            self.top.hidden()
        self._screens = screens
        if self.top:
            self.top.shown()

    def push(self, *screens: Screen) -> None:
        """Of several, the first is shown first."""
        self._become([*self._screens, *reversed(screens)])

    def pop(self) -> None:
        self._become(self._screens[:-1])

    def close_all(self) -> None:
        self._become([])
