"""Tells the dice that lie in an upright cup from those on the floor, or on a beer mat."""

from collections import deque

import numpy as np

from vision.dice import Die
from vision.pixels import Floats, Image
from vision.tracker.floor import Floor, shades_of
from vision.tracker.scene import Scene

_REMEMBERED_DICE = 20
_SHADED = 0.8  # of the usual brightness of the dice
_SPOKES = np.exp(2j * np.pi * np.arange(24) / 24)
_ON_THE_FACE, _AROUND = _SPOKES * [[0.15], [0.35]], _SPOKES * [[0.85], [1.0], [1.15]]  # die widths
_FLOOR_SHARE = 0.2  # of what is around a die; even one in a corner has more floor beside it
_FLOOR_SHARE_BY_A_HAND = 0.55
_DARKEST_FLOOR, _BRIGHTEST_FLOOR = 0.6, 1.6  # the light on it, beside the light on the die


class CupTest:
    """A die in a cup is dim, and has something dark all round it that is not the floor.

    A die in a shadow is dim but has floor around it, and one on a mat is as bright as any.
    """

    def __init__(self, scene: Scene, floor: Floor) -> None:
        self._scene, self._floor = scene, floor
        self._usual: deque[float] = deque(maxlen=_REMEMBERED_DICE)

    def _colours(self, image: Image, die: Die, offsets: Floats) -> Floats:
        height, width = image.shape[:2]
        places = (self._scene.in_frame(die) + offsets * die.size).ravel()
        rows, columns = places.imag.clip(0, height - 1), places.real.clip(0, width - 1)
        return np.asarray(image[rows.astype(int), columns.astype(int)], np.float32)

    def _brightness(self, image: Image, die: Die) -> float:
        """Of its body, whatever the exposure."""
        levels = np.sort(self._colours(image, die, _ON_THE_FACE).max(1))
        return float(levels[len(levels) * 3 // 4]) / (float(self._scene.now.light.sum()))

    def note_in_the_open(self, image: Image, die: Die) -> None:
        self._usual.append(self._brightness(image, die))

    def is_in_a_cup(self, image: Image, die: Die) -> bool:
        if not self._usual:
            return False
        usual = sorted(self._usual)[
            len(self._usual) // 6
        ]  # a dim one, as a set may have a dark die
        light = self._brightness(image, die) / (usual + 1e-6)
        if light > _SHADED or (floor := self._floor.colour) is None:
            return False
        around = self._colours(image, die, _AROUND)
        shades, now = shades_of(floor, around) / (light + 1e-6), self._scene.now
        is_floor = (shades > _DARKEST_FLOOR) & (shades < _BRIGHTEST_FLOOR)
        # A hand can have the floor's colour. The die is judged again once it has passed.
        is_by_a_hand = now.share(now.arm & now.moving, die, 1.5) > 0
        if is_floor.mean() > (_FLOOR_SHARE_BY_A_HAND if is_by_a_hand else _FLOOR_SHARE):
            return False
        return bool(np.quantile(around.sum(1), 0.3) < floor.sum())
