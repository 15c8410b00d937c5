"""Picks the frames that are worth looking into, so that a still tray costs almost nothing."""

import math
from enum import Enum, auto

import cv2

from vision.pixels import Image
from vision.tracker.thumbnail import thumbnail_size

_SHORTEST_SECONDS = 0.038  # between frames: 15 a second are enough, so half of 30 are left out
_REACHING_SECONDS = 0.09  # and half of those, while an arm is all that moves
_IDLE_SECONDS = 1.8  # a still tray is looked into this often all the same
# Of 255: pictures that differ nowhere by more are the same. It rises with the camera's grain.
_LEAST_LEVEL, _MOST_LEVEL = 8.0, 20.0
_LEVEL_PER_GRAIN = 1.25


class Activity(Enum):
    NONE = auto()
    REACHING = auto()
    """An arm is in view, and no die is moving or waiting to be read."""
    BUSY = auto()


def _sampled(image: Image) -> Image:
    """Grainier than a thumbnail, but made from only a few of the frame's pixels."""
    return cv2.GaussianBlur(cv2.resize(image, thumbnail_size(image)), (3, 3), 0)


class Pace:
    def __init__(self) -> None:
        self._still: Image | None = None
        """Samples of the frame that was last looked into, if nothing was going on in it."""
        self._checked_at = self._looked_at = -math.inf
        self._level, self._difference = _LEAST_LEVEL, math.inf
        self._pause = _SHORTEST_SECONDS

    def is_too_soon(self, time: float) -> bool:
        return time - self._checked_at < self._pause

    def has_no_news(self, image: Image, time: float) -> bool:
        self._checked_at, self._difference = time, math.inf
        if self._still is not None:
            self._difference = cv2.norm(_sampled(image), self._still, cv2.NORM_INF)
        return self._difference <= self._level and time - self._looked_at < _IDLE_SECONDS

    def note_look(self, image: Image, time: float, activity: Activity) -> None:
        is_idle = activity is Activity.NONE
        self._still, self._looked_at = _sampled(image) if is_idle else None, time
        self._pause = _REACHING_SECONDS if activity is Activity.REACHING else _SHORTEST_SECONDS
        if is_idle and self._difference <= _MOST_LEVEL:
            self._level = min(max(self._difference * _LEVEL_PER_GRAIN, _LEAST_LEVEL), _MOST_LEVEL)
