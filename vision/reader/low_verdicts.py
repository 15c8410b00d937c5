"""Verdicts on dice under a camera that is low, or may be, and when to blame its height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.dice import Die, Problem
from vision.pixels import Image
from vision.reader.finder import Spot
from vision.reader.tops import SQUARED_SPOT, Top
from vision.reader.verdicts import LIKELY_DIE, Verdict

# In degrees above the table. Below the first nothing is sure, and below the second no other
# reason for a doubt is believed.
_TOO_LOW, _TOO_LOW_TO_EXPLAIN = 13, 19
_THINS_THE_TOPS = 42
_PLAINLY_FROM_LOW = 5.5  # log odds, which a cocked die under an overhead camera seldom reaches
_MANY_DICE = 4
_FAR_UP, _A_LITTLE_UP = -0.55, -0.04  # leans, in half-widths
_LOOKS_OF_A_THIN_TOP = Problem.UNCLEAR, Problem.BLURRED, Problem.COVERED
_NEAREST_SIDE, _FARTHEST_SIDE = 0.35, 1.0  # die widths from the middle of the top


@dataclass(frozen=True, eq=False)
class LowVerdict(Verdict):
    top: Top

    def from_above(self, image: Image) -> tuple[Image, Spot]:
        return self.top.squared(image), SQUARED_SPOT

    def die(self, image: Image) -> Die:
        return replace(super().die(image), elevation=math.degrees(self.top.elevation))

    def problem(self, image: Image) -> Problem | None:
        problem = super().problem(image)
        if self.at_table and self.evidence <= LIKELY_DIE:  # a table can count its dice
            return problem
        lowest = _TOO_LOW_TO_EXPLAIN if problem else _TOO_LOW
        # In the middle of a game, it is easier to nudge a die than to move the camera.
        if problem in _LOOKS_OF_A_THIN_TOP and not self.at_table:
            lowest = _THINS_THE_TOPS
        return Problem.LOW_ANGLE if math.degrees(self.top.elevation) < lowest else problem


def needs_no_check(image: Image, from_above: Sequence[Verdict]) -> bool:
    """Whether these are tops, whatever the camera. No face shows below the front of a die."""
    leans = [float(each.mark.lean[1]) for each in from_above]
    return (
        len(from_above) >= _MANY_DICE
        and _FAR_UP < min(leans) < _A_LITTLE_UP
        and not any(each.problem(image) for each in from_above)
    )


def is_steep(from_low: Sequence[LowVerdict]) -> bool:
    """Whether the tops are the broadest faces, so that they can also be read as from above."""
    return all(math.degrees(each.top.elevation) > _THINS_THE_TOPS for each in from_low)


def settles(image: Image, from_above: Sequence[Verdict], from_low: Sequence[LowVerdict]) -> bool:
    """Whether the reading from above is sure of the same faces that the other has doubts about."""
    above = [each.die(image) for each in from_above]
    low = [each.die(image) for each in from_low if each.evidence > LIKELY_DIE]
    agree = sorted(die.face for die in above) == sorted(die.face for die in low)
    has_doubts = any(each.problem(image) for each in from_low)
    return agree and has_doubts and not any(die.problem for die in above)


class _TooLowToTell(Verdict):
    def problem(self, image: Image) -> Problem | None:
        return Problem.LOW_ANGLE


def _blaming_the_camera(verdict: Verdict) -> Verdict:
    return _TooLowToTell(verdict.mark, verdict.evidence, verdict.tipping, verdict.at_table)


def _is_side_of(low: LowVerdict, spot: Spot) -> bool:
    top = low.mark.spot
    is_beside = _NEAREST_SIDE < top.distance(spot) / spot.size < _FARTHEST_SIDE
    return is_beside and top.y < spot.y and low.top.odds_of_a_low_camera > 0


def with_sides_doubted(
    image: Image, from_above: Sequence[Verdict], from_low: Sequence[LowVerdict]
) -> list[Verdict]:
    """For a camera that may be low. A face is not sure if it would then be the side of its die.

    A die that is all but surely seen from low down stands in for whatever was marked on it.
    """
    plain = [
        low
        for low in from_low
        if low.evidence > LIKELY_DIE
        and low.top.odds_of_a_low_camera > _PLAINLY_FROM_LOW
        and not is_steep([low])
    ]
    verdicts = [_blaming_the_camera(low) for low in plain]
    for each in from_above:
        spot = each.mark.spot
        if all(spot.distance(low.mark.spot) > _FARTHEST_SIDE * low.mark.spot.size for low in plain):
            is_side = not each.problem(image) and any(_is_side_of(low, spot) for low in from_low)
            verdicts.append(_blaming_the_camera(each) if is_side else each)
    return verdicts
