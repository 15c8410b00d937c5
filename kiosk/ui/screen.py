"""What a screen is, and the stack of them.

Every screen keeps to one grammar. ROLL (green) chooses or says yes, STAND (yellow) moves on to the
next choice, and FIX (red) goes back.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.buttons import Button
from kiosk.table.inputs import Cover
from kiosk.text.language import retranslated, tr
from kiosk.ui.switches import Arrow, SwitchChange

if TYPE_CHECKING:
    from kiosk.ui.page import Page

Run = Callable[[float], object]
"""Called with the time of the press."""


@dataclass(frozen=True)
class Action:
    label: str
    run: Run
    once: bool = False
    """A double tap is one press."""
    slow: bool = False
    """It stands for a throw of real dice, so a second press within half a second is refused."""
    repeats: bool = False
    """It is done again and again while its button is held."""
    held: bool = False
    """It loses something, so its button must be held."""
    skips: bool = False
    """It hurries the game on without changing it."""
    or_held: "Action | None" = None
    """What holding its button does instead."""
    lit: bool = True


Actions = dict[Button, Action]


class Screen(ABC):
    _title = ""
    timeout = 30.0
    """Seconds with no press after which it closes."""
    gives_way = True
    """Whether it closes when the camera sees a throw."""
    cover = Cover.MENU
    """What the table is told while it is on top."""
    outlasts_new_game = False
    """Whether it stays open when a game starts."""

    @property
    def title(self) -> str:
        """The language can be changed while a screen is open."""
        return retranslated(self._title)

    @title.setter
    def title(self, words: str) -> None:
        self._title = words

    @abstractmethod
    def actions(self, now: float) -> Actions:
        """What each button does now. The legend, the lamps and presses all follow from this."""

    @abstractmethod
    def draw(self, page: "Page", now: float) -> None: ...

    @property
    def is_busy(self) -> bool:
        """While it is, its timeout does not run."""
        return False

    @property
    def position(self) -> Hashable:
        """Differs whenever the player has got somewhere else."""
        return type(self)

    @property
    def aloud(self) -> tuple[str, ...]:
        """What a blind player needs to hear, besides the title and the legend."""
        return ()

    def type(self, text: str, now: float) -> bool:
        """Gives whether it had a use for what a keyboard typed."""
        return False

    def move(self, arrow: Arrow, now: float) -> None:
        """Moves the cursor, if it has one."""
        return

    def learn(self, change: SwitchChange, is_unusable: bool, now: float) -> bool:
        """Gives whether it took the change. An unusable switch is unknown or faulty."""
        return False

    def tick(self, now: float) -> None:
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
        return Action(tr("Back"), lambda now: self.pop())

    def push(self, *screens: Screen) -> None:
        """Of several, the first is shown first."""
        self._screens += reversed(screens)

    def pop(self) -> None:
        del self._screens[-1:]

    def back_to(self, screen: Screen) -> None:
        """Closes whatever is in front of it."""
        while self._screens and self.top is not screen:
            self.pop()

    def close_all(self) -> None:
        self._screens.clear()
