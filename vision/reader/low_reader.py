"""Reads the tops of dice from a low camera, starting from marks on any of their faces."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from vision.pixels import Box, Image
from vision.reader.finder import DieFinder, Spot
from vision.reader.inputs import FACES, FINDER_DIE, IS_DIE, LEAN, LIES, LOG_LEAN_ERROR
from vision.reader.looking import VIEWS, Looker, Mark
from vision.reader.tops import SQUARED_SPOT, Top, TopLooker

# Set on simulated throws and real photos; they depend on the weights.
_MOST_SPOTS, _MOST_OVERLOOKED = 30, 6
_LEAST_EVIDENCE = -7.0  # the face networks think little of a die seen corner first
_WORTH_A_LOOK, _WORTH_A_CLOSE_LOOK, _A_DIE = -1.0, 1.0, 4.0  # the tops network's log odds of a die
_RISE_FROM_A_SIDE, _SAME_TOP, _SAME_PLACE = 0.08, 0.25, 0.62  # die widths
_LEAST_HEAT, _MOST_STRETCH = 0.15, 3.5
_LEAST_SQUASH = 0.26  # for distances; it allows for an error in the place of a thin top
_SHARE_OF_OWN_ELEVATION = 0.3
_USUAL_ELEVATION, _LEAN_ERROR = math.radians(33), 0.03
# The weights of the tops network and of the face networks.
_FACE_WEIGHTS, _DIE_WEIGHTS = (0.3, 0.85), (0.8, 0.3)
_DIE_BIAS, _LIE_BIASES = -1.5, (0, 1, 0, 0)


def _apart(one: Top, other: Top) -> float:
    """In die widths along the table."""
    across, down = one.spot.x - other.spot.x, one.spot.y - other.spot.y
    squash = max((one.squash + other.squash) / 2, _LEAST_SQUASH)
    return math.hypot(across, down / squash) / max(one.spot.size, other.spot.size)


def _separate(tops: Sequence[Top], least_apart: float) -> list[Top]:
    """Of any that share a place, the first stays."""
    kept: list[Top] = []
    for top in tops:
        if all(_apart(top, other) > least_apart for other in kept):
            kept.append(top)
    return kept


def _best_of(tops: Sequence[Top], least_odds: float, least_apart: float) -> list[Top]:
    likely = (top for top in tops if top.odds_of_a_die > least_odds)
    return _separate(sorted(likely, key=lambda top: -top.odds_of_a_die), least_apart)


def _is_new(spot: Spot, tops: Sequence[Top]) -> bool:
    return all(_apart(replace(top, spot=spot), top) > _SAME_PLACE for top in tops)


def _is_within(spot: Spot, regions: Sequence[Box] | None) -> bool:
    return regions is None or any(
        left <= spot.x <= right and top <= spot.y <= bottom for left, top, right, bottom in regions
    )


def with_sides(regions: Sequence[Box], die_size: float) -> list[Box]:
    """Grown to hold the middles of the sides of any die whose top they hold."""
    beside, below = 0.4 * die_size, 0.8 * die_size
    return [(x0 - beside, y0, x1 + beside, y1 + below) for x0, y0, x1, y1 in regions]


class LowReader:
    def __init__(self, finder: DieFinder, looker: Looker, top_looker: TopLooker) -> None:
        self._finder, self._looker, self._top_looker = finder, looker, top_looker

    def tops(
        self, image: Image, marks: Sequence[Mark], regions: Sequence[Box] | None
    ) -> dict[Mark, Top]:
        """A mark on each top whose middle lies in the regions."""
        hopeful = sorted(marks, key=lambda mark: -mark.evidence)[:_MOST_SPOTS]
        tops = self._centred(image, [m.spot for m in hopeful if m.evidence > _LEAST_EVIDENCE])
        if not (dice := [top for top in tops if top.odds_of_a_die > _A_DIE] or tops[:1]):
            return {}
        elevation = median(top.elevation for top in dice)
        tops += self._overlooked(image, dice, elevation, regions)
        read = dict(self._read(image, top, elevation) for top in tops)
        kept = _separate([read[m] for m in sorted(read, key=lambda m: -m.evidence)], _SAME_PLACE)
        return {m: top for m, top in read.items() if top in kept and _is_within(m.spot, regions)}

    def _centred(self, image: Image, spots: Sequence[Spot]) -> list[Top]:
        """Each look moves a spot nearer to the middle of its die's top. The likeliest is first."""
        look = self._top_looker.look
        tops = _best_of(look(image, spots), _WORTH_A_LOOK, _SAME_TOP)
        tops = _best_of(look(image, [top.spot for top in tops]), _WORTH_A_CLOSE_LOOK, _SAME_TOP)
        tops = look(image, [top.spot for top in tops], twice=True)
        return _best_of(tops, _WORTH_A_CLOSE_LOOK, _SAME_PLACE)

    def _overlooked(
        self, image: Image, dice: list[Top], elevation: float, regions: Sequence[Box] | None
    ) -> list[Top]:
        """A die behind another may show only its top, which the finder knows once it is square."""
        scale = FINDER_DIE / median(top.spot.size for top in dice)
        stretch = 1 / max(math.sin(elevation), 1 / _MOST_STRETCH)
        found = self._finder.find(image, [scale], regions, stretch)
        spots = [spot for spot in found if spot.heat > _LEAST_HEAT and _is_new(spot, dice)]
        spots, tops = spots[:_MOST_SPOTS], []
        for spot, top in zip(spots, self._top_looker.look(image, spots), strict=True):
            if _is_new(top.spot, dice):
                tops.append(top)
            elif top.spot.y > spot.y - _RISE_FROM_A_SIDE * spot.size:
                # It is no side, so the tops network was drawn to the die in front.
                tops.append(replace(top, spot=spot))
        return _best_of(tops, _WORTH_A_LOOK, _SAME_TOP)[:_MOST_OVERLOOKED]

    def _read(self, image: Image, top: Top, elevation: float) -> tuple[Mark, Top]:
        """Adds what the face networks make of the top, squared for about this elevation."""
        outputs = top.outputs.copy()
        # These change across the picture much as the lean of a die does under an overhead camera.
        outputs[LEAN] = top.roll * math.cos(top.elevation), top.elevation - _USUAL_ELEVATION
        outputs[LOG_LEAN_ERROR] = math.log(_LEAN_ERROR)
        top = top.seen_from(elevation + (top.elevation - elevation) * _SHARE_OF_OWN_ELEVATION)
        squared = top.squared(image)
        (seen,) = self._looker.glance(squared, [SQUARED_SPOT])
        for view in VIEWS[1:3]:
            (seen,) = self._looker.look(squared, [seen], [view], large=True)
        for part, (own, other) in ((FACES, _FACE_WEIGHTS), (IS_DIE, _DIE_WEIGHTS)):
            outputs[part] = outputs[part] * own + seen.outputs[part] * other
        outputs[IS_DIE] += _DIE_BIAS
        outputs[LIES] += _LIE_BIASES
        spot = replace(top.spot, heat=0.5)  # even odds, as the finder may have marked a side
        return Mark(spot, outputs, seen.weight, seen.colour, seen.small_outputs), top
