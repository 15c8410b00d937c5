"""Best play within one turn, in floats, for many positions at once."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kiosk.odds.advice import Choice
from kiosk.odds.turns import Next, all_turns, choices, leads_to, points_of
from kiosk.rules.contest import FIVE_ALIKE
from kiosk.rules.options import Rules
from kiosk.rules.turn import Turn, possible_scores

Array: TypeAlias = NDArray[Any]
PERFECT = -(10**9)
"""In place of the least cargo on which the house stands."""
EQUAL_CHANCES = 1e-12
_MOST_CHOICES = 4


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
        self.endings = possible_scores(rules) + ((FIVE_ALIKE,) if rules.five_of_a_kind else ())
        self.points = np.array([points_of(ending) for ending in self.endings], float)
        self.row: dict[Next, int] = {ending: n for n, ending in enumerate(self.endings)}
        self.option_rows: dict[Turn, dict[Choice, int]] = {}
        self._rows = len(self.endings)
        by_throws = groupby(reversed(all_turns(rules)), key=lambda turn: turn.throws)
        self._levels = [self._level(list(turns)) for _, turns in by_throws]
        self.start = self.row[Turn(rules)]
        self.for_points = self.spreads(np.zeros((1, len(self.endings))), np.array([PERFECT]))[0]

    def _level(self, turns: list[Turn]) -> _Level:
        first, throws = self._rows, list[dict[Next, Any]]()
        for turn in turns:
            rows = self.option_rows[turn] = {}
            for choice in choices(turn):
                following = leads_to(turn, choice)
                if not choice.stand and following not in throws:
                    throws.append(following)
                rows[choice] = (
                    self.row[turn.score] if choice.stand else first + throws.index(following)
                )
        chances = np.zeros((len(throws), first))
        for n, following in enumerate(throws):
            chances[n, [self.row[each] for each in following]] = list(following.values())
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
