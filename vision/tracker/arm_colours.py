"""The colours of a hand and its sleeve, as a few numbers that help to tell players apart."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Floats
from vision.tracker.masks import shrunk
from vision.tracker.snapshot import Snapshot

Colour = tuple[float, ...]

# From the logarithms of blue, green and red to brightness, redness and blueness. Each is scaled
# by how much one hand varies, and it varies most in brightness, as it turns and is shaded.
_MEASURES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [1, -1, 0]]) / [[0.25], [0.12], [0.12]]
_BLACK_LEVEL = 0.08  # of the tray's mean colour; the hue of anything darker is mostly grain
_HAND_WIDTHS = 10.0  # in dice, from the fingertips to the wrist
_BARE_ARM_WIDTHS = 14.0  # if so much of an arm shows and it is all one colour, it has no sleeve
_CUFF_PIXELS = 5  # from the picture's edge
_LEAST_HAND_AREA, _LEAST_CUFF_AREA = 3.0, 0.5  # in dice
_ALIKE, _UNLIKE = 1.0, 2.0
_ALIKE_SHARE = 0.5  # of the pixels; with fewer near their median, it is a mix of several things
_SHADOW_TINT, _SHADOW_SHARE = 0.09, 0.5
_VIEWS = 2


class ArmColours(NamedTuple):
    """Each is empty if it was not seen well."""

    hand: Colour = ()
    sleeve: Colour = ()


def _main_colour(pixels: Floats, light: Floats) -> Colour:
    few = pixels[:: len(pixels) // 150 + 1]
    measures = np.log(few / light + _BLACK_LEVEL) @ _MEASURES.T
    middle = np.sort(measures, axis=0)[len(measures) // 2]
    alike = measures[np.square(measures - middle).sum(1) < _ALIKE**2]
    return tuple(alike.mean(0).tolist()) if len(alike) > _ALIKE_SHARE * len(measures) else ()


@lru_cache(maxsize=4 * _VIEWS)  # the dice of one throw ask about the same snapshots
def _colours_in(snapshot: Snapshot, die_pixels: int) -> ArmColours:
    count, labels = cv2.connectedComponents(snapshot.arm)
    # Of several arms, the one that is moving most.
    motion = np.bincount(labels[(snapshot.moving & snapshot.arm).view(bool)], minlength=count)
    arm = shrunk((labels == motion[1:].argmax() + 1).view(np.uint8), 2)
    if cv2.countNonZero(arm) < _LEAST_HAND_AREA * die_pixels**2:
        return ArmColours()
    height, width = arm.shape
    rows, columns = np.divmod(np.flatnonzero(arm.view(bool)), width)
    places, pixels = columns + 1j * rows, snapshot.picture[rows, columns]
    # A crisp shadow can pass for an arm, but it leaves the tray's hue as it was.
    few = np.s_[:: len(rows) // 100 + 1]
    tints = np.log((pixels[few] + 1.0) / (snapshot.empty[rows[few], columns[few]] + 1))
    if np.mean((np.ptp(tints, axis=1) < _SHADOW_TINT) & (tints[:, 1] < 0)) > _SHADOW_SHARE:
        return ArmColours()
    at_the_edge = np.minimum.reduce([rows, columns, height - 1 - rows, width - 1 - columns])
    cuff = at_the_edge < _CUFF_PIXELS
    if not cuff.any():
        return ArmColours()
    widths_in = np.abs(places - places[cuff].mean()) / die_pixels
    length = widths_in.max()
    hand = _main_colour(pixels[widths_in > length - _HAND_WIDTHS], snapshot.light)
    if not hand or np.count_nonzero(cuff) < _LEAST_CUFF_AREA * die_pixels**2:
        return ArmColours(hand)
    sleeve = _main_colour(pixels[cuff], snapshot.light)
    is_past_the_wrist = sleeve and (length > _BARE_ARM_WIDTHS or math.dist(sleeve, hand) > _UNLIKE)
    return ArmColours(hand, sleeve if is_past_the_wrist else ())


def _fullest(snapshots: Sequence[Snapshot], die_pixels: float) -> list[ArmColours]:
    with_arms = (each for each in snapshots if cv2.countNonZero(each.arm))
    fullest = sorted(with_arms, key=lambda each: cv2.countNonZero(each.arm))[-_VIEWS:]
    return [_colours_in(each, max(round(die_pixels), 1)) for each in fullest]


def _agreed(colours: Sequence[Colour]) -> Colour:
    if not (seen := [colour for colour in colours if colour]):
        return ()
    middle = tuple(np.mean(seen, axis=0).round(2).tolist())
    return middle if all(math.dist(colour, middle) < _ALIKE for colour in seen) else ()


def arm_colours(
    release: Sequence[Snapshot], history: Sequence[Snapshot], die_pixels: float
) -> ArmColours:
    """Of the arm that let a die go. Its sleeve may show only earlier, as it picks the dice up."""
    views = _fullest(release, die_pixels)
    if not (hand := _agreed([view.hand for view in views])):
        return ArmColours()
    views += _fullest([each for each in history if each.time < release[0].time], die_pixels)
    own = (view for view in views if view.hand and math.dist(view.hand, hand) < _ALIKE)
    return ArmColours(hand, _agreed([view.sleeve for view in own]))
