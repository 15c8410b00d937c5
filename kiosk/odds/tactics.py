"""Best play within one turn, in floats, for many positions at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from kiosk.odds.advice import Choice
from kiosk.odds.turns import Next, all_turns, choices, leads_to, points_of
from kiosk.rules.contest import FIVE_ALIKE, Contest
from kiosk.rules.options import Rules, Throws
from kiosk.rules.turn import THROWS, Turn, possible_scores

Array: TypeAlias = NDArray[Any]
PERFECT = -(10**9)
"""In place of the least cargo on which the house stands."""
EQUAL_CHANCES = 1e-12
_MOST_CHOICES = 4
_T = TypeVar("_T")


class Ending(NamedTuple):
    points: int
    throws: int
    """How many the turn took, if the rules let that limit the others. Otherwise always three."""


@dataclass(frozen=True)
class _Level:
    """The turns with the same number of throws made, and the throws that they can make next."""

    throw_rows: slice
    throw_chances: Array
    turn_rows: slice
    options: Array
    scores: Array


class Tactics:
    """Works in rows. Each is an ending, a throw or an open turn, and holds how it will end."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        limits = range(1 if rules.throws is Throws.LEADER else THROWS, THROWS + 1)
        self._least_limit = limits[0]
        self._scores = possible_scores(rules) + ((FIVE_ALIKE,) if rules.five_of_a_kind else ())
        self.endings = [Ending(score, throws) for throws in limits for score in self._scores]
        self.points = np.array([points_of(ending.points) for ending in self.endings], float)
        self.row: dict[Turn | Ending, int] = {ending: n for n, ending in enumerate(self.endings)}
        self.option_rows: dict[Turn, dict[Choice, int]] = {}
        self._rows = len(self.endings)
        every_turn = [turn for limit in limits for turn in all_turns(rules, limit)]
        every_turn.sort(key=lambda turn: turn.throws)
        by_throws = groupby(reversed(every_turn), key=lambda turn: turn.throws)
        self._levels = [self._level(list(turns)) for _, turns in by_throws]
        self.starts = {limit: self.row[Turn(rules, limit=limit)] for limit in limits}
        self.for_points = self.spreads(np.zeros((1, len(self.endings))), np.array([PERFECT]))[0]

    def after_each_ending(self, contest: Contest, judge: Callable[[Contest], _T]) -> list[_T]:
        """What `judge` makes of each contest that can follow. It is asked only once about each."""
        rules = self._rules
        if contest.sets_limit(rules):
            return [judge(contest.after(rules, *ending)) for ending in self.endings]
        return [judge(contest.after(rules, score)) for score in self._scores] * len(self.starts)

    def _row_of(self, following: Next, throws: int) -> int:
        if isinstance(following, Turn):
            return self.row[following]
        return self.row[Ending(following, max(throws, self._least_limit))]

    def _level(self, turns: list[Turn]) -> _Level:
        first, throws, made = self._rows, list[dict[Next, Any]](), turns[0].throws
        for turn in turns:
            rows = self.option_rows[turn] = {}
            for choice in choices(turn):
                following = leads_to(turn, choice)
                if not choice.stand and following not in throws:
                    throws.append(following)
                rows[choice] = (
                    self._row_of(turn.score, made)
                    if choice.stand
                    else first + throws.index(following)
                )
        chances = np.zeros((len(throws), first))
        for n, following in enumerate(throws):
            chances[n, [self._row_of(to, made + 1) for to in following]] = list(following.values())
        middle = first + len(throws)
        self.row |= {turn: middle + n for n, turn in enumerate(turns)}
        self._rows = middle + len(turns)
        options = [np.resize(list(self.option_rows[t].values()), _MOST_CHOICES) for t in turns]
        scores = np.array([turn.score for turn in turns])
        rows_of = slice(first, middle), slice(middle, self._rows)
        return _Level(rows_of[0], chances, rows_of[1], np.array(options), scores)

    def spreads(self, worth: Array, least_cargo: Array) -> Array:
        """Positions x rows x endings, given what each ending is worth to the player in each."""
        count, endings = worth.shape
        table = np.empty((count, self._rows, endings))
        table[:, :endings] = np.eye(endings)
        each, least = np.arange(count)[:, None], least_cargo[:, None]
        for level in self._levels:
            table[:, level.throw_rows] = level.throw_chances @ table[:, : level.throw_rows.start]
            known = table[:, : level.throw_rows.stop]
            worths = (known @ worth[..., None])[:, level.options, 0]
            points = (known @ self.points).round(9)[:, level.options]
            as_good = worths >= worths.max(2, keepdims=True) - EQUAL_CHANCES
            best = np.where(as_good, points, -1).argmax(2)
            # Standing is the first option and rethrowing both the second.
            picked = np.where(least == PERFECT, best, level.scores < least)
            table[:, level.turn_rows] = table[
                each, level.options[np.arange(len(level.scores)), picked]
            ]
        return table


@cache
def tactics_for(rules: Rules) -> Tactics:
    return Tactics(rules)
