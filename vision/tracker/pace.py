"""Picks the frames that are worth looking into, so that a still tray costs almost nothing."""

import math

import cv2

from vision.pixels import Image

_SHORTEST_SECONDS = 0.038  # between frames: 15 a second are enough, so half of 30 are left out
_IDLE_SECONDS = 1.0  # a still tray is looked into this often all the same
# Of 255: thumbnails that differ nowhere by more are the same. It rises with the camera's grain.
_LEAST_LEVEL, _MOST_LEVEL = 7.0, 16.0
_LEVEL_PER_GRAIN = 1.25


class Pace:
    def __init__(self) -> None:
        self._still: Image | None = None
        """The thumbnail that was last looked into, if nothing was going on in it."""
        self._checked_at = self._looked_at = -math.inf
        self._level, self._difference = _LEAST_LEVEL, math.inf

    def is_too_soon(self, time: float) -> bool:
        return time - self._checked_at < _SHORTEST_SECONDS

    def has_no_news(self, small: Image, time: float) -> bool:
        self._checked_at, still = time, self._still
        self._difference = math.inf if still is None else cv2.norm(small, still, cv2.NORM_INF)
        return self._difference <= self._level and time - self._looked_at < _IDLE_SECONDS

    def note_look(self, small: Image, time: float, is_busy: bool) -> None:
        self._still, self._looked_at = None if is_busy else small, time
        if not is_busy and self._difference <= _MOST_LEVEL:
            self._level = min(max(self._difference * _LEVEL_PER_GRAIN, _LEAST_LEVEL), _MOST_LEVEL)
