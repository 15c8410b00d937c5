"""A camera over a simulated tray, with the hand that throws into it."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from hardware.camera import Camera, Frame
from kiosk.rules.turn import Faces
from kiosk.table.announcements import Abandoned, Announcement, DiceWanted, Started, Undone
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray

FRAME_SECONDS = 1 / 20
_SHAKING_SECONDS = 0.3


class SimulatedCamera(Camera):
    def __init__(self, clock: Callable[[], float], seed: int | None = None) -> None:
        self.truth: list[Faces] = []
        """Every throw so far, sorted. The game never sees this; it gets only the pixels."""
        self._clock = clock
        # Two streams, so that a seed gives the same dice however many frames are drawn.
        self._luck, for_pictures = map(np.random.default_rng, np.random.SeedSequence(seed).spawn(2))
        self._tray = Tray(for_pictures)
        self._top = Tabletop(self._luck, Tray.floor, Tray.die_size)
        self._next_frame = float("-inf")

    @property
    def busy(self) -> bool:
        return self._clock() < self._top.until

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            case DiceWanted(count, leaving):
                self.throw(count, leaving)
            case Started() | Undone() | Abandoned():  # dice in the air were for a turn that is gone
                self._top = Tabletop(self._luck, Tray.floor, Tray.die_size)

    def throw(self, count: int, leaving: Faces) -> None:
        """Pick up all but the dice that are to stay, shake, and throw."""
        to_leave, in_hand, top = Counter(leaving), [], self._top
        for piece in top.pieces:
            if piece.rest and to_leave[piece.rest.face]:
                to_leave[piece.rest.face] -= 1
            else:
                in_hand.append(piece)
        top.until = self._clock()
        top.pick_up(in_hand)
        top.wait(_SHAKING_SECONDS)
        faces = self._luck.integers(1, 7, count).tolist()
        top.throw(in_hand[:count], faces)
        self.truth.append(tuple(sorted(faces)))

    def read(self) -> Frame | None:
        now = self._clock()
        if now < self._next_frame:
            return None
        self._next_frame = now + FRAME_SECONDS * 0.9
        return Frame(self._tray.picture(self._top.scene(now)), now)

    def close(self) -> None:
        pass
