"""The second half of reading: close looks at each spot, turned and zoomed differently."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Emblem
from vision.pixels import Floats, Image
from vision.reader.finder import Spot
from vision.reader.inputs import (
    FACE_OUTPUTS,
    FACES,
    INK_DICE,
    INK_PIXELS,
    IS_DIE,
    IS_STACKED,
    LARGE_CROP_PIXELS,
    LEAN,
    LIES,
    LOG_LEAN_ERROR,
    PLACE,
    SMALL_CROP_PIXELS,
    crop_die,
    crop_square,
    face_input,
)
from vision.reader.network import Network, as_planes

_BATCH = 12  # crops; more would take more memory and no less time
_LARGE_LOOK_WEIGHT = 3  # in looks by the small network
_TRUST_IN_HEAT = 0.7  # the finder sees a die less than half as large as a look does
_PORTRAIT_PIXELS, _PORTRAIT_DICE = 96, 1.5


class View(NamedTuple):
    zoom: float = 1
    flip_x: int = 1
    flip_y: int = 1
    swapped: bool = False

    def turned(self, crop: Image) -> Image:
        crop = crop[:: self.flip_y, :: self.flip_x]
        return crop.swapaxes(0, 1) if self.swapped else crop

    def turned_back(self, crop: Image) -> Image:
        return (crop.swapaxes(0, 1) if self.swapped else crop)[:: self.flip_y, :: self.flip_x]

    def upright(self, looks: Floats) -> Floats:
        """Outputs for crops in this view, as they would be for plain ones."""
        place = looks[:, PLACE]
        for vectors in (looks[:, LEAN], place[:, :2]):
            vectors[:] = vectors[:, :: -1 if self.swapped else 1] * (self.flip_x, self.flip_y)
        place[:, :2] *= self.zoom
        place[:, 2] += math.log(self.zoom)
        return looks


VIEWS = (
    View(),
    View(1.02, -1, -1, swapped=True),
    View(0.94, -1, 1),
    View(1.06, 1, -1, swapped=True),
    View(0.97, -1, -1),
    View(1, 1, 1, swapped=True),
)


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max())
    chances: Floats = powers / powers.sum()
    return chances


@dataclass(frozen=True, eq=False)
class Mark:
    """Something that may be a die, and what the looks at it say on average."""

    spot: Spot
    outputs: Floats
    weight: float
    """How many looks by the small network that average is worth."""

    @cached_property
    def evidence(self) -> float:
        """Log odds that it is a die, from the finder and the looks."""
        heat = min(self.spot.heat, 0.99)
        return float(self.outputs[IS_DIE]) + _TRUST_IN_HEAT * math.log(heat / (1 - heat))

    @cached_property
    def faces(self) -> Floats:
        return _softmax(self.outputs[FACES])

    @cached_property
    def lies(self) -> Floats:
        return _softmax(self.outputs[LIES])

    @property
    def stacking(self) -> float:
        """Log odds that another die peeps out from under it."""
        return float(self.outputs[IS_STACKED])

    @property
    def lean(self) -> Floats:
        return self.outputs[LEAN]

    @property
    def lean_error(self) -> float:
        return math.exp(self.outputs[LOG_LEAN_ERROR])


def _updated(mark: Mark, mean: Floats, weight: float) -> Mark:
    """With the mean of more looks, which also measure its place more exactly."""
    spot, total = mark.spot, mark.weight + weight
    right, down, growth = (min(max(shift, -0.4), 0.4) for shift in mean[PLACE].tolist())
    x, y = spot.x + right * spot.size, spot.y + down * spot.size
    outputs = (mark.outputs * mark.weight + mean * weight) / total
    return Mark(Spot(x, y, spot.size * math.exp(growth), spot.heat), outputs, total)


class Looker:
    def __init__(self, weights: Path) -> None:
        self._small, self._large, self._ink = (
            Network(weights / f"{name}.onnx") for name in ("small-faces", "large-faces", "ink")
        )

    def glance(self, image: Image, spots: Sequence[Spot]) -> list[Mark]:
        unseen = [Mark(spot, np.zeros(1, np.float32), 0) for spot in spots]
        return self.look(image, unseen, VIEWS[:1], large=False)

    def look(
        self, image: Image, marks: Sequence[Mark], views: Sequence[View], large: bool
    ) -> list[Mark]:
        network, pixels = (
            (self._large, LARGE_CROP_PIXELS) if large else (self._small, SMALL_CROP_PIXELS)
        )
        means = np.zeros((len(marks), FACE_OUTPUTS), np.float32)
        for view, start in product(views, range(0, len(marks), _BATCH)):
            crops = [
                view.turned(crop_die(image, spot.x, spot.y, spot.size * view.zoom, pixels))
                for spot in (mark.spot for mark in marks[start : start + _BATCH])
            ]
            looks = network.run(face_input(as_planes(crops)))
            means[start : start + _BATCH] += view.upright(looks) / len(views)
        weight = len(views) * (_LARGE_LOOK_WEIGHT if large else 1)
        return [_updated(mark, mean, weight) for mark, mean in zip(marks, means, strict=True)]

    def emblem(self, image: Image, spot: Spot) -> Emblem:
        crop = crop_square(image, spot.x, spot.y, spot.size * INK_DICE, INK_PIXELS)
        views = VIEWS[:4]
        logits = self._ink.run(face_input(as_planes([view.turned(crop) for view in views])))
        mean = np.mean([v.turned_back(own[0]) for v, own in zip(views, logits, strict=True)], 0)
        ink = (255 / (1 + np.exp(-np.clip(mean, -20, 20)))).astype(np.uint8)
        portrait = crop_square(image, spot.x, spot.y, spot.size * _PORTRAIT_DICE, _PORTRAIT_PIXELS)
        return Emblem(cv2.imencode(".png", portrait)[1].tobytes(), ink.tobytes())
