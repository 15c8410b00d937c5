"""The first half of reading: places in a picture that may hold a die."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Box, Image, shrink
from vision.reader.inputs import FINDER_DIE, FINDER_STRIDE, HEAT, finder_input

WEIGHTS = Path(__file__).parent / "weights"
_MOST_SPOTS = 100


def load_network(path: Path) -> cv2.dnn.Net:
    # From bytes, because OpenCV on Windows cannot open a path with an accent in it.
    return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    heat: float

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def _without_repeats(spots: list[Spot]) -> list[Spot]:
    """A die is found on more than one level. The earlier spot stands for it."""
    x, y, size = np.array([(spot.x, spot.y, spot.size) for spot in spots]).reshape(-1, 3).T
    small, large = np.minimum.outer(size, size), np.maximum.outer(size, size)
    repeats = (large < 1.6 * small) & (np.hypot(x[:, None] - x, y[:, None] - y) < 0.4 * small)
    kept, covered = [], np.zeros(len(spots), bool)
    for n, spot in enumerate(spots):
        if not covered[n]:
            kept.append(spot)
            covered |= repeats[n]
    return kept[:_MOST_SPOTS]


class DieFinder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        # One for each level, as OpenCV lays its memory out again whenever the size changes.
        self._network = cache(lambda depth: load_network(weights / "finder.onnx"))

    def find(self, image: Image, scales: Sequence[float], least_heat: float) -> list[Spot]:
        """Search the picture at each scale, largest first. The likeliest spots come first."""
        if len(scales) == 1 and self._network.cache_info().currsize > 1:
            self._network.cache_clear()  # searching every scale took tens of megabytes
        found: list[Spot] = []
        level = image
        for depth, scale in enumerate(scales):
            # The network halves its input three times, so each side is a multiple of eight.
            height, width = (max(round(side * scale / 8), 2) * 8 for side in image.shape[:2])
            level = shrink(level, width, height)
            growth = image.shape[1] / width, image.shape[0] / height
            found += self._peaks(self._network(depth), level, *growth, least_heat)
        return _without_repeats(sorted(found, key=lambda spot: -spot.heat)[: _MOST_SPOTS * 3])

    def find_within(
        self, image: Image, regions: Sequence[Box], scales: Sequence[float], least_heat: float
    ) -> list[Spot]:
        """As `find`, for spots whose centres lie in the regions."""
        margin, found = FINDER_DIE / min(scales), []
        for left, top, right, bottom in regions:
            x, y = max(int(left - margin), 0), max(int(top - margin), 0)
            part = image[y : max(int(bottom + margin), 0), x : max(int(right + margin), 0)]
            for spot in self.find(part, scales, least_heat) if part.size else ():
                if left <= spot.x + x <= right and top <= spot.y + y <= bottom:
                    found.append(replace(spot, x=spot.x + x, y=spot.y + y))
        return _without_repeats(sorted(found, key=lambda spot: -spot.heat))

    @staticmethod
    def _peaks(
        network: cv2.dnn.Net, level: Image, grow_x: float, grow_y: float, least_heat: float
    ) -> list[Spot]:
        network.setInput(np.ascontiguousarray(finder_input(level[None])))
        planes = network.forward()[0]
        logits = planes[HEAT]
        highest = cv2.dilate(logits, np.ones((3, 3), np.uint8))
        peaks = (logits == highest) & (logits > math.log(least_heat / (1 - least_heat)))
        spots = []
        for row, column in np.argwhere(peaks).tolist():
            logit, shift_x, shift_y, log_size = planes[:, row, column].tolist()
            x = (column + 0.5 + shift_x) * FINDER_STRIDE * grow_x - 0.5
            y = (row + 0.5 + shift_y) * FINDER_STRIDE * grow_y - 0.5
            size = math.exp(log_size) * FINDER_DIE * math.sqrt(grow_x * grow_y)
            spots.append(Spot(x, y, size, 1 / (1 + math.exp(-logit))))
        return spots
