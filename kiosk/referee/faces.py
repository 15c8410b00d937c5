"""What a handful of dice may show, when the reader is in doubt about some."""

import heapq
import math
from itertools import product

from kiosk.referee.bursts import Dice
from kiosk.rules.turn import Faces
from vision.dice import Die, Problem
from vision.tracker.landings import Landing

_MOST_READINGS = 4
_LEAST_CHANCE = 0.012
_LOGO_CHANCES = {1: 0.8, 6: 0.2}  # a maker's or a brewery's mark stands for the 1 or the 6
_GUESSED = None, Problem.UNCLEAR, Problem.UNKNOWN_FACE
_SURELY_A_DIE = 0.97


def chance_of_a_die(die: Die) -> float:
    """By its looks alone, whatever its face."""
    if die.problem is Problem.UNCLEAR:
        return min(max(die.confidence / max(die.chances), 1 - _SURELY_A_DIE), _SURELY_A_DIE)
    return _SURELY_A_DIE if die.problem else 1


def needs_putting_right(landing: Landing) -> bool:
    """Whether it does not count as it lies, whatever it seems to show."""
    # A stack is one die short, and a stray mark must not make up the number.
    is_probably_no_die = chance_of_a_die(landing.die) < 0.5
    return landing.outside or landing.die.problem not in _GUESSED or is_probably_no_die


def face_chances(die: Die) -> dict[int, float]:
    """The reader is too sure of a die in doubt, so its chances are evened out by a square root."""
    if not die.problem:
        return {die.face: 1}
    if die.problem is Problem.UNKNOWN_FACE:
        return _LOGO_CHANCES
    roots = {face: math.sqrt(p) for face, p in enumerate(die.chances, 1) if p > _LEAST_CHANCE}
    return {face: root / sum(roots.values()) for face, root in roots.items()}


def likeliest_faces(dice: Dice) -> list[tuple[Faces, float]]:
    readings = (
        (tuple(sorted(face for face, _ in each)), math.prod(p for _, p in each))
        for each in product(*(face_chances(landing.die).items() for landing in dice))
    )
    return heapq.nlargest(_MOST_READINGS, readings, key=lambda reading: reading[1])
