"""What the three buttons do on the scoreboard. The view says which commands are legal."""

from functools import partial

from hardware.buttons import Button
from kiosk.rules.options import Format
from kiosk.table import commands
from kiosk.text.words import count_dice
from kiosk.ui.board.reveal import LINGER_SECONDS, Reveal, linger
from kiosk.ui.context import PlayContext
from kiosk.ui.play import dice, fix, players
from kiosk.ui.screen import Action, Actions, Run

_REMATCH_SECONDS = 1.0  # or one press too many on the last throw would hide who won


def _once(label: str, run: Run) -> Action:
    return Action(label, run, once=True)


def _menu(context: PlayContext) -> Action:
    view = context.view
    if commands.PlayTheComputer in view.legal:
        label = "Computer / more"
    else:
        label = "Undo / menu" if commands.UndoLast in view.legal else "Menu"
    return Action(label, lambda now: fix.open_menu(context))


def _after_the_game(context: PlayContext, now: float) -> Actions:
    view = context.view
    if now - view.changed_at < linger(view.game) + _REMATCH_SECONDS:
        return {}
    again = "Next pot" if view.game.rules.format is Format.POT else "Play again"
    return {
        Button.ROLL: _once(again, context.sender(commands.Start(view.game.rules))),
        Button.STAND: _once("Add a name", lambda now: players.open_naming(context)),
    }


def _roll(context: PlayContext) -> Action | None:
    view, state = context.view, context.view.state
    if commands.RollDice in view.legal:
        label = "Throw again" if state.cargo_waiting else f"Throw {count_dice(state.dice_to_throw)}"
        return _once(label, partial(dice.throw, context))
    by_button = not view.rolls_for_people and (view.camera.ask or not view.camera_in_play)
    if by_button and commands.EnterDice in view.legal:
        return _once("Enter dice", partial(dice.enter, context))
    return None


def _stand(context: PlayContext, reveal: Reveal, now: float) -> Action | None:
    view, state = context.view, context.view.state
    if commands.Answer in view.legal:
        return _once("Not a throw", context.sender(commands.Answer(commands.Reply.NOT_A_THROW)))
    if commands.StandOnCargo in view.legal:
        uncertain = reveal.pending or view.throw_in_progress
        label = "Stand" if uncertain else f"Stand on {state.turn.score}"
        return _once(label, context.sender(commands.StandOnCargo()))
    if commands.AddPlayer not in view.legal or not view.joins_this_game or state.cargo_waiting:
        return None
    if not state.begun:
        return _once("Add a player", context.sender(commands.AddPlayer()))
    # Just after a stand, a second press of the same button must not open anything.
    just_scored = not state.turn.throws and now - view.changed_at < LINGER_SECONDS
    return None if just_scored else _once("Add a player", lambda now: players.open_joining(context))


def scoreboard_actions(context: PlayContext, reveal: Reveal, now: float) -> Actions:
    actions = {Button.FIX: _menu(context)}
    if context.view.state.over:
        return actions | _after_the_game(context, now)
    turn = {Button.ROLL: _roll(context), Button.STAND: _stand(context, reveal, now)}
    return actions | {button: action for button, action in turn.items() if action}
