"""What the player whose turn can decide the game needs from it."""

from typing import NamedTuple

from kiosk.rules.contest import Stage
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.rules.turn import possible_scores


class Needs(NamedTuple):
    """The least score for each. None if no score would do, or it does not arise."""

    win: int | None = None
    tie: int | None = None
    safety: int | None = None
    """From buying the drinks."""


def needs_in(state: State) -> Needs:
    """Found by trying each score in the engine."""
    contest, rules = state.contest, state.rules
    if state.over or state.stage is Stage.OPENING or len(state.players) == 1:
        return Needs()
    wins, levels = [], []
    for score in possible_scores(rules):
        after = contest.after(rules, score)
        decided = after.stage > Stage.ROLL_OFF
        if state.stage is Stage.BUY_OFF:
            if contest.is_hammer and state.seat not in after.lowest:
                return Needs(safety=max(score, 2))
        elif decided and after.winners == (state.seat,):
            wins.append(score)
        elif contest.is_hammer and state.seat in (after.winners if decided else after.order):
            carried = rules.format is Format.POT and score == max(contest.points)
            if decided or after.stage is Stage.ROLL_OFF or carried:
                levels.append(score)
    return Needs(min(wins, default=None), min(levels, default=None) or None)
