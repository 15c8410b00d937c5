"""The marked edge of the tray. Dice and motion outside it are ignored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.dice import Die, Reading
from vision.pixels import Floats, Image

_MARGIN = 0.04  # of the picture, so that a die against the wall is seen whole
_AROUND_A_DIE = 0.85  # in die widths: to the wall, and a little over it


@dataclass(frozen=True)
class Outline:
    corners: tuple[tuple[int, int], ...] = ()
    """In thousandths of the picture's width and height. With none, the whole picture counts."""

    @classmethod
    def parse(cls, text: str) -> "Outline":
        """From the `tray` setting, which has been checked."""
        pairs = (pair.partition(",") for pair in text.split())
        return cls(tuple((int(x), int(y)) for x, _, y in pairs))

    def __str__(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.corners)

    def around(self, dice: Iterable[Die], width: int, height: int) -> "Outline":
        """Grown to take in these dice."""
        points = [
            ((die.x + dx * die.size) * 1000 / width, (die.y + dy * die.size) * 1000 / height)
            for die in dice
            for dx in (-_AROUND_A_DIE, _AROUND_A_DIE)
            for dy in (-_AROUND_A_DIE, _AROUND_A_DIE)
        ]
        if not points:
            return self
        hull = cv2.convexHull(np.clip([*self.corners, *points], 0, 1000).astype(np.int32))
        return Outline(
            tuple((int(x), int(y)) for x, y in cv2.approxPolyDP(hull, 4, True).reshape(-1, 2))
        )

    @cached_property
    def _box(self) -> Floats:
        corners = np.array(self.corners) / 1000
        return np.array([corners.min(0) - _MARGIN, corners.max(0) + _MARGIN]).clip(0, 1)

    def crop(self, picture: Image) -> Image:
        if not self.corners:
            return picture
        (left, top), (right, bottom) = (self._box * picture.shape[1::-1]).astype(int)
        return picture[top:bottom, left:right]

    def box_around(self, dice: Sequence[Die], cropped: Image) -> list[float]:
        """Left, top, right and bottom, in fractions of the whole picture. With none, the tray."""
        low, high = self._box if self.corners else np.array([[0, 0], [1, 1]])
        edges = [(d.x + way * d.size, d.y + way * d.size) for d in dice for way in (-0.7, 0.7)]
        places = (
            low + (high - low) * np.array(edges) / cropped.shape[1::-1] if dice else [low, high]
        )
        return [float(edge) for edge in (*np.min(places, 0), *np.max(places, 0))]

    def corners_in(self, cropped: Image) -> Floats:
        """In the pixels of the cropped picture. There must be some."""
        low, high = self._box
        edge = (np.array(self.corners) / 1000 - low) / (high - low) * cropped.shape[1::-1]
        return np.asarray(edge, np.float32)

    def within(self, reading: Reading, cropped: Image) -> Reading:
        if not self.corners:
            return reading
        polygon = self.corners_in(cropped)

        def inside(dice: tuple[Die, ...]) -> tuple[Die, ...]:
            return tuple(d for d in dice if cv2.pointPolygonTest(polygon, (d.x, d.y), False) >= 0)

        return replace(reading, dice=inside(reading.dice), maybes=inside(reading.maybes))
