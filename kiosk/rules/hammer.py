"""What the player whose turn can decide the game needs from it."""

from typing import NamedTuple

from kiosk.rules.contest import Contest, Stage
from kiosk.rules.options import Format, Rules
from kiosk.rules.state import State
from kiosk.rules.turn import possible_scores


class Needs(NamedTuple):
    """The least score for each. None if no score would do, or it does not arise."""

    win: int | None = None
    tie: int | None = None
    safety: int | None = None
    """From buying the drinks."""
    no_horse: int | None = None
    """To avoid one, in the final of who-buys."""
    give_horse: int | None = None
    """To put a first one on the other finalist. Their second is `safety`."""


def _needs_not_to_buy(rules: Rules, contest: Contest) -> Needs:
    if not contest.is_hammer:
        return Needs()
    seat, best = contest.seat, max(contest.points)
    after = {score: contest.after(rules, score) for score in possible_scores(rules)}
    safety = next((score for score in after if seat in after[score].safe), None)
    if not contest.is_final(rules):
        # If all the others are level, anything less than their score buys at once.
        return Needs(tie=best if best and safety != best else None, safety=safety)
    beating = next((score for score in after if score > best), None)
    return Needs(safety=safety, no_horse=best or None, give_horse=None if safety else beating)


def needs_in(state: State) -> Needs:
    """Found by trying each score in the engine."""
    contest, rules = state.contest, state.rules
    if state.over or state.stage is Stage.OPENING or len(state.players) == 1:
        return Needs()
    if rules.format is Format.WHO_BUYS:
        return _needs_not_to_buy(rules, contest)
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
