"""Notices when the tray cannot be read, and why."""

import math
from collections import Counter, deque

import numpy as np

from vision.tracker.landings import Blindness
from vision.tracker.scene import Scene

BLIND_SECONDS = 3.0
_CLEAR_SECONDS = 0.5  # of good frames in a row, which is enough to read a throw
_SHAKE_PIXELS = 1.0  # of the thumbnail, from one frame to the next
_RESTLESS_SHARE = 0.775  # of the blocks of a 4 by 4 grid, which is more than an arm crosses
_MOVING_SHARE = 0.03  # of a block


def _is_restless(scene: Scene) -> bool:
    """Whether the whole picture is changing, in a way that steadying has not cured."""
    moving = scene.restless
    height, width = (side // 4 for side in moving.shape)
    blocks = moving[: height * 4, : width * 4].reshape(4, height, 4, width).sum((1, 3))
    return bool(np.mean(blocks > _MOVING_SHARE * height * width) >= _RESTLESS_SHARE)


def disturbance(scene: Scene, blurred: bool) -> Blindness | None:
    if not (blurred or _is_restless(scene)):
        return None
    if scene.jolt > _SHAKE_PIXELS:
        return Blindness.SHAKING
    return Blindness.BLURRED if blurred else Blindness.FLICKER


class Visibility:
    def __init__(self) -> None:
        self.blind: Blindness | None = None
        self._faults: deque[Blindness] = deque(maxlen=50)
        self._first_fault = self._last_fault = 0.0

    @property
    def is_troubled(self) -> bool:
        return bool(self._faults)

    def note(self, fault: Blindness | None, time: float, since: float = math.inf) -> None:
        """The fault may have begun as early as `since`."""
        if fault:
            if not self._faults:
                self._first_fault = min(time, since)
            self._faults.append(fault)
            self._last_fault = time
            if not self.blind and time - self._first_fault >= BLIND_SECONDS:
                self.blind = self._commonest()
        elif time - self._last_fault >= _CLEAR_SECONDS:
            self._faults.clear()
            self.blind = None

    def _commonest(self) -> Blindness:
        counts = Counter(self._faults)
        # A shaken picture is also blurred and restless, but the shaking is what can be mended.
        if counts[Blindness.SHAKING] > len(self._faults) / 5:
            return Blindness.SHAKING
        return counts.most_common(1)[0][0]
