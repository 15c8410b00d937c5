"""Entering real dice with the buttons."""

from pygame import FRect

from hardware.buttons import Button
from kiosk.table import Table
from kiosk.ui.dice import draw_die
from kiosk.ui.painter import BRASS, CHALK, MIST, Painter
from kiosk.ui.screen import BODY, Action, Actions, Screen, ScreenStack, draw_message, draw_page

_DIE, _PITCH = 160, 210


class DiceEntry(Screen):
    def __init__(self, table: Table, screens: ScreenStack) -> None:
        self._table, self._screens, self._game = table, screens, table.game
        guess = table.ask.guess if table.ask else ()
        count = table.state.dice_to_throw
        self._faces = [*guess, *[1] * count][:count]
        self._place = 0

    def is_stale(self) -> bool:
        return self._table.game is not self._game

    def actions(self, now: float) -> Actions:
        last = self._place == len(self._faces) - 1
        return {
            Button.ROLL: Action("Change", self._change),
            Button.STAND: Action("Done", self._enter) if last else Action("Next die", self._next),
            Button.FIX: Action("Back" if self._place else "Cancel", self._back),
        }

    def _change(self, now: float) -> None:
        self._faces[self._place] = self._faces[self._place] % 6 + 1

    def _next(self, now: float) -> None:
        self._place += 1

    def _back(self, now: float) -> None:
        if self._place:
            self._place -= 1
        else:
            self._screens.pop()

    def _enter(self, now: float) -> None:
        self._table.enter(tuple(self._faces), now)
        self._screens.close_all()

    def draw(self, painter: Painter, now: float) -> None:
        draw_page(painter, f"What did {self._table.state.player.name} throw?")
        for place, face in enumerate(self._faces):
            die = FRect(0, 0, _DIE, _DIE)
            die.center = BODY.centerx + (place - (len(self._faces) - 1) / 2) * _PITCH, BODY.centery
            draw_die(painter, face, die, CHALK if place <= self._place else MIST)
            if place == self._place:
                painter.box(die.inflate(28, 28), BRASS, 40, outline=6)
        draw_message(painter, "Set each die to match the ones just thrown. Leave banked dice out.")
