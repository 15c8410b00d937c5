"""The first half of reading: places in a picture that may hold a die."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Box, Image, shrink
from vision.reader.inputs import (
    FINDER_DIE,
    FINDER_MULTIPLE,
    FINDER_STRIDE,
    HEAT,
    OUTSIDE_GREY,
    finder_input,
)
from vision.reader.network import Network

LIKELY_HEAT = 0.5
_LEAST_HEAT = 0.08
_MOST_SPOTS = 150
_USUAL_SEARCH_PIXELS, _MOST_SEARCH_PIXELS = 700_000, 13_000_000
_SMALL_DIE = 15  # pixels at the finest scale; with dice this small, smaller ones may be missed
_TILE, _TILE_MARGIN = 512, 48  # pixels; searching by tiles bounds the memory
_INPUT_OF_LEVEL = finder_input(np.arange(256, dtype=np.float32))


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float
    heat: float

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def _without_repeats(spots: list[Spot]) -> list[Spot]:
    """Likeliest first. A die is found at more than one scale, and its best spot stands for it."""
    spots = sorted(spots, key=lambda spot: -spot.heat)[: _MOST_SPOTS * 3]
    x, y, size = np.array([(spot.x, spot.y, spot.size) for spot in spots]).reshape(-1, 3).T
    small, large = np.minimum.outer(size, size), np.maximum.outer(size, size)
    repeats = (large < 1.25 * small) & (np.hypot(x[:, None] - x, y[:, None] - y) < 0.2 * small)
    kept, covered = [], np.zeros(len(spots), bool)
    for n, spot in enumerate(spots):
        if not covered[n]:
            kept.append(spot)
            covered |= repeats[n]
    return kept[:_MOST_SPOTS]


def usual_scales(image: Image) -> list[float]:
    """For dice of unknown size: finest first. Coarse scales cost little, so they lie closer."""
    height, width = image.shape[:2]
    finest = min(1, math.sqrt(_USUAL_SEARCH_PIXELS / (height * width)))
    steps = int(2 * math.log2(min(height, width) * finest / 24))
    return [finest, *(finest / 2 ** (step / 2) for step in range(2, steps + 1))]


def finer_scale(image: Image, searched: float, die_sizes: Sequence[float]) -> float | None:
    """The next scale, if a large photo has so far shown no dice or only very small ones."""
    scale = searched * 2
    affordable = scale <= 1 and image.shape[0] * image.shape[1] * scale**2 < _MOST_SEARCH_PIXELS
    return scale if affordable and min(die_sizes, default=0) * searched < _SMALL_DIE else None


class DieFinder:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "finder.onnx")

    def find(
        self,
        image: Image,
        scales: Sequence[float],
        regions: Sequence[Box] | None = None,
        stretch: float = 1,
    ) -> list[Spot]:
        """Search the picture at each scale, finest first, and `stretch` times as tall as it is.

        With `regions`, only for spots whose centres lie in them.
        """
        if regions is None:
            return self._find_anywhere(image, scales, stretch)
        margin, found = FINDER_DIE / min(scales), []
        for left, top, right, bottom in regions:
            x, y = max(int(left - margin), 0), max(int(top - margin), 0)
            part = image[y : max(int(bottom + margin), 0), x : max(int(right + margin), 0)]
            for spot in self._find_anywhere(part, scales, stretch) if part.size else ():
                if left <= spot.x + x <= right and top <= spot.y + y <= bottom:
                    found.append(replace(spot, x=spot.x + x, y=spot.y + y))
        return _without_repeats(found)

    def _find_anywhere(self, image: Image, scales: Sequence[float], stretch: float) -> list[Spot]:
        found: list[Spot] = []
        halved = image
        for scale in scales:
            sides = image.shape[0] * stretch, image.shape[1]
            height, width = (max(round(side * scale), 1) for side in sides)
            while halved.shape[1] >= 2 * width and halved.shape[0] >= 2 * height:
                halved = shrink(halved, halved.shape[1] // 2, halved.shape[0] // 2)
            level = shrink(halved, width, height)
            grow_x, grow_y = image.shape[1] / width, image.shape[0] / height
            growth = math.sqrt(grow_x * grow_y * stretch)
            found += [
                Spot(x * grow_x - 0.5, y * grow_y - 0.5, size * growth, heat)
                for x, y, size, heat in self._peaks(level)
            ]
        return _without_repeats(found)

    def _peaks(self, level: Image) -> Iterator[tuple[float, float, float, float]]:
        """The x, y, size and heat of each, tile by tile."""
        height, width = level.shape[:2]
        for top, left in product(range(0, height, _TILE), range(0, width, _TILE)):
            x0, y0 = max(left - _TILE_MARGIN, 0), max(top - _TILE_MARGIN, 0)
            tile = level[y0 : top + _TILE + _TILE_MARGIN, x0 : left + _TILE + _TILE_MARGIN]
            below, beside = (-side % FINDER_MULTIPLE for side in tile.shape[:2])
            tile = cv2.copyMakeBorder(
                tile, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=(OUTSIDE_GREY,) * 3
            )
            levels = cv2.LUT(np.vstack(cv2.split(tile)), _INPUT_OF_LEVEL)
            planes = self._network.run(levels.reshape(1, 3, *tile.shape[:2]))[0]
            logits = planes[HEAT]
            highest = cv2.dilate(logits, np.ones((3, 3), np.uint8))
            peaks = (logits == highest) & (logits > math.log(_LEAST_HEAT / (1 - _LEAST_HEAT)))
            for cell in np.flatnonzero(peaks).tolist():
                row, column = divmod(cell, logits.shape[1])
                logit, shift_x, shift_y, log_size = planes[:, row, column].tolist()
                x, y = x0 + column * FINDER_STRIDE, y0 + row * FINDER_STRIDE
                if left <= x < left + _TILE and top <= y < top + _TILE:
                    yield (
                        x + (0.5 + shift_x) * FINDER_STRIDE,
                        y + (0.5 + shift_y) * FINDER_STRIDE,
                        math.exp(log_size) * FINDER_DIE,
                        1 / (1 + math.exp(-logit)),
                    )
