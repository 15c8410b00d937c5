"""A turn and a shift of the whole tray."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Floats


class Movement(NamedTuple):
    """It takes a place `x + yj` to `turn * place + shift`. The turn has length 1."""

    turn: complex = 1
    shift: complex = 0

    def of(self, place: complex) -> complex:
        return self.turn * place + self.shift

    def after(self, first: "Movement") -> "Movement":
        return Movement(self.turn * first.turn, self.of(first.shift))

    @property
    def undone(self) -> "Movement":
        return Movement(1 / self.turn, -self.shift / self.turn)

    def scaled(self, scale: float) -> "Movement":
        """The same movement in a picture that is larger by this factor."""
        return Movement(self.turn, self.shift * scale)

    def farthest(self, shape: tuple[int, ...]) -> float:
        """The most that it moves any part of a picture of this shape, in pixels."""
        corners = 0, shape[1], shape[0] * 1j, complex(shape[1], shape[0])
        return max(abs(self.of(corner) - corner) for corner in corners)

    @property
    def _matrix(self) -> Floats:
        # OpenCV counts from the middle of the first pixel, and places here from its corner.
        turn, shift = self.turn, self.of(0.5 + 0.5j) - (0.5 + 0.5j)
        return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])

    def applied(self, picture: Floats) -> Floats:
        """The picture's edge is repeated over what the movement uncovers."""
        if self == STILL:
            return picture
        # Linear interpolation would soften every edge, and that would count as a change.
        moved = cv2.warpAffine(
            picture, self._matrix, picture.shape[1::-1], None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
        )
        return np.maximum(moved, 0, out=moved)

    def filled(self, moved: Floats, behind: Floats) -> Floats:
        """A picture that has been moved so, with `behind` showing in what was uncovered."""
        whole = np.ones(moved.shape[:2], np.uint8)
        covered = cv2.warpAffine(whole, self._matrix, whole.shape[::-1], None, cv2.INTER_NEAREST)
        return cv2.copyTo(moved, covered, behind.copy())


STILL = Movement()
