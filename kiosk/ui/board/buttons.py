"""What the three buttons do on the scoreboard. The view says which commands are legal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hardware.buttons import Button
from kiosk.referee.questions import Reply
from kiosk.rules.contest import Stage
from kiosk.rules.events import Source
from kiosk.rules.options import Format
from kiosk.table import commands
from kiosk.text.camera import REPLIES
from kiosk.text.language import tr, tr_plural
from kiosk.ui.board.reveal import LINGER_SECONDS, Reveal, linger
from kiosk.ui.club.competition import open_competition
from kiosk.ui.context import PlayContext
from kiosk.ui.play import dice, fix, scoring
from kiosk.ui.play.line_up import OneSeat, open_line_up, unclaimed_record
from kiosk.ui.screen import Action, Actions, Run

_REMATCH_SECONDS = 1.0  # or one press too many on the last throw would hide who won
_REPLY_BUTTONS = {
    Reply.MY_THROW: Button.ROLL,
    Reply.NOT_A_THROW: Button.STAND,
    Reply.NEXT_PLAYER: Button.FIX,
}


def _once(label: str, run: Run) -> Action:
    return Action(label, run, once=True)


def _menu(context: PlayContext) -> Action:
    view = context.view
    if commands.PlayTheComputer in view.legal:
        label = tr("Computer / more")
    else:
        label = tr("Fix / menu") if commands.UndoLast in view.legal else tr("Menu")
    return Action(label, lambda now: fix.open_menu(context))


def _players(context: PlayContext) -> Action | None:
    is_casual = not context.view.game.competition
    return _once(tr("Players"), partial(open_line_up, context)) if is_casual else None


def _after_a_match(context: PlayContext, competition_id: str) -> Actions:
    friendly = context.sender(commands.Start(context.view.settings.rules))
    actions = {Button.STAND: _once(tr("A friendly game"), friendly)}

    def move_on(now: float) -> None:
        context.change_club(commands.ConfirmResult(), now)
        open_competition(context, competition_id)

    if competition := context.view.club.find(competition_id):
        label = tr("The champion") if competition.is_over else tr("Next match")
        actions[Button.ROLL] = _once(label, move_on)
    return actions


def _after_the_game(context: PlayContext, begin: Callable[[int], None], now: float) -> Actions:
    view = context.view
    if now - view.changed_at < linger(view.game) + _REMATCH_SECONDS:
        return {}

    def play_again(now: float) -> None:
        begin(view.evening.game_number + 1)
        context.send(commands.Start(view.game.rules), now)

    if competition := view.game.competition:
        return _after_a_match(context, competition)
    again = tr("Next pot") if view.game.rules.format is Format.POT else tr("Play again")
    names = _once(tr("Names / players"), partial(open_line_up, context))
    if holder := unclaimed_record(context):
        claim = OneSeat(context, holder)
        names = _once(tr("Claim the record"), lambda now: context.screens.push(claim))
    return {Button.ROLL: _once(again, play_again), Button.STAND: names}


def _quick_scoring(context: PlayContext) -> Actions:
    def ask(now: float) -> None:
        scoring.open_pad(context, scoring.quick_keys(context))

    if context.view.state.stage is Stage.OPENING:
        return {Button.ROLL: _once(tr("Enter the die"), ask)}
    no_crew = Action(tr("No crew"), context.sender(commands.EnterScore(0)), slow=True)
    return {Button.ROLL: _once(tr("Enter the cargo"), ask), Button.STAND: no_crew}


def _roll(context: PlayContext) -> Action | None:
    view, state = context.view, context.view.state
    if commands.RollDice in view.legal:
        label = tr_plural("Throw {n} die", "Throw {n} dice", state.dice_to_throw)
        label = tr("Throw again") if state.cargo_waiting else label
        return _once(label, partial(dice.throw, context))
    by_button = not view.rolls_for_people and (view.camera.ask or not view.camera_in_play)
    if by_button and commands.EnterDice in view.legal:
        return _once(
            tr("Enter dice") if view.camera_in_play else tr("Enter the throw"),
            partial(dice.enter, context),
        )
    return None


def _stand(context: PlayContext, reveal: Reveal, now: float) -> Action | None:
    view, state = context.view, context.view.state
    if commands.StandOnCargo in view.legal:
        uncertain = reveal.pending or view.throw_in_progress
        label = tr("Stand") if uncertain else tr("Stand on {score}", score=state.turn.score)
        return _once(label, context.sender(commands.StandOnCargo()))
    if view.source is Source.ENTERED and commands.EnterDice in view.legal:
        nothing = Action(tr("Nothing banked"), partial(scoring.nothing_banked, context), slow=True)
        return None if state.stage is Stage.OPENING else nothing
    if not state.begun:
        return _players(context)
    # Just after a stand, a second press of the same button must not open anything.
    just_scored = not state.turn.throws and now - view.changed_at < LINGER_SECONDS
    is_open = commands.AddPlayer in view.legal and view.joins_this_game
    return _players(context) if is_open and not (just_scored or state.cargo_waiting) else None


def _answers(context: PlayContext) -> Actions:
    """Each answer to the camera's question always has the same button."""
    ask = context.view.camera.ask if commands.Answer in context.view.legal else None
    return {
        _REPLY_BUTTONS[reply]: _once(tr(REPLIES[reply]), context.sender(commands.Answer(reply)))
        for reply in (ask.replies if ask else ())
    }


def scoreboard_actions(
    context: PlayContext, reveal: Reveal, has_begun: bool, begin: Callable[[int], None], now: float
) -> Actions:
    """`begin` is given the number of a game whose players are settled, so that scoring starts."""
    view, actions = context.view, {Button.FIX: _menu(context)}
    if reveal.takes_presses(now):
        skip = Action(tr("Skip"), lambda now: reveal.skip(context.view.game), skips=True)
        return dict.fromkeys(Button, replace(skip, lit=False)) | {Button.ROLL: skip}
    if view.state.over:
        return actions | _after_the_game(context, begin, now) | _answers(context)
    if view.source is Source.ENTERED and view.state.person_to_play and not has_begun:
        start = _once(tr("Start"), lambda now: begin(view.evening.game_number))
        turn = {Button.ROLL: start, Button.STAND: _players(context)}
    elif view.scores_whole_turns:
        return actions | _quick_scoring(context)
    else:
        turn = {Button.ROLL: _roll(context), Button.STAND: _stand(context, reveal, now)}
    actions |= {button: action for button, action in turn.items() if action}
    return actions | _answers(context)
