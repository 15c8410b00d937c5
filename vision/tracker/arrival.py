"""Looks back from a die at rest to see when and how it came, and from which side."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from vision.dice import Die
from vision.tracker.landings import Arrival
from vision.tracker.scene import Moment

# Set on drawn and filmed clips.
_AT_REST_LIKENESS = 0.93
_COVERED_SHARE, _STIRRED_SHARE = 0.3, 0.05  # of the square around a die
_ROLLING_WIDTHS = 2.5  # how far off a rolling die may have been, one frame earlier
_GAP_SECONDS = 0.7  # a whole throw can happen between frames this far apart
_SIDE_SECONDS = 0.7  # the arm is looked for over this long before the die set off
_CLEAR_SIDE_PIXELS = 20


@dataclass(frozen=True)
class Journey:
    rested: float
    arrival: Arrival
    rolled: float
    side: complex


def is_covered(moment: Moment, die: Die) -> bool:
    return moment.share(moment.arm, die.x, die.y, die.size * 0.7) > _COVERED_SHARE


def is_in_plain_view(moment: Moment, die: Die) -> bool:
    stirred = moment.share(moment.moving, die.x, die.y, die.size * 0.7) > _STIRRED_SHARE
    return not (stirred or is_covered(moment, die))


def _looks_the_same(moment: Moment, latest: Moment, die: Die) -> bool:
    then, now = (each.grey[each.window(die.x, die.y, die.size * 0.7)] for each in (moment, latest))
    if then.shape != now.shape or not now.size:
        return False
    return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED)[0, 0] > _AT_REST_LIKENESS)


def _side(history: Sequence[Moment], start: float, end: float) -> complex:
    entries = [moment.entry for moment in history if start <= moment.time <= end]
    return sum(entries) / max(sum(map(abs, entries)), _CLEAR_SIDE_PIXELS)


def trace(history: Sequence[Moment], die: Die) -> Journey:
    moments = list(history)
    latest = first_at_rest = moments.pop()
    while moments and _looks_the_same(moments[-1], latest, die):
        first_at_rest = moments.pop()
    rested = set_off = first_at_rest.time
    if not moments or rested - moments[-1].time > _GAP_SECONDS:
        return Journey(rested, Arrival.UNSEEN, 0, _side(history, rested - 2, rested))
    arrival = Arrival.PLACED if is_covered(moments[-1], die) else Arrival.UNSEEN
    for moment in reversed(moments):
        in_flight = moment.share(moment.loose, die.x, die.y, die.size * _ROLLING_WIDTHS)
        if is_covered(moment, die) or not in_flight:
            break
        arrival, set_off = Arrival.TUMBLED, moment.time
    side = _side(history, set_off - _SIDE_SECONDS, set_off + 0.1)
    return Journey(rested, arrival, rested - set_off, side)
