"""A row of dials, for dice, digits and dates: ROLL turns one, STAND goes on, FIX goes back."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from hardware.buttons import Button
from kiosk.ui.art import shapes
from kiosk.ui.art.dice import die
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns
from kiosk.ui.screen import Action, Actions, Screen, ScreenStack
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST

DIGITS, FACES = range(10), range(1, 7)
Done = Callable[[tuple[int, ...], float], object]


class Dials(Screen):
    def __init__(
        self,
        screens: ScreenStack,
        title: str,
        hint: str,
        dials: Sequence[tuple[range, int]],
        done: Done,
        captions: Sequence[str] = (),
    ) -> None:
        """Each dial is its values and where it starts. It closes itself before calling `done`."""
        self.title, self._hint, self._captions = title, hint, captions
        self._screens, self._done = screens, done
        self._ranges = [values for values, _ in dials]
        self.values = [value for _, value in dials]
        self.place = 0

    @property
    def complete(self) -> bool:
        return self.place == len(self.values) - 1

    def actions(self, now: float) -> Actions:
        onwards = Action("Next", lambda now: self._move(1))
        return {
            Button.ROLL: Action("Change", partial(self._turn, self.place, 1)),
            Button.STAND: Action("Done", self._finish) if self.complete else onwards,
            Button.FIX: Action("Back" if self.place else "Cancel", self._back),
        }

    def _turn(self, place: int, by: int, now: float) -> None:
        values, self.place = self._ranges[place], place
        self.values[place] = values[(values.index(self.values[place]) + by) % len(values)]

    def _move(self, by: int) -> None:
        self.place = min(self.place + by, len(self.values) - 1)

    def _back(self, now: float) -> None:
        if self.place:
            self._move(-1)
        else:
            self._screens.pop()

    def _finish(self, now: float) -> None:
        self._screens.pop()
        self._done(tuple(self.values), now)

    def type(self, letter: str) -> None:
        if letter.isdecimal() and int(letter) in self._ranges[self.place]:
            self.values[self.place] = int(letter)
            self._move(1)

    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        painter.box(box, CHALK, 20)
        painter.text(
            str(self.values[place]), box.inflate(-14, -14), box.height * 0.66, INK, heavy=True
        )

    def draw(self, page: Page, now: float) -> None:
        painter, area, count = page.painter, page.panel(self.title), len(self.values)
        pitch = min(area.width / count, 200)
        for place, column in enumerate(columns(centred(area.center, pitch * count, 340), count)):
            box, current = centred(column.center, pitch * 0.78), place == self.place
            self.draw_dial(painter, place, box)
            if current:
                painter.box(box.inflate(22, 22), BRASS, 32, outline=6)
            for by, degrees in ((1, 0), (-1, 180)):
                target = centred((box.centerx, box.centery - by * (box.height / 2 + 48)), pitch, 76)
                painter.art(
                    shapes.arrow, centred(target.center, 52), BRASS if current else FADED, degrees
                )
                page.spots.append((target, Action("Turn", partial(self._turn, place, by))))
            page.spots.append((box, Action("Turn", partial(self._turn, place, 1))))
            if self._captions:
                painter.text(
                    self._captions[place],
                    centred((box.centerx, box.bottom + 102), pitch, 32),
                    28,
                    MIST,
                )
        page.say(self._hint)


class DiceDials(Dials):
    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        painter.art(die, box, self.values[place])


class SecretDials(Dials):
    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        if place == self.place:
            super().draw_dial(painter, place, box)
        else:
            painter.box(box, FADED, 20)
            painter.art(shapes.anchor, box.scale_by(0.5), INK)
