"""Chances where there are too many positions to solve.

It takes every later turn to be played for points, so that each seat's result is independent.
"""

from math import comb

import numpy as np

from kiosk.odds.graph import DRAW, SHARE, WIN
from kiosk.odds.tactics import Array, tactics_for
from kiosk.rules.contest import Contest, Stage
from kiosk.rules.options import Format, Rules, Tie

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


def _highest_wins(marks: list[Marks]) -> Array:
    """Seats x (win, draw, share), for independent marks."""
    floor = max(low for low, _ in marks)  # nothing below this can win
    width = max(low + len(chances) for low, chances in marks) - floor
    level, below = np.zeros((2, len(marks), width))
    for seat, (low, chances) in enumerate(marks):
        level[seat, : max(low + len(chances) - floor, 0)] = chances[floor - low :]
        below[seat] = chances[: floor - low].sum() + level[seat].cumsum() - level[seat]

    def beating(share_of_ties: float) -> Array:
        chances: Array = (level * _product_of_others(below + share_of_ties * level)).sum(1)
        return chances

    # Drawing lots among the tied is the same as each holding a uniform tie-break.
    share = sum(beating((u + 1) / 2) * w / 2 for u, w in zip(_NODES, _WEIGHTS, strict=True))
    win = beating(0)
    return np.stack([win, beating(1) - win, share], 1)


class Estimator:
    def __init__(self, rules: Rules) -> None:
        tactics = tactics_for(rules)
        spread = tactics.for_points[tactics.start]
        self._rules, self._five_alike = rules, spread[-1] if rules.five_of_a_kind else 0
        self._turn = np.bincount(tactics.points.astype(int), spread)
        self._mean = float(spread @ tactics.points)
        self._variance = float(spread @ tactics.points**2) - self._mean**2
        self._sums = [np.ones(1)]

    def _sum_of(self, turns: int) -> Array:
        while len(self._sums) <= turns:
            chances = np.convolve(self._sums[-1], self._turn)
            self._sums.append(chances[: np.searchsorted(chances.cumsum(), 1 - _NEGLIGIBLE) + 1])
            self._sums[-1] /= self._sums[-1].sum()
        return self._sums[turns]

    def chances(self, contest: Contest) -> Array:
        """For each of `contest.order`: win, draw and share."""
        rules, seats, played = self._rules, contest.order, len(contest.points)
        rounds_left: float = 1
        if contest.stage is Stage.ROLL_OFF or rules.format is Format.POT:
            chances = self._leg(contest)
        elif rules.format is Format.TARGET and not contest.is_last_round(rules):
            chances = self._race(contest)
            rounds_left += (rules.target - max(contest.totals)) / self._mean
        else:
            rounds_left = rounds = rules.rounds - contest.round if rules.counts_rounds else 1
            totals = [
                (contest.totals[seat], self._sum_of(rounds - (place < played)))
                for place, seat in enumerate(seats)
            ]
            chances = (
                self._best_of(contest) if rules.format is Format.BEST_OF else _highest_wins(totals)
            )
        if rules.tie is not Tie.DRAW:
            chances[:, WIN], chances[:, DRAW] = chances[:, SHARE], 0
        played_out = (1 - self._five_alike) ** (rounds_left * len(seats) - played)
        mixed: Array = chances * played_out + np.array([1, 0, 1]) * (1 - played_out) / len(seats)
        return mixed

    def _leg(self, contest: Contest) -> Array:
        to_play = len(contest.order) - len(contest.points)
        settled = [(points, self._sum_of(0)) for points in contest.points]
        return _highest_wins(settled + [(0, self._turn)] * to_play)

    def _best_of(self, contest: Contest) -> Array:
        later, seats = self._rules.rounds - contest.round - 1, contest.order
        each = _highest_wins([(0, self._turn)] * len(seats))[0, WIN]
        more = np.array(
            [comb(later, n) * each**n * (1 - each) ** (later - n) for n in range(later + 1)]
        )

        def if_won_by(winner: int | None) -> Array:
            return _highest_wins([(contest.rounds_won[s] + (s == winner), more) for s in seats])

        this_round = self._leg(contest)[:, WIN]
        chances: Array = if_won_by(None) * (1 - this_round.sum())
        for seat, chance in zip(seats, this_round, strict=True):
            chances += chance * if_won_by(seat)
        return chances

    def _short_of(self, need: int, rounds: int) -> Array:
        """The chance of having scored less than `need`, after each number of turns from none."""
        turns = np.arange(rounds + 1)
        z = (need - 0.5 - turns * self._mean) / np.sqrt(np.maximum(turns, 1) * self._variance)
        short: Array = (1 + np.tanh(0.7988 * z * (1 + 0.04417 * z * z))) / 2
        for summed in turns[:_TURNS_SUMMED]:
            short[summed] = self._sum_of(summed)[:need].sum()
        return np.minimum.accumulate(short)

    def _race(self, contest: Contest) -> Array:
        needs = [self._rules.target - contest.totals[seat] for seat in contest.order]
        usual = min(needs) / self._mean
        rounds = int(usual + 6 * np.sqrt(usual * self._variance) / self._mean) + _TURNS_SUMMED
        short = np.stack([self._short_of(need, rounds) for need in needs])
        played = len(contest.points)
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
