"""A row of dials, for dice, digits and dates: yellow turns one, and green accepts it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from pygame import FRect

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns
from kiosk.ui.screen import Action, Actions, Screen, ScreenStack
from kiosk.ui.switches import Arrow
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
    def position(self) -> Hashable:
        return self.title, self.place, *self.values

    @property
    def aloud(self) -> tuple[str, ...]:
        return (tr("Place {place}: {value}", place=self.place + 1, value=self.values[self.place]),)

    def actions(self, now: float) -> Actions:
        onwards = Action(tr("OK"), lambda now: self._move(1))
        is_last = self.place == len(self.values) - 1
        return {
            Button.ROLL: Action(tr("Done"), self._finish) if is_last else onwards,
            Button.STAND: Action(tr("Change"), partial(self._turn, self.place, 1), repeats=True),
            Button.FIX: Action(tr("Previous") if self.place else tr("Back"), self._back),
        }

    def move(self, arrow: Arrow, now: float) -> None:
        across, down = arrow.value
        self._move(across)
        self._turn(self.place, -down, now)

    def _turn(self, place: int, by: int, now: float) -> None:
        values, self.place = self._ranges[place], place
        self.values[place] = values[(values.index(self.values[place]) + by) % len(values)]

    def _move(self, by: int) -> None:
        self.place = min(max(self.place + by, 0), len(self.values) - 1)

    def _back(self, now: float) -> None:
        if self.place:
            self._move(-1)
        else:
            self._screens.pop()

    def _finish(self, now: float) -> None:
        self._screens.pop()
        self._done(tuple(self.values), now)

    def type(self, text: str, now: float) -> bool:
        if fits := text.isdecimal() and int(text) in self._ranges[self.place]:
            self.values[self.place] = int(text)
            self._move(1)
        return fits

    def _room(self, page: Page) -> FRect:
        return page.panel(self.title)

    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        painter.box(box, CHALK, 20)
        painter.text(
            str(self.values[place]), box.inflate(-14, -14), box.height * 0.66, INK, heavy=True
        )

    def draw(self, page: Page, now: float) -> None:
        painter, area, count = page.painter, self._room(page), len(self.values)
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
                page.spots.append(
                    (target, Action("", partial(self._turn, place, by), repeats=True))
                )
            page.spots.append((box, Action("", partial(self._turn, place, 1))))
            if self._captions:
                painter.text(
                    self._captions[place],
                    centred((box.centerx, box.bottom + 102), pitch, 32),
                    28,
                    MIST,
                )
        page.say(self._hint)


class SecretDials(Dials):
    @property
    def aloud(self) -> tuple[str, ...]:
        return ()

    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        if place == self.place:
            super().draw_dial(painter, place, box)
        else:
            painter.box(box, FADED, 20)
            painter.art(shapes.anchor, box.scale_by(0.5), INK)
