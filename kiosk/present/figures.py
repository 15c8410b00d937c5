"""The number that matters now, which the screen shows largest."""

from typing import NamedTuple

from kiosk.present.showing import Showing
from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.rules.turn import possible_scores
from kiosk.text.language import tr
from kiosk.text.words import named


class Figure(NamedTuple):
    label: str
    number: int
    is_tokens: bool = False
    is_of_the_turn: bool = False
    """Whether it says what the turn needs or has scored, so that nothing else has to."""


def is_deciding(state: State) -> bool:
    """Whether this round can settle the game."""
    contest, rules = state.contest, state.rules
    if state.over or state.stage is Stage.OPENING or len(state.players) == 1:
        return False
    if state.stage is not Stage.ROUND or rules.format is Format.POT:
        return True
    if rules.format is Format.WHO_BUYS:
        return contest.is_final(rules)
    if rules.format is Format.TARGET:
        return rules.target - max(state.totals) <= possible_scores(rules)[-1]
    if rules.format is Format.BEST_OF:
        *_, second, first = sorted([0, *contest.rounds_won])
        return first + 1 - second > rules.rounds - 1 - state.round
    return contest.is_last_round(rules)


def _of_the_turn(state: State) -> Figure:
    turn = state.turn
    if state.stage is Stage.OPENING:
        return Figure(tr("Dice to throw"), 1, is_of_the_turn=True)
    if turn.has_crew:
        return Figure(tr("Cargo"), turn.score, is_of_the_turn=True)
    return Figure(tr("Needs a"), turn.rules.berths[len(turn.banked)], is_of_the_turn=True)


def _to_aim_at(state: State) -> Figure | None:
    """None if nobody has set a mark, or the player has passed it or cannot reach it."""
    contest, rules = state.contest, state.rules
    if state.stage is not Stage.ROUND or rules.format not in (Format.TOTAL, Format.TARGET):
        pick = min if state.stage is Stage.BUY_OFF else max
        mark = pick(contest.points, default=0)
        return Figure(tr("To beat"), mark) if mark else None
    own = state.totals[state.seat]
    others = max((state.totals[seat] for seat in contest.lineup if seat != state.seat), default=0)
    if rules.format is Format.TARGET:
        return Figure(tr("Needs"), max(rules.target, others + 1) - own)
    if not (others and 0 <= others - own < possible_scores(rules)[-1]):
        return None
    least = next(score for score in possible_scores(rules) if score > others - own)
    return Figure(tr("Needs") if contest.is_last_round(rules) else tr("To lead"), least)


def _games_won(state: State, games_won: tuple[int, ...]) -> tuple[Figure, ...]:
    won = [sum(games_won[s : s + 1]) + (state.winners == (s,)) for s in range(len(state.players))]
    leaders = sorted(state.contest.lineup, key=won.__getitem__, reverse=True)[:2]
    return tuple(
        Figure(tr("{name}: games won", name=named(state, [seat])), won[seat]) for seat in leaders
    )


def figures_of(showing: Showing, games_won: tuple[int, ...]) -> tuple[Figure, ...]:
    """None, one or two. `games_won` are from before this game."""
    state, roll = showing.game.state, showing.lingering_roll
    pot = Figure(tr("Pot"), stakes.pot(state), is_tokens=True)
    pots = (pot,) * (state.rules.format is Format.POT)
    if roll and not roll.after.five_alike:
        return Figure(tr("Scores"), roll.after.score, is_of_the_turn=True), *pots
    is_a_series = any(games_won) and state.rules.format not in (Format.POT, Format.WHO_BUYS)
    if is_a_series and (state.finished or not state.begun):
        return _games_won(state, games_won)
    if state.over:
        return ()
    aim = _to_aim_at(state)
    return (aim, *pots) if aim else pots or (_of_the_turn(state),)
