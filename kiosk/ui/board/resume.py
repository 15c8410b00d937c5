"""Offers back a game that a power cut or a long silence has interrupted."""

from hardware.buttons import Button
from kiosk.ui.art import shapes
from kiosk.ui.board.captions import progress
from kiosk.ui.board.scores import draw_scores
from kiosk.ui.console import Console
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.widgets.question import confirm


class Resume(Screen):
    patience = 1800.0

    def __init__(self, console: Console) -> None:
        self._table, self._screens = console.table, console.screens

    def give_up(self, now: float) -> None:
        self._screens.close_all()
        self._table.clear(now)

    def actions(self, now: float) -> Actions:
        return {
            Button.ROLL: Action("Carry on", self._screens.back.run),
            Button.STAND: Action(
                "End that game",
                confirm(self._screens, "End that game", "Its scores will not count.", self.give_up),
            ),
        }

    def draw(self, page: Page, now: float) -> None:
        table, painter, state = self._table, page.painter, self._table.state
        assert table.game is not None
        first, second = page.halves()
        emblem, name, leg = rows(page.panel("A game is waiting", first).inflate(0, -50), 3)
        painter.art(shapes.anchor, centred(emblem.center, 110))
        painter.text(table.settings.name_of(state.rules), name, 64, heavy=True)
        painter.text(progress(state), leg, 44)
        draw_scores(painter, table.game, second, None, chances=False, shares=False)
        page.say(f"It is {state.player.name}'s throw.")
