"""Offers back a game that a power cut or a long silence has interrupted."""

from hardware.buttons import Button
from kiosk.table.commands import CarryOn, EndEvening
from kiosk.text.captions import progress
from kiosk.text.settings import game_name
from kiosk.ui.art import shapes
from kiosk.ui.board.scores import draw_scores
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.widgets.question import confirm


class Resume(Screen):
    def __init__(self, context: PlayContext) -> None:
        self._context = context

    def actions(self, now: float) -> Actions:
        context, label = self._context, "End that game"
        end = context.sender(EndEvening())
        return {
            Button.ROLL: Action("Carry on", context.sender(CarryOn())),
            Button.FIX: Action(
                label, confirm(context.screens, "End that game?", "Its scores will not count.", end)
            ),
        }

    def draw(self, page: Page, now: float) -> None:
        view, painter = self._context.view, page.painter
        state = view.state
        first, second = page.halves()
        emblem, name, leg = rows(page.panel("A game is waiting", first).inflate(0, -50), 3)
        painter.art(shapes.anchor, centred(emblem.center, 110))
        painter.text(game_name(view.settings.name_of(state.rules)), name, 64, heavy=True)
        painter.text(progress(state), leg, 44)
        draw_scores(painter, view.game, second, None, chances=False, shares=False)
        page.say(f"It is {state.player.name}'s throw.")
