"""A camera over a simulated tray, with the hand that throws into it."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from hardware.camera import Frame
from kiosk.rules.turn import Faces
from vision.simulator.motion import Toss, toss
from vision.simulator.tray import Tray

FRAME_SECONDS = 1 / 20
_SHAKING_SECONDS = 0.45


class SimulatedCamera:
    def __init__(self, clock: Callable[[], float], seed: int | None = None) -> None:
        self.truth: list[Faces] = []
        """Every throw so far, sorted. The game never sees this; it gets only the pixels."""
        self._clock = clock
        # Two streams, so that a seed gives the same dice however many frames are drawn.
        self._luck, for_pictures = map(np.random.default_rng, np.random.SeedSequence(seed).spawn(2))
        self._tray = Tray(for_pictures)
        self._tosses: list[Toss] = []
        self._next_frame = float("-inf")

    @property
    def busy(self) -> bool:
        return any(self._clock() < die.end for die in self._tosses)

    def clear(self) -> None:
        self._tosses = []

    def throw(self, count: int, leaving: Faces) -> None:
        """Pick up all but the banked dice, shake, and throw."""
        to_leave, left = Counter(leaving), []
        for die in self._tosses:
            if to_leave[die.rest.face]:
                to_leave[die.rest.face] -= 1
                left.append(die)
        self._tosses = left
        faces = self._luck.integers(1, 7, count).tolist()
        start, tray = self._clock() + _SHAKING_SECONDS, self._tray
        for face in faces:
            others = [die.rest for die in self._tosses]
            self._tosses.append(toss(self._luck, face, tray.die_size, tray.floor, others, start))
        self.truth.append(tuple(sorted(faces)))

    def read(self) -> Frame | None:
        now = self._clock()
        if now < self._next_frame:
            return None
        self._next_frame = now + FRAME_SECONDS * 0.9
        poses = [pose for die in self._tosses if (pose := die.pose(now))]
        return Frame(self._tray.picture(poses), now)

    def close(self) -> None:
        pass
