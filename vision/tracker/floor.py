"""Finds the tray's floor: the smooth patch of the empty picture on which thrown dice stop."""

from collections import Counter, deque

import cv2
import numpy as np

from vision.dice import Die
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

    def is_outside(self, die: Die, scene: Scene) -> bool:
        """False while the floor is not known."""
        if len(self._thrown) < _FEWEST_DICE:
            return False
        now, grey = scene.now, log_grey(scene.empty)
        slope = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        _, patches = cv2.connectedComponents((slope < _WALL_CONTRAST).view(np.uint8), None, 4)
        under = (patches[now.window(each.x, each.y, each.size / 2)] for each in self._thrown)
        votes = Counter(label for labels in under for label in np.unique(labels) if label)
        for label, count in votes.most_common(1):
            hull = cv2.convexHull(cv2.findNonZero((patches == label).view(np.uint8)))
            agreed = count >= _AGREEING_SHARE * len(self._thrown)
            if agreed and cv2.contourArea(hull) > _LEAST_FLOOR_SHARE * grey.size:
                at = complex(die.x, die.y) * now.scale + now.anchor
                inside_by = cv2.pointPolygonTest(hull, (at.real, at.imag), True)
                return inside_by < -_OVERHANG_WIDTHS * die.size * now.scale
        return False
