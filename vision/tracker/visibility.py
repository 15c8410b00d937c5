"""Notices when the tray cannot be read, and why."""

from collections import Counter, deque

import cv2
import numpy as np

from vision.tracker.landings import Blindness
from vision.tracker.scene import Scene

BLIND_SECONDS = 3.0
_NAMING_SECONDS = 2.6  # a fault may have begun a little before it was noticed
_CLEAR_SECONDS = 0.5  # of good frames in a row, which is enough to read a throw
_SHAKE_PIXELS = 1.0  # of the thumbnail, from one frame to the next
_RESTLESS_SHARE = 0.775  # of the blocks of a 4 by 4 grid, which is more than an arm crosses
_MOVING_SHARE = 0.03  # of a block
_MOVING_EDGES_SHARE = 0.3


def _is_restless(scene: Scene) -> bool:
    """Whether the whole picture is changing, in a way that steadying has not cured."""
    moving = scene.restless
    if cv2.countNonZero(moving) < _MOVING_SHARE * _RESTLESS_SHARE * moving.size:
        return False
    height, width = (side // 4 for side in moving.shape)
    blocks = (moving[y * height :, x * width :][:height, :width] for y, x in np.ndindex(4, 4))
    restless = sum(cv2.countNonZero(block) > _MOVING_SHARE * block.size for block in blocks)
    return restless >= _RESTLESS_SHARE * 16


def disturbance(scene: Scene, blurred: bool, banded: bool) -> Blindness | None:
    references = scene.references
    is_jolted = references.jolt.farthest(scene.restless.shape) > _SHAKE_PIXELS
    if blurred:
        return Blindness.SHAKING if is_jolted else Blindness.BLURRED
    if _is_restless(scene):
        return Blindness.SHAKING if is_jolted else Blindness.FLICKER
    # Smooth felt looks the same however it shakes, so the edges are checked by themselves.
    if references.landmarks.share_in(scene.restless) > _MOVING_EDGES_SHARE:
        return Blindness.FLICKER if banded else Blindness.SHAKING
    return None


class Visibility:
    def __init__(self) -> None:
        self.blind: Blindness | None = None
        self._faults: deque[Blindness] = deque(maxlen=50)
        self._first_fault = self._last_fault = 0.0

    @property
    def is_troubled(self) -> bool:
        return bool(self._faults)

    def note(self, fault: Blindness | None, time: float) -> None:
        if fault:
            if not self._faults:
                self._first_fault = time
            self._faults.append(fault)
            self._last_fault = time
            if not self.blind and time - self._first_fault >= _NAMING_SECONDS:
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
