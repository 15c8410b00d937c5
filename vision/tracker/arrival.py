"""Looks back from a die at rest to see when and how it came, and from which side."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice import Die
from vision.tracker.landings import Arrival
from vision.tracker.snapshot import Snapshot
from vision.tracker.thumbnail import log_grey

# Set on drawn and filmed clips.
_AT_REST_LIKENESS = 0.93
_COVERED_SHARE, _STIRRED_SHARE = 0.3, 0.05  # of the square around a die
_IN_PLACE_WIDTHS = 1.2  # how far from its middle a die and its shadow reach, even on one corner
_ROLLING_WIDTHS = 2.5  # how far off a rolling die may have been, one frame earlier
_GAP_SECONDS = 0.7  # a whole throw can happen between frames this far apart
_SIDE_SECONDS = 0.7  # the arm is looked for over this long before the die set off
_CLEAR_SIDE_PIXELS = 20


@dataclass(frozen=True)
class Journey:
    rested: float
    arrival: Arrival
    rolled: float
    release: tuple[Snapshot, ...]
    """Those in which the arm that brought it may be seen."""

    @property
    def set_off(self) -> float:
        return self.rested - self.rolled

    @property
    def side(self) -> complex:
        entries = [snapshot.entry for snapshot in self.release]
        return sum(entries) / max(sum(map(abs, entries)), _CLEAR_SIDE_PIXELS)


def is_in_plain_view(snapshot: Snapshot, die: Die) -> bool:
    stirred = snapshot.share(snapshot.moving, die, 0.7) > _STIRRED_SHARE
    return not (stirred or snapshot.share(snapshot.cover, die, 0.7) > _COVERED_SHARE)


def _looks_the_same(snapshot: Snapshot, latest: Snapshot, die: Die) -> bool:
    then, now = (each.picture[each.window(die, 0.7)] for each in (snapshot, latest))
    if then.shape != now.shape or not now.size:
        return False
    likeness = cv2.matchTemplate(log_grey(then), log_grey(now), cv2.TM_CCOEFF_NORMED)[0, 0]
    return bool(likeness > _AT_REST_LIKENESS)


def _between(history: Sequence[Snapshot], start: float, end: float) -> tuple[Snapshot, ...]:
    return tuple(snapshot for snapshot in history if start <= snapshot.time <= end)


def trace(history: Sequence[Snapshot], die: Die) -> Journey:
    earlier = list(history)
    latest = first_at_rest = earlier.pop()
    while earlier and _looks_the_same(earlier[-1], latest, die):
        first_at_rest = earlier.pop()
    rested = set_off = first_at_rest.time
    if not earlier or rested - earlier[-1].time > _GAP_SECONDS:
        return Journey(rested, Arrival.UNSEEN, 0, _between(history, rested - 2, rested))
    arrival, has_travelled = Arrival.UNSEEN, False
    for snapshot in reversed(earlier):
        if snapshot.share(snapshot.arm, die, 0.7) > _COVERED_SHARE:
            # A die that only rocks or spins where fingers left it has not been thrown.
            arrival = arrival if has_travelled else Arrival.PLACED
            break
        near, in_place = (
            np.count_nonzero(snapshot.tumbling[snapshot.window(die, widths)])
            for widths in (_ROLLING_WIDTHS, _IN_PLACE_WIDTHS)
        )
        if not near:
            break
        has_travelled |= bool(near > in_place)
        arrival, set_off = Arrival.TUMBLED, snapshot.time
    rolled = rested - set_off if arrival is Arrival.TUMBLED else 0
    release = _between(history, set_off - _SIDE_SECONDS, set_off + 0.1)
    return Journey(rested, arrival, rolled, release)
