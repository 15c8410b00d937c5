"""The ways to sort a burst into what someone did just now, and landings that are no part of it."""

import heapq
from collections import Counter
from typing import NamedTuple

from kiosk.referee.bursts import Burst, Dice
from kiosk.referee.chances import CERTAIN, IMPOSSIBLE, Chance, camera
from kiosk.referee.evidence import (
    Handful,
    chance_beside_rollers,
    chance_if_knocked,
    chance_if_untouched,
    chance_of_faces,
)
from kiosk.referee.faces import chance_of_a_die
from kiosk.referee.hypotheses import Hypothesis
from kiosk.referee.leftovers import Leftovers
from vision.tracker.landings import Landing

_MOST_SORTINGS = 10
_LEAST_SHARE = 1e-4  # of the likeliest sorting's chance


class Sorting(NamedTuple):
    dice: Dice
    """Those that were thrown or handled together."""
    moved: Dice
    """Dice that were in play already, and were slid or knocked meanwhile."""
    chance: Chance


class Case(NamedTuple):
    """One hypothesis, and one sorting of the next burst."""

    start: Hypothesis
    burst: Burst
    dice: Dice
    moved: Dice
    chance: Chance
    handful: Handful
    left: Leftovers
    least: float
    """An explanation that is plainly less likely than this is not worked out."""


def _with(sorting: Sorting, landing: Landing, burst: Burst, lifted: Counter[int]) -> list[Sorting]:
    """`lifted` are the faces of the dice that may have been moved."""
    dice, moved, chance = sorting
    spare_faces = lifted - Counter(map(burst.face_before, moved))
    kept_its_face = chance_of_faces((landing,), spare_faces)
    rows = {
        "beside_one_moved": moved and kept_its_face and not landing.die.problem,
        "outside": landing.outside,
        "snatched": landing.id in burst.snatched,
        "doubtful": landing.die.problem,
        "long_in_hand": burst.had_long_been_lifted(landing),
    }
    row = next((row for row, applies in rows.items() if applies), "plain")
    real, apart = chance_of_a_die(landing.die), chance_beside_rollers(landing, burst)
    slid = camera("extra_landing", row, "moved") * apart
    face = burst.face_before(landing)
    is_taken = any(e.was == landing.was for e in moved) or (lifted[face] and not spare_faces[face])
    knocked = IMPOSSIBLE if is_taken else chance_if_knocked(landing, burst)
    spare = camera("extra_landing", row, "spare") * (1 - real if landing.die.problem else 1)
    return [
        Sorting((*dice, landing), moved, chance * camera("extra_landing", row, "none") * real),
        Sorting(
            dice,
            (*moved, landing),
            chance * (slid * kept_its_face + knocked + chance_if_untouched(landing, burst)) * real,
        ),
        Sorting(dice, moved, chance * spare * apart),
    ]


def sortings(burst: Burst, lifted: Counter[int]) -> list[Sorting]:
    found = [Sorting((), (), CERTAIN)]
    for landing in burst.dice:
        grown = [each for sorting in found for each in _with(sorting, landing, burst, lifted)]
        found = heapq.nlargest(_MOST_SORTINGS * 3, grown, key=lambda each: each.chance.p)
        found = [each for each in found if each.chance.p > found[0].chance.p * _LEAST_SHARE]
    # Those that keep every die, or none, are the ones that can be mere handling.
    ends = [each for each in found[_MOST_SORTINGS:] if len(each.dice) in (0, len(burst.dice))]
    return found[:_MOST_SORTINGS] + ends[:2]
