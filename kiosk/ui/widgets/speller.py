"""Spelling a name as on a pinball machine: ROLL and FIX move along, and STAND takes a letter."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from string import ascii_uppercase

from hardware.buttons import Button
from kiosk.ui.page import Page
from kiosk.ui.painter import columns, cut_top, rows
from kiosk.ui.screen import Action, Actions, Screen, ScreenStack
from kiosk.ui.theme import BRASS, CHALK, INK, RAISED


class Control(Enum):
    SPACE = auto()
    RUB_OUT = auto()
    DONE = auto()


_LABELS = {Control.SPACE: "Space", Control.RUB_OUT: "Rub out", Control.DONE: "Done"}


def label_of(key: str | Control) -> str:
    return _LABELS[key] if isinstance(key, Control) else key


class Speller(Screen):
    expects_quick_presses = True

    def __init__(
        self,
        screens: ScreenStack,
        title: str,
        longest: int,
        done: Callable[[str, float], object],
        words: str | None = None,
    ) -> None:
        """It takes initials, unless it is given `words` to start from."""
        self.title, self._screens, self._longest, self._done = title, screens, longest, done
        self._initials, self.text = words is None, words or ""
        extras = () if self._initials else (*"0123456789'&-", Control.SPACE)
        self._keys: tuple[str | Control, ...] = (
            *ascii_uppercase,
            *extras,
            Control.RUB_OUT,
            Control.DONE,
        )
        self._place = 0

    @property
    def key(self) -> str | Control:
        return self._keys[self._place]

    def actions(self, now: float) -> Actions:
        label = label_of(self.key) if isinstance(self.key, Control) else f"Take {self.key}"
        if self.key is Control.DONE and self._initials and not self.text:
            label = "Cancel"
        return {
            Button.ROLL: Action("Next", partial(self._move, 1)),
            Button.STAND: Action(label, partial(self._take, self._place)),
            Button.FIX: Action("Previous", partial(self._move, -1)),
        }

    def _move(self, by: int, now: float) -> None:
        self._place = (self._place + by) % len(self._keys)

    def _take(self, place: int, now: float) -> None:
        self._place = place
        if self.key is Control.DONE:
            self._screens.pop()
            self._done(self.text.strip(), now)
        elif self.key is Control.RUB_OUT:
            self.text = self.text[:-1]
        elif isinstance(self.key, Control):
            self._add(" ")
        else:
            starts_word = self.text[-1:] in ("", " ", "-")
            self._add(self.key if starts_word else self.key.lower())

    def _add(self, letter: str) -> None:
        self.text = (self.text + (letter.upper() if self._initials else letter))[: self._longest]
        if len(self.text) == self._longest:
            self._place = len(self._keys) - 1

    def type(self, letter: str) -> None:
        if letter.isalpha() or (letter and letter.isprintable() and not self._initials):
            self._add(letter)
            self._place = len(self._keys) - 1

    def draw(self, page: Page, now: float) -> None:
        painter = page.painter
        line, area = cut_top(page.panel(self.title), 160 if page.upright else 96)
        blanks = self._longest - len(self.text)
        shown = (
            " ".join(self.text + "_" * blanks) if self._initials else self.text + "_" * bool(blanks)
        )
        painter.text(shown, line, 72, BRASS, heavy=True)
        across = 7 if page.upright or self._initials else 14
        cells = [
            cell
            for row in rows(area, len(self._keys) // across, 8, 104)
            for cell in columns(row, across, 8)
        ]
        for place, (key, cell) in enumerate(zip(self._keys, cells, strict=True)):
            chosen = place == self._place
            painter.box(cell, CHALK if chosen else RAISED)
            painter.text(
                label_of(key),
                cell.inflate(-10, -8),
                28 if isinstance(key, Control) else 42,
                INK if chosen else CHALK,
                heavy=chosen,
            )
            page.spots.append((cell, Action(label_of(key), partial(self._take, place))))
        page.say("Move to a letter and take it. Done is just before A.")
