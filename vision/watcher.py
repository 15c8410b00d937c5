"""Tells rest from motion, and reports each rest of the tray once."""

from collections.abc import Callable
from statistics import median

import cv2
import numpy as np

from vision.dice import Reading
from vision.inputs import shrink_to_fit
from vision.pixels import Image
from vision.snapshot import Snapshot
from vision.tracking import Tracker

_THUMBNAIL = 200  # pixels along the longer side; the smallest useful die is then about 5 wide
_CHANGE = 14  # of 255, in any one colour
_CHANGED_PIXELS = 3
_FIRST_LOOK = 0.12  # seconds of stillness before reading. Real dice may rest for only 0.3 s
_BETWEEN_LOOKS = 0.06
_GIVE_UP = 0.8  # a doubt is reported only once it has lasted, as it may be a hand passing


def _differs(now: Image, before: Image) -> bool:
    if now.shape != before.shape:
        return True
    # Flicker and automatic exposure change every pixel by one factor, which is not motion.
    gain = (sum(cv2.mean(before)) + 1) / (sum(cv2.mean(now)) + 1)
    change = cv2.addWeighted(now, gain, before, -1, 0, dtype=cv2.CV_16S)
    # Nor is the shadow of someone leaning in: it has soft edges, and dice and hands do not.
    sharp_change = cv2.absdiff(change, cv2.blur(change, (7, 7)))
    return int(np.count_nonzero(sharp_change > _CHANGE)) > _CHANGED_PIXELS


class Watcher:
    def __init__(self, read: Callable[[Image, float | None], Reading], mid_game: bool) -> None:
        """Dice at rest from the start are only a baseline; `mid_game`, so is any first rest."""
        self.resting = False
        """Whether the present stillness has been reported."""
        self._read = read
        self._tracker = Tracker()
        self._mid_game = mid_game
        self._baseline = True
        self._anchor: Image | None = None
        self._still_since = self._next_look = 0.0
        self._last_look: Reading | None = None
        self._die_size: float | None = None

    def see(self, image: Image, time: float) -> Snapshot | None:
        thumbnail = cv2.blur(shrink_to_fit(image, _THUMBNAIL), (3, 3))
        # Against the first frame of the stillness, not the last, so that slow motion adds up.
        if self._anchor is None or _differs(thumbnail, self._anchor):
            if self._anchor is not None and not self._mid_game:
                self._baseline = False
            self._anchor, self.resting, self._last_look = thumbnail, False, None
            self._still_since, self._next_look = time, time + _FIRST_LOOK
        if self.resting or time < self._next_look:
            return None
        before, reading = self._last_look, self._look(image)
        self._last_look, self._next_look = reading, time + _BETWEEN_LOOKS
        if before is None:
            return None
        if reading.sure and before.sure and reading.faces == before.faces:
            return self._report(time, reading, None)
        if time - self._still_since >= _GIVE_UP:
            return self._report(time, reading, reading.problem or before.problem or "unclear")
        return None

    def _look(self, image: Image) -> Reading:
        reading = self._read(image, self._die_size)
        if self._die_size and not reading.dice and self._last_look is None:
            reading = self._read(image, None)  # the dice may have been swapped for another size
        if reading.sure and reading.dice:
            self._die_size = median(die.size for die in reading.dice)
        return reading

    def _report(self, time: float, reading: Reading, problem: str | None) -> Snapshot:
        self.resting = True
        baseline, self._baseline = self._baseline, False
        return Snapshot(time, self._tracker.follow(reading.dice), problem, baseline)
