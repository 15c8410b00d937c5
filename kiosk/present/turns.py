"""The turn that is on show: whose it is, what is aboard, and what to say beside it."""

from typing import NamedTuple

from kiosk.present.flags import Flag
from kiosk.present.showing import Showing
from kiosk.present.standings import ROUGHLY
from kiosk.rules.contest import Stage
from kiosk.rules.events import Declare
from kiosk.rules.moments import Moment, moment_of
from kiosk.rules.turn import Faces, Turn
from kiosk.table.view import View
from kiosk.text import captions
from kiosk.text.language import tr
from kiosk.text.odds import hint_lines
from kiosk.text.play import MOMENTS
from kiosk.text.words import name_of


class Cheer(NamedTuple):
    moment: Moment | None
    """None for a score that is only acknowledged."""
    words: str
    name: str = ""
    """If it is not for the player on show."""


class ShownTurn(NamedTuple):
    name: str
    flag: Flag
    need: str
    turn: Turn
    before: Turn | None = None
    """The turn before the throw that has just been made, if one has."""
    throws_left: int | None = None
    opening: Faces | None = None
    """While players throw for first: the latest die, if any."""
    cheer: Cheer | None = None
    hints: tuple[str, ...] = ()


def _cheer(before: Turn, after: Turn) -> Cheer | None:
    moment = moment_of(before, after)
    if moment is Moment.SINKING and not after.banked and not after.is_reported:
        return Cheer(moment, tr("No ship!"))
    return Cheer(moment, tr(MOMENTS[moment])) if moment not in (None, Moment.MINIMUM) else None


def _acknowledging(showing: Showing) -> Cheer | None:
    """A whole turn's score, which goes straight on to the next player."""
    step = showing.game.latest_step
    if not (step and isinstance(step.move, Declare) and showing.is_just_scored):
        return None
    turn = step.after.scores[-1].turn
    cheer = _cheer(turn, turn) or Cheer(None, tr("Scores {score}", score=turn.score))
    return cheer._replace(name=name_of(step.before.player))


def turn_of(view: View, showing: Showing, flags: tuple[Flag, ...]) -> ShownTurn | None:
    """None before a game has begun, and once its last dice have gone."""
    state, step = showing.game.state, showing.game.latest_step
    roll = step.roll if step else None
    if showing.is_tumbling and (coming := view.game.latest_step):
        seat, before = coming.thrower or 0, coming.roll.before if coming.roll else Turn(state.rules)
        return ShownTurn(name_of(coming.after.players[seat]), flags[seat], "", before)
    if roll and showing.is_lingering:
        turn, name = roll.after, name_of(state.players[roll.seat])
        outcome = tr("Scores {score}", score=turn.score) if turn.has_crew else tr("No cargo")
        shown = ShownTurn(name, flags[roll.seat], outcome * (not turn.five_alike), turn)
        return shown._replace(before=roll.before, cheer=_cheer(roll.before, turn))
    asks_for_scores = showing.asks_for_scores(view) and showing.has_begun
    if state.over or not (state.begun or asks_for_scores):
        return None
    shown = ShownTurn(name_of(state.player), flags[state.seat], captions.need(state), state.turn)
    if state.stage is Stage.OPENING:
        return shown._replace(opening=tuple(each.face for each in state.openings[-1:]))
    limit = state.turn.throws_left
    if asks_for_scores:
        return shown._replace(need=tr("Your turn"), cheer=_acknowledging(showing))
    if roll and roll.go == len(state.scores):
        shown = shown._replace(before=roll.before, cheer=_cheer(roll.before, roll.after))
    advice = view.advice if view.hints and state.person_to_play and not showing.is_behind else None
    hints = hint_lines(state, advice, ROUGHLY) if advice else ()
    return shown._replace(throws_left=limit, hints=tuple(hints))
