"""Finds the tray's floor: the smooth patch of the empty picture on which thrown dice stop."""

from collections import Counter, deque

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Floats
from vision.tracker.change import log_grey
from vision.tracker.scene import Scene

_WALL_CONTRAST = 0.1  # across three pixels of the thumbnail
_REMEMBERED_DICE, _FEWEST_DICE = 20, 4
_AGREEING_SHARE = 0.6  # of those dice, on one patch; a patterned floor gives none, and no outline
_LEAST_FLOOR_SHARE = 0.15  # of the picture
_OVERHANG_WIDTHS = 0.6  # a die against the wall is seen over it, and the wall casts a shadow


class Floor:
    def __init__(self) -> None:
        self._thrown: deque[Die] = deque(maxlen=_REMEMBERED_DICE)

    def note_thrown(self, die: Die) -> None:
        self._thrown.append(die)

    def _edge(self, scene: Scene) -> Floats | None:
        """Its corners, in the thumbnail's pixels. None while the floor is not known."""
        if len(self._thrown) < _FEWEST_DICE:
            return None
        now, grey = scene.now, log_grey(scene.empty)
        slope = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        _, patches = cv2.connectedComponents((slope < _WALL_CONTRAST).view(np.uint8), None, 4)
        under = (patches[now.window(each.x, each.y, each.size / 2)] for each in self._thrown)
        votes = Counter(label for labels in under for label in np.unique(labels) if label)
        for label, count in votes.most_common(1):
            hull = cv2.convexHull(cv2.findNonZero((patches == label).view(np.uint8)))
            agreed = count >= _AGREEING_SHARE * len(self._thrown)
            if agreed and cv2.contourArea(hull) > _LEAST_FLOOR_SHARE * grey.size:
                return np.asarray(hull, np.float32).reshape(-1, 2)
        return None

    def is_outside(self, die: Die, scene: Scene) -> bool:
        """False while the floor is not known."""
        edge = self._edge(scene)
        return edge is not None and _depth(die, edge, scene) < -_OVERHANG_WIDTHS

    def places_used(self, scene: Scene) -> list[complex]:
        """Where thrown dice have lately stopped on it, in the latest frame's pixels.

        What lies between them is surely floor. The smooth patch alone may run on over a table.
        """
        if (edge := self._edge(scene)) is None:
            return []
        on_floor = (die for die in self._thrown if _depth(die, edge, scene) > 0)
        return [complex(die.x, die.y) + scene.shift for die in on_floor]


def _depth(die: Die, edge: Floats, scene: Scene) -> float:
    """How far inside the edge it lies, in die widths. It is negative outside."""
    now = scene.now
    at = complex(die.x, die.y) * now.scale + now.anchor
    return cv2.pointPolygonTest(edge, (at.real, at.imag), True) / (die.size * now.scale)
