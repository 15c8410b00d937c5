"""Telling the table that a button presses itself, and undoing what it has played."""

from functools import partial

from hardware.buttons import Button
from kiosk.table.commands import UndoTo
from kiosk.text.language import tr, tr_plural
from kiosk.ui.context import PlayContext
from kiosk.ui.screen import Action
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.question import Question, confirm, tell


def _report(context: PlayContext, button: Button, now: float) -> None:
    view, screens = context.view, context.screens
    switch = context.switches.report_faulty(button, now)
    undo = context.switches.runs.undo_of(switch, view.evening)
    title = tr("{button} is ignored", button=button.name)
    screens.close_all()
    if not (undo and UndoTo in view.legal):
        tell(screens, title, tr("It works again after a minute's quiet."))
        return
    turns = len(view.state.scores) - len(view.game.steps[undo.steps].before.scores)
    words = tr_plural(
        "Go back to before its presses began? That undoes {n} turn.",
        "Go back to before its presses began? That undoes {n} turns.",
        max(turns, 1),
    )
    confirm(screens, title, words, context.sender(undo))(now)


def _ask_which(context: PlayContext, now: float) -> None:
    """Every answer is a hold, which a switch that jitters cannot make."""
    if len(ignored := list(context.switches.faults)) == 1:
        _report(context, ignored[0], now)
        return
    actions = {
        button: Action(tr("This one"), partial(_report, context, button), held=True)
        for button in Button
    }
    actions[Button.FIX] = Action(tr("Back"), context.screens.back.run, or_held=actions[Button.FIX])
    words = tr("Hold down the button that presses itself.")
    hint = tr("The table will ignore it, and offer to undo what it has played.")
    context.screens.push(Question(tr("A faulty button"), words, actions, hint))


def faulty_button_item(context: PlayContext) -> Item:
    hint = tr("Undo a run of presses that nobody made.")
    return Item(tr("A faulty button"), hint, partial(_ask_which, context))
