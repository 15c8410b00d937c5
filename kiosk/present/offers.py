"""What each of the three buttons offers during a game. The view says which commands are legal."""

from enum import StrEnum
from typing import NamedTuple

from hardware.buttons import Button
from kiosk.present.showing import Showing
from kiosk.referee.questions import Reply
from kiosk.rules.contest import Stage
from kiosk.rules.events import Source
from kiosk.rules.options import Format
from kiosk.rules.reports import faces_banking
from kiosk.table import commands
from kiosk.table.commands import Command
from kiosk.table.view import View
from kiosk.text.camera import REPLIES
from kiosk.text.language import tr, tr_plural

_REPLY_BUTTONS = {
    Reply.MY_THROW: Button.ROLL,
    Reply.NOT_A_THROW: Button.STAND,
    Reply.NEXT_PLAYER: Button.FIX,
}


class Errand(StrEnum):
    """What a front end does in its own way, as it needs to ask for more or to move elsewhere."""

    MENU = "menu"
    PLAYERS = "players"
    CLAIM_RECORD = "claim-record"
    BEGIN = "begin"
    PLAY_AGAIN = "play-again"
    NEXT_MATCH = "next-match"
    THROW = "throw"
    ENTER_THROW = "enter-throw"
    ENTER_SCORE = "enter-score"


class Offer(NamedTuple):
    label: str
    does: Command | Errand
    is_a_throw: bool = False
    """It stands for a throw of real dice, which takes a while."""
    if_held: "Offer | None" = None


Offers = dict[Button, Offer]


def _menu(view: View) -> Offer:
    if view.matches_on_offer:
        return Offer(tr("Your match / menu"), Errand.MENU)
    if commands.PlayTheComputer in view.legal:
        return Offer(tr("Computer / more"), Errand.MENU)
    return Offer(tr("Fix / menu") if commands.UndoLast in view.legal else tr("Menu"), Errand.MENU)


def _players(view: View) -> Offer | None:
    return None if view.game.competition else Offer(tr("Players"), Errand.PLAYERS)


def _after_the_game(view: View, showing: Showing) -> tuple[Offer | None, Offer | None]:
    if showing.is_just_scored:  # or one press too many on the last throw would hide who won
        return None, None
    if view.game.competition:
        competition = view.club.find(view.game.competition)
        label = tr("The champion") if competition and competition.is_over else tr("Next match")
        friendly = Offer(tr("A friendly game"), commands.Start(view.settings.rules))
        return Offer(label, Errand.NEXT_MATCH) if competition else None, friendly
    again = tr("Next pot") if view.game.rules.format is Format.POT else tr("Play again")
    names = Offer(tr("Names / players"), Errand.PLAYERS)
    claim = Offer(tr("Claim the record"), Errand.CLAIM_RECORD)
    return Offer(again, Errand.PLAY_AGAIN), claim if showing.record_is_unclaimed else names


def _quick_scoring(view: View) -> tuple[Offer, Offer | None]:
    if view.state.stage is Stage.OPENING:
        return Offer(tr("Enter the die"), Errand.ENTER_SCORE), None
    no_crew = Offer(tr("No crew"), commands.EnterScore(0), is_a_throw=True)
    return Offer(tr("Enter the cargo"), Errand.ENTER_SCORE), no_crew


def _roll(view: View) -> Offer | None:
    if commands.RollDice in view.legal:
        label = tr_plural("Throw {n} die", "Throw {n} dice", view.state.dice_to_throw)
        return Offer(tr("Throw again") if view.state.cargo_waiting else label, Errand.THROW)
    by_button = not view.rolls_for_people and (view.camera.ask or not view.camera_in_play)
    if by_button and commands.EnterDice in view.legal:
        label = tr("Enter dice") if view.camera_in_play else tr("Enter the throw")
        return Offer(label, Errand.ENTER_THROW)
    return None


def _stand(view: View, showing: Showing) -> Offer | None:
    state, turn = view.state, view.state.turn
    if commands.StandOnCargo in view.legal:
        uncertain = showing.is_behind or view.throw_in_progress
        label = tr("Stand") if uncertain else tr("Stand on {score}", score=turn.score)
        return Offer(label, commands.StandOnCargo())
    if view.source is Source.ENTERED and commands.EnterDice in view.legal:
        if state.stage is Stage.OPENING:
            return None
        missed = commands.EnterDice(faces_banking(turn, len(turn.banked)), is_reported=True)
        wanted = turn.rules.berths[len(turn.banked)]
        return Offer(tr("No {face}", face=wanted), missed, is_a_throw=True)
    if not state.begun:
        return _players(view)
    # Just after a stand, a second press of the same button must not open anything.
    is_open = commands.AddPlayer in view.legal and view.joins_this_game
    is_too_soon = showing.is_just_scored and not turn.throws
    return _players(view) if is_open and not (is_too_soon or state.cargo_waiting) else None


def _with_finish(stand: Offer | None, showing: Showing) -> Offer | None:
    """A tap if the button is free, but not one that was a second press after a stand."""
    finish = Offer(tr("Finish now"), commands.FinishEarly())
    if stand and stand.does is not Errand.PLAYERS:
        return stand._replace(if_held=finish)
    return None if showing.is_just_scored else finish


def offers_of(view: View, showing: Showing) -> Offers:
    """Each answer to the camera's question always has the same button."""
    roll: Offer | None
    if view.state.over:
        roll, stand = _after_the_game(view, showing)
    elif view.source is Source.ENTERED and view.state.person_to_play and not showing.has_begun:
        roll, stand = Offer(tr("Start"), Errand.BEGIN), _players(view)
    elif view.scores_whole_turns:
        roll, stand = _quick_scoring(view)
    else:
        roll, stand = _roll(view), _stand(view, showing)
    if commands.FinishEarly in view.legal and not showing.is_behind:
        stand = _with_finish(stand, showing)
    offers = {Button.ROLL: roll, Button.STAND: stand, Button.FIX: _menu(view)}
    for reply in (
        view.camera.ask.replies if commands.Answer in view.legal and view.camera.ask else ()
    ):
        offers[_REPLY_BUTTONS[reply]] = Offer(tr(REPLIES[reply]), commands.Answer(reply))
    return {button: offer for button, offer in offers.items() if offer}
