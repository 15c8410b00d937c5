"""Offers back a game that a power cut or a long silence has interrupted."""

from hardware.buttons import Button
from kiosk.present.flags import flags_of
from kiosk.present.standings import standings_of
from kiosk.table.commands import CarryOn, EndEvening
from kiosk.text.captions import progress
from kiosk.text.language import tr
from kiosk.text.settings import game_name
from kiosk.text.words import name_of
from kiosk.ui.art import shapes
from kiosk.ui.board.lanes import draw_lanes
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.widgets.question import confirm


class Resume(Screen):
    @property
    def aloud(self) -> tuple[str, ...]:
        return (tr("A game is waiting"),)

    def __init__(self, context: PlayContext) -> None:
        self._context = context

    def actions(self, now: float) -> Actions:
        context, label = self._context, tr("End that game")
        end = context.sender(EndEvening())
        return {
            Button.ROLL: Action(tr("Carry on"), context.sender(CarryOn())),
            Button.FIX: Action(
                label,
                confirm(
                    context.screens, tr("End that game?"), tr("Its scores will not count."), end
                ),
            ),
        }

    def draw(self, page: Page, now: float) -> None:
        view, painter = self._context.view, page.painter
        state = view.state
        first, second = page.halves()
        emblem, name, leg = rows(page.panel(tr("A game is waiting"), first).inflate(0, -50), 3)
        painter.art(shapes.anchor, centred(emblem.center, 110))
        painter.text(game_name(view.game.name), name, 64, heavy=True)
        painter.text(progress(state), leg, 44)
        flags = flags_of(state.players, view.roster)
        draw_lanes(painter, standings_of(view.game, flags), second)
        page.say(tr("It is {name}'s throw.", name=name_of(state.player)))
