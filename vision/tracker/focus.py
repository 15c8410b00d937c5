"""Watches the focus, with as few of the slow checks of a whole frame as it can."""

import math

from vision.pixels import Image
from vision.reader.quality import is_blurred

# Between checks: when edges have faded, while it is known to be blurred, and otherwise.
_SUSPECT_SECONDS, _BLURRED_SECONDS, _ROUTINE_SECONDS = 0.25, 0.5, 2.5


class Focus:
    def __init__(self) -> None:
        self.is_blurred = self.has_faded = False
        self._checked_at = -math.inf

    def check(self, image: Image, time: float, has_faded: bool) -> None:
        """`has_faded` says that the edges of the tray are fainter than they were."""
        pause = _SUSPECT_SECONDS if has_faded else _ROUTINE_SECONDS
        pause = _BLURRED_SECONDS if self.is_blurred else pause
        if has_faded != self.has_faded or time - self._checked_at >= pause:
            self._checked_at, self.is_blurred = time, is_blurred(image)
        self.has_faded = has_faded
