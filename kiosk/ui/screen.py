"""What a screen is, and the stack of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.buttons import Button
from kiosk.table.inputs import Cover

if TYPE_CHECKING:
    from kiosk.ui.page import Page

CONFIRM_PAUSE = 1.5
"""Seconds with no press before an irreversible action is accepted."""
Run = Callable[[float], object]
"""Called with the time of the press."""


@dataclass(frozen=True)
class Action:
    label: str
    run: Run
    pause: float = 0
    """Seconds that must have passed with no press at all."""
    once: bool = False
    """Quick repeats of its button are one press."""
    lit: bool = True


Actions = dict[Button, Action]


class Screen(ABC):
    timeout = 30.0
    """Seconds with no press after which it closes."""
    gives_way = True
    """Whether it closes when the camera sees a throw."""
    cover = Cover.MENU
    """What the table is told while it is on top."""
    expects_quick_presses = False
    """If so, pressing every button quickly is not taken for mashing."""

    @abstractmethod
    def actions(self, now: float) -> Actions:
        """What each button does now. The legend, the lamps and presses all follow from this."""

    @abstractmethod
    def draw(self, page: "Page", now: float) -> None: ...

    def type(self, letter: str) -> None:
        """A key that stands for no button."""
        return


class ScreenStack:
    """The screens in front of the one for the table's phase. The top one gets the buttons."""

    def __init__(self) -> None:
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    @property
    def timeout(self) -> float:
        return max(screen.timeout for screen in self._screens)

    @property
    def gives_way(self) -> bool:
        return all(screen.gives_way for screen in self._screens)

    @property
    def back(self) -> Action:
        return Action("Back", lambda now: self.pop())

    def push(self, *screens: Screen) -> None:
        """Of several, the first is shown first."""
        self._screens += reversed(screens)

    def pop(self) -> None:
        del self._screens[-1:]

    def close_all(self) -> None:
        self._screens.clear()
