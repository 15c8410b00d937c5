"""Chances where there are too many positions to solve.

It takes every later turn to be played for points, so that each seat's result is independent.
"""

from collections.abc import Callable
from itertools import starmap
from math import comb

import numpy as np

from kiosk.odds.graph import DRAW, SHARE, WIN
from kiosk.odds.tactics import Array, tactics_for
from kiosk.rules.contest import FIVE_ALIKE, HORSES_TO_BUY, Contest, Stage
from kiosk.rules.options import Format, Rules, Starter, Throws, Tie
from kiosk.rules.turn import THROWS

_NEGLIGIBLE = 1e-9
_TURNS_SUMMED = 40  # further ahead than this, a race's totals are taken to be normal
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(5)  # exact for ties among ten

Marks = tuple[int, Array]
"""A lowest mark, and the chance of each from there up."""


def _product_of_others(factors: Array) -> Array:
    before, after = np.ones_like(factors), np.ones_like(factors)
    for seat in range(1, len(factors)):
        before[seat] = before[seat - 1] * factors[seat - 1]
        after[-1 - seat] = after[-seat] * factors[-seat]
    products: Array = before * after
    return products


def _level_and_below(marks: list[Marks]) -> tuple[Array, Array]:
    """Seats x marks that may be the best: the chance of making just that, and of making less."""
    floor = max(low for low, _ in marks)  # nothing below this can win
    width = max(low + len(chances) for low, chances in marks) - floor
    level, below = np.zeros((2, len(marks), width))
    for seat, (low, chances) in enumerate(marks):
        level[seat, : max(low + len(chances) - floor, 0)] = chances[floor - low :]
        below[seat] = chances[: floor - low].sum() + level[seat].cumsum() - level[seat]
    return level, below


def _mean_from_0_to_1(polynomial: Callable[[float], Array]) -> Array:
    mean: Array = np.tensordot(_WEIGHTS / 2, [polynomial((u + 1) / 2) for u in _NODES], 1)
    return mean


def _highest_wins(marks: list[Marks]) -> Array:
    """Seats x (win, draw, share), for independent marks."""
    level, below = _level_and_below(marks)

    def beating(share_of_ties: float) -> Array:
        chances: Array = (level * _product_of_others(below + share_of_ties * level)).sum(1)
        return chances

    # Drawing lots among the tied is the same as each holding a uniform tie-break.
    win, share = beating(0), _mean_from_0_to_1(beating)
    return np.stack([win, beating(1) - win, share], 1)


def _buys_after_round(marks: list[Marks]) -> Array:
    """Each seat's chance of buying, if all who are still in after this round are equally likely."""
    level, below = _level_and_below(marks)

    def beaten(u: float) -> Array:
        # With k others beaten too, a seat buys one time in k + 1, which is the mean of u ** k.
        someone_is_safe = _product_of_others(level + u * below) - _product_of_others(u * below)
        chances: Array = (below * someone_is_safe).sum(1)
        return chances

    buys: Array = _mean_from_0_to_1(beaten) + level.prod(0).sum() / len(marks)
    return buys


def _buys_final(own: int, other: int) -> float:
    """With these horses, against an equal."""
    if HORSES_TO_BUY in (own, other):
        return own == HORSES_TO_BUY
    return (_buys_final(own + 1, other) + _buys_final(own, other + 1)) / 2


class _Turns:
    """The points from any number of turns that are all alike."""

    def __init__(self, one: Array) -> None:
        points = np.arange(len(one))
        self.one, self.mean = one, float(one @ points)
        self.variance = float(one @ points**2) - self.mean**2
        self._sums = [np.ones(1)]

    def sum_of(self, turns: int) -> Array:
        while len(self._sums) <= turns:
            chances = np.convolve(self._sums[-1], self.one)
            self._sums.append(chances[: np.searchsorted(chances.cumsum(), 1 - _NEGLIGIBLE) + 1])
            self._sums[-1] /= self._sums[-1].sum()
        return self._sums[turns]

    def short_of(self, need: int, rounds: int) -> Array:
        """The chance of having scored less than `need`, after each number of turns from none."""
        turns = np.arange(rounds + 1)
        z = (need - 0.5 - turns * self.mean) / np.sqrt(np.maximum(turns, 1) * self.variance)
        short: Array = (1 + np.tanh(0.7988 * z * (1 + 0.04417 * z * z))) / 2
        for summed in turns[:_TURNS_SUMMED]:
            short[summed] = self.sum_of(summed)[:need].sum()
        return np.minimum.accumulate(short)


class Estimator:
    def __init__(self, rules: Rules) -> None:
        tactics = tactics_for(rules)
        spreads = {limit: tactics.for_points[row] for limit, row in tactics.starts.items()}
        scores, throws = np.array(tactics.endings).T
        self._rules, self._five_alike = rules, spreads[THROWS][scores == FIVE_ALIKE].sum()
        self._within = {n: np.bincount(tactics.points.astype(int), spreads[n]) for n in spreads}
        limits = np.bincount(throws, spreads[THROWS])
        self._following = np.sum([limits[n] * self._within[n] for n in spreads], 0)
        """A turn whose limit is still to be set."""
        self._by_leading: dict[float, _Turns] = {}

    def _later(self, contest: Contest, place: int) -> _Turns:
        """A seat's turns in the rounds to come."""
        if self._rules.throws is Throws.THREE:
            leading = 1.0
        else:
            leading = not place if self._rules.starter is Starter.SAME else 1 / len(contest.order)
        if leading not in self._by_leading:
            one = leading * self._within[THROWS] + (1 - leading) * self._following
            self._by_leading[leading] = _Turns(one)
        return self._by_leading[leading]

    def _to_come(self, contest: Contest, place: int) -> Array:
        """The points that a seat has yet to score in this leg."""
        if place < len(contest.points):
            return np.ones(1)
        if place and contest.sets_limit(self._rules):
            following: Array = self._following
            return following
        return self._within[contest.throws_allowed]

    def chances(self, contest: Contest) -> Array:
        """For each of `contest.order`: win, draw and share. In who-buys, buying is the win."""
        rules, seats, played = self._rules, contest.order, len(contest.points)
        rounds_left: float = 1
        if rules.format is Format.WHO_BUYS:
            return np.outer(self._buys(contest), [1, 0, 1])
        if contest.stage is Stage.ROLL_OFF or rules.format is Format.POT:
            chances = _highest_wins(self._leg(contest))
        elif rules.format is Format.TARGET and not contest.is_last_round(rules):
            chances = self._race(contest)
            rounds_left += (rules.target - max(contest.totals)) / self._later(contest, 0).mean
        else:
            rounds_left = rounds = rules.rounds - contest.round if rules.counts_rounds else 1
            judge = self._best_of if rules.format is Format.BEST_OF else self._on_totals
            chances = judge(contest, rounds - 1)
        if rules.tie is not Tie.DRAW:
            chances[:, WIN], chances[:, DRAW] = chances[:, SHARE], 0
        played_out = (1 - self._five_alike) ** (rounds_left * len(seats) - played)
        mixed: Array = chances * played_out + np.array([1, 0, 1]) * (1 - played_out) / len(seats)
        return mixed

    def _leg(self, contest: Contest) -> list[Marks]:
        scored = (*contest.points, *[0] * (len(contest.order) - len(contest.points)))
        return [(points, self._to_come(contest, place)) for place, points in enumerate(scored)]

    def _buys(self, contest: Contest) -> Array:
        if not contest.is_final(self._rules):
            return _buys_after_round(self._leg(contest))
        wins, loses = _highest_wins(self._leg(contest))[:, WIN]
        own, other = (contest.horses[seat] for seat in contest.order)
        buys = wins * _buys_final(own, other + 1) + loses * _buys_final(own + 1, other)
        buys += (1 - wins - loses) * _buys_final(own, other)
        return np.array([buys, 1 - buys])

    def _on_totals(self, contest: Contest, later: int) -> Array:
        def marks(place: int, seat: int) -> Marks:
            after_this_round = self._later(contest, place).sum_of(later)
            to_come = np.convolve(after_this_round, self._to_come(contest, place))
            return contest.totals[seat], to_come

        return _highest_wins(list(starmap(marks, enumerate(contest.order))))

    def _best_of(self, contest: Contest, later: int) -> Array:
        seats = contest.order
        a_round = _highest_wins([(0, self._later(contest, n).one) for n in range(len(seats))])
        more = {
            seat: np.array(
                [comb(later, n) * p**n * (1 - p) ** (later - n) for n in range(later + 1)]
            )
            for seat, p in zip(seats, a_round[:, WIN], strict=True)
        }

        def if_won_by(winner: int | None) -> Array:
            return _highest_wins([(contest.rounds_won[s] + (s == winner), more[s]) for s in seats])

        this_round = _highest_wins(self._leg(contest))[:, WIN]
        chances: Array = if_won_by(None) * (1 - this_round.sum())
        for seat, chance in zip(seats, this_round, strict=True):
            chances += chance * if_won_by(seat)
        return chances

    def _race(self, contest: Contest) -> Array:
        played = len(contest.points)
        turns = [self._later(contest, place) for place in range(len(contest.order))]
        needs = [self._rules.target - contest.totals[seat] for seat in contest.order]
        for place in range(played, len(needs)) if contest.limit else ():
            # This round's limit is allowed for by the points that it costs on average.
            cost = turns[place].mean - _Turns(self._to_come(contest, place)).mean
            needs[place] = max(needs[place] + round(cost), 1)
        slowest = min(turns, key=lambda each: each.mean)
        usual = min(needs) / slowest.mean
        rounds = int(usual + 6 * np.sqrt(usual * slowest.variance) / slowest.mean) + _TURNS_SUMMED
        short = np.stack([t.short_of(need, rounds) for t, need in zip(turns, needs, strict=True)])
        short[:played, 1:] = short[:played, :-1].copy()
        arrives = short[:, :-1] - short[:, 1:]
        if self._rules.equal_turns:
            arrives[:, -1] += short[:, -1]
            wins = _highest_wins([(0, chances[::-1]) for chances in arrives])[:, SHARE]
        else:
            wins = np.array(
                [
                    (arrives[n] * short[:n, 1:].prod(0) * short[n + 1 :, :-1].prod(0)).sum()
                    for n in range(len(needs))
                ]
            )
        return np.outer(wins / wins.sum(), [1, 0, 1])
