"""Correcting a throw or a score that the table has wrong."""

from functools import partial

from pygame import FRect

from kiosk.rules.events import Declare, Source, Throw
from kiosk.rules.game import Step
from kiosk.table.commands import CorrectThrow
from kiosk.text.language import tr
from kiosk.text.play import summary_of
from kiosk.text.words import name_of
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.context import PlayContext
from kiosk.ui.page import Page
from kiosk.ui.play.scoring import EntryPad, ask_again, die_keys
from kiosk.ui.screen import Run
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.menu import Menu


class DieChanger(EntryPad):
    def _draw_beside(self, page: Page, area: FRect) -> None:
        if self._context.view.camera_in_play:
            draw_camera(page.painter, self._context.view.camera, area)
        else:
            super()._draw_beside(page, area)


def _change_a_die(context: PlayContext, step: Step, now: float) -> None:
    assert isinstance(step.move, Throw)
    read = sorted(step.move.faces)

    def change(wrong: int, right: int, now: float) -> None:
        faces = list(read)
        faces[faces.index(wrong)] = right
        context.send(CorrectThrow(step, tuple(faces)), now)

    def ask_face(wrong: int, now: float) -> None:
        others = [face for face in range(1, 7) if face != wrong]
        hint = tr("The table has it as a {wrong}.", wrong=wrong)
        keys = die_keys(tr("What does it really show?"), hint, others, partial(change, wrong))
        context.screens.push(DieChanger(context, keys._replace(seat=step.thrower)))

    # Equal dice share a key, which saves presses.
    faces = sorted(set(read))
    hint = tr(
        "The table has {dice} for {name}.", dice=summary_of(step), name=_thrower(context, step)
    )
    keys = die_keys(tr("Which die is wrong?"), hint, faces, ask_face)
    context.screens.push(
        DieChanger(
            context, keys._replace(start=faces.index(read[len(read) // 2]), seat=step.thrower)
        )
    )


def _thrower(context: PlayContext, step: Step) -> str:
    assert step.thrower is not None
    return name_of(context.view.state.players[step.thrower])


def _changing(context: PlayContext, step: Step) -> tuple[str, Run]:
    if isinstance(step.move, Declare):
        return tr("Change the last score"), partial(ask_again, context, step)
    if step.source is Source.REPORTED:
        return tr("Change the last throw"), partial(ask_again, context, step)
    return tr("Change a die"), partial(_change_a_die, context, step)


def latest_items(context: PlayContext) -> list[Item]:
    return [
        Item(
            label,
            tr(
                "The table has {dice} for {name}.",
                dice=summary_of(step),
                name=_thrower(context, step),
            ),
            change,
        )
        for step in context.view.correctable[:1]
        for label, change in [_changing(context, step)]
    ]


def earlier_items(context: PlayContext) -> list[Item]:
    hint = tr("Later play is kept if it still fits.")
    items = [
        Item(_thrower(context, step), hint, _changing(context, step)[1], summary_of(step))
        for step in context.view.correctable[1:]
    ]
    menu = Menu(context.screens, tr("Which one?"), lambda: items)
    label, hint = tr("Change an earlier one"), tr("One of the three before the last.")
    return [Item(label, hint, lambda now: context.screens.push(menu))] if items else []
