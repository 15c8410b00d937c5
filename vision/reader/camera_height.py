"""Whether the camera is low, judged from many dice.

One die cannot settle it: a cube seen from low down looks just like one that is cocked, or like
one at the far side of an overhead picture. Only the shadows and the other dice differ.
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from vision.pixels import Image
from vision.reader.finder import Spot
from vision.reader.tops import TopLooker

# Log odds that the camera is low. Set on simulated throws and real photos.
_AT_FIRST, _MOST_FROM_A_DIE = -1.0, 4.0
_LOW, _PERHAPS_LOW, _PLAINLY_OVERHEAD = 3.0, -0.5, -5.1
_A_CLEAR_SIGN = 2.0  # faint signs can add up when dice are alike, so two must be clear
_MOST = 12.0  # so that one throw is enough to show that a camera has been moved
_A_DIE = 3.0  # log odds of being a die
_LEANING_APART = math.radians(25)
_MOST_LOOKS = 8  # in one picture
_REMEMBERED_PLACES = 6
_SAME_DIE = 0.95  # die widths; each face of a die may have its own spot


class _Sign(NamedTuple):
    """What one die shows of the camera."""

    spot: Spot
    odds: float
    elevation: float


def _lean_apart(one: _Sign, other: _Sign) -> bool:
    """A wide overhead lens sees the lower side of dice above it, and the upper side of those below.

    The first then seem to be seen from high up, and the second from low down.
    """
    upper, lower = sorted((one, other), key=lambda sign: sign.spot.y)
    return upper.elevation - lower.elevation > _LEANING_APART


def _within(odds: float, most: float) -> float:
    return min(max(odds, -most), most)


class CameraHeight:
    def __init__(self, looker: TopLooker) -> None:
        self._looker, self._odds = looker, _AT_FIRST
        self._counted: deque[_Sign] = deque(maxlen=_REMEMBERED_PLACES)

    @property
    def is_unknown(self) -> bool:
        return not self._counted

    @property
    def is_low(self) -> bool:
        return self._odds > _LOW and sum(sign.odds > _A_CLEAR_SIGN for sign in self._counted) > 1

    @property
    def may_be_low(self) -> bool:
        return self._odds > _PERHAPS_LOW

    @property
    def is_plainly_overhead(self) -> bool:
        return self._odds < _PLAINLY_OVERHEAD

    def weigh(self, image: Image, spots: Sequence[Spot]) -> None:
        """Adds what these show, likeliest first. A die that is read again counts only once."""
        for spot in spots[:_MOST_LOOKS]:
            earlier = [sign.spot for sign in self._counted]
            if any(spot.distance(s) < _SAME_DIE * max(spot.size, s.size) for s in earlier):
                continue
            (top,) = self._looker.look(image, [spot])
            if top.odds_of_a_die > _A_DIE:
                self._count(_Sign(spot, top.odds_of_a_low_camera, top.elevation))
                if top.odds_of_a_low_camera < 0 and self.is_plainly_overhead:
                    return

    def _count(self, sign: _Sign) -> None:
        odds = _within(sign.odds, _MOST_FROM_A_DIE)
        if odds < _A_CLEAR_SIGN and any(_lean_apart(sign, other) for other in self._counted):
            odds = -_MOST_FROM_A_DIE
        self._counted.append(sign)
        self._odds = _within(self._odds + odds, _MOST)
