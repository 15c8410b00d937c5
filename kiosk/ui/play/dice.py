"""Throwing and entering dice with the buttons."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from kiosk.present.standings import ROUGHLY
from kiosk.rules.turn import Faces
from kiosk.table.commands import EnterDice, RollDice
from kiosk.text.language import tr
from kiosk.text.odds import hint_lines
from kiosk.text.words import name_of, sentences, spaced
from kiosk.ui.art.dice import die
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter
from kiosk.ui.play.scoring import enter_throw
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.dials import FACES, Dials
from kiosk.ui.widgets.menu import Menu


def _ask_which(context: PlayContext, then: Callable[[int | None, float], None], now: float) -> None:
    """Under some rules one cargo die may sit the throw out."""
    state = context.view.state
    if not state.turn.keepable or state.turn.kept:
        then(None, now)
        return

    def choose(keep: int | None, now: float) -> None:
        context.screens.close_all()
        then(keep, now)

    def items() -> list[Item]:
        advice = context.view.advice if context.view.hints else None
        words = tr("Your cargo is {faces}.", faces=spaced(state.turn.loose))
        if advice:
            words = sentences(*hint_lines(state, advice, ROUGHLY))
        labels = {None: tr("Throw both")} | {
            face: tr("Keep the {face}", face=face) for face in state.turn.keepable
        }
        return [
            Item(label, words, partial(choose, keep), once=True) for keep, label in labels.items()
        ]

    context.screens.push(Menu(context.screens, tr("Throw which?"), items))


def throw(context: PlayContext, now: float) -> None:
    _ask_which(context, lambda keep, now: context.send(RollDice(keep), now), now)


class DiceDials(Dials):
    """For a throw that the camera could not read, beside its picture."""

    def __init__(self, context: PlayContext, keep: int | None) -> None:
        def done(faces: Faces, now: float) -> None:
            context.send(EnterDice(faces, keep), now)

        view = context.view
        ask = view.camera.ask
        guess = ask.guess if ask and not ask.counted else ()
        count = 1 if keep else view.state.dice_to_throw
        dials = [(FACES, face) for face in (*guess, *[1] * count)[:count]]
        title = tr("What did {name} throw?", name=name_of(view.state.player))
        words = tr("Set each die to match the ones just thrown. Leave banked dice out.")
        super().__init__(context.screens, title, words, dials, done)
        self._context = context

    def _room(self, page: Page) -> FRect:
        first, second = page.halves()
        draw_camera(page.painter, self._context.view.camera, second)
        return page.panel(self.title, first)

    def draw_dial(self, painter: Painter, place: int, box: FRect) -> None:
        painter.art(die, box, self.values[place])


def enter(context: PlayContext, now: float) -> None:
    """The camera needs every face to follow the turn. Without it, only the outcome matters."""

    def ask(keep: int | None, now: float) -> None:
        if context.view.camera_in_play:
            context.screens.push(DiceDials(context, keep))
        else:
            enter_throw(context, keep, now)

    _ask_which(context, ask, now)
