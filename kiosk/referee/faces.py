"""What a handful of dice may show, when the reader is in doubt about some."""

import heapq
import math
from itertools import product
from typing import NamedTuple

from kiosk.referee import costs
from kiosk.referee.bursts import Dice
from kiosk.rules.turn import Faces
from vision.dice import Die, Problem
from vision.tracker.landings import Landing

_MOST_READINGS = 3
_LEAST_CHANCE = 0.012
_LOGO_CHANCES = 0.6, 0, 0, 0, 0, 0.4  # a maker's or a brewery's mark stands for the 1 or the 6
_GUESSED = None, Problem.UNCLEAR, Problem.UNKNOWN_FACE


class Shown(NamedTuple):
    faces: Faces
    cost: float


def chance_of_a_die(die: Die) -> float:
    """By its looks alone, whatever its face."""
    return die.confidence / max(die.chances)


def needs_putting_right(landing: Landing) -> bool:
    """Whether it does not count as it lies, whatever it seems to show."""
    die = landing.die
    # A stack is one die short, and a stray mark must not make up the number.
    is_probably_no_die = die.problem is Problem.UNCLEAR and chance_of_a_die(die) < 0.5
    return landing.outside or die.problem not in _GUESSED or is_probably_no_die


def _options(die: Die) -> list[tuple[int, float]]:
    if not die.problem:
        return [(die.face, 0)]
    chances = _LOGO_CHANCES if die.problem is Problem.UNKNOWN_FACE else die.chances
    return [
        (face, costs.TRUST_IN_CHANCES * math.log(max(chances) / chance))
        for face, chance in enumerate(chances, 1)
        if chance > _LEAST_CHANCE
    ]


def likeliest_faces(dice: Dice) -> list[Shown]:
    as_they_lie = costs.READ_AS_IT_LIES * any(map(needs_putting_right, dice))
    readings = (
        Shown(tuple(sorted(face for face, _ in each)), as_they_lie + sum(cost for _, cost in each))
        for each in product(*(_options(landing.die) for landing in dice))
    )
    return heapq.nsmallest(_MOST_READINGS, readings, key=lambda shown: shown.cost)
