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
_NOTHING = np.zeros(1, np.float32)
_PORTRAIT_PIXELS, _PORTRAIT_DICE = 96, 1.5


class View(NamedTuple):
    zoom: float = 1
    flip_x: int = 1
    flip_y: int = 1
    swapped: bool = False

    def turned(self, crop: Floats) -> Floats:
        """The last two axes are rows and columns."""
        crop = crop[..., :: self.flip_y, :: self.flip_x]
        return crop.swapaxes(-1, -2) if self.swapped else crop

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
    colour: Floats
    """Of its body."""
    small_outputs: Floats
    """What the small network said by itself."""

    @cached_property
    def evidence(self) -> float:
        """Log odds that it is a die, from the finder, the looks, and how clear a face it has."""
        heat = min(self.spot.heat, 0.99)
        found = _TRUST_IN_HEAT * math.log(heat / (1 - heat))
        return float(self.outputs[IS_DIE]) + found + math.log(self.faces.max())

    @cached_property
    def faces(self) -> Floats:
        return _softmax(self.outputs[FACES])

    @property
    def agreement(self) -> float:
        """The chance that the small network alone gives to the likeliest face."""
        return float(_softmax(self.small_outputs[FACES])[self.faces.argmax()])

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


def _updated(mark: Mark, mean: Floats, looks: int, large: bool, colour: Floats) -> Mark:
    """With the mean of more looks, which also measure its place more exactly."""
    weight = looks * (_LARGE_LOOK_WEIGHT if large else 1)
    spot, total = mark.spot, mark.weight + weight
    right, down, growth = (min(max(shift, -0.4), 0.4) for shift in mean[PLACE].tolist())
    x, y = spot.x + right * spot.size, spot.y + down * spot.size
    outputs = (mark.outputs * mark.weight + mean * weight) / total
    spot = Spot(x, y, spot.size * math.exp(growth), spot.heat)
    return Mark(spot, outputs, total, colour, mark.small_outputs if large else outputs)


def _body_colours(planes: Floats) -> Floats:
    """For each crop, the median over the middle of the face."""
    side = planes.shape[-1]
    middle = slice(round(side * 0.3), round(side * 0.7), 2)
    samples = np.sort(planes[:, :, middle, middle].reshape(len(planes), 3, -1))
    return samples[..., samples.shape[-1] // 2]


class Looker:
    def __init__(self, weights: Path) -> None:
        self._small, self._large, self._ink = (
            Network(weights / f"{name}.onnx") for name in ("small-faces", "large-faces", "ink")
        )

    def glance(self, image: Image, spots: Sequence[Spot]) -> list[Mark]:
        unseen = [Mark(spot, _NOTHING, 0, _NOTHING, _NOTHING) for spot in spots]
        return self.look(image, unseen, VIEWS[:1], large=False)

    def look(
        self, image: Image, marks: Sequence[Mark], views: Sequence[View], large: bool
    ) -> list[Mark]:
        network, pixels = (
            (self._large, LARGE_CROP_PIXELS) if large else (self._small, SMALL_CROP_PIXELS)
        )
        means = np.zeros((len(marks), FACE_OUTPUTS), np.float32)
        colours = np.zeros((len(marks), 3), np.float32)
        for view, start in product(views, range(0, len(marks), _BATCH)):
            crops = [
                crop_die(image, spot.x, spot.y, spot.size * view.zoom, pixels)
                for spot in (mark.spot for mark in marks[start : start + _BATCH])
            ]
            planes = as_planes(crops)
            colours[start : start + _BATCH] = _body_colours(planes)
            looks = network.run(view.turned(face_input(planes)))
            means[start : start + _BATCH] += view.upright(looks) / len(views)
        return [
            _updated(mark, means[n], len(views), large, colours[n]) for n, mark in enumerate(marks)
        ]

    def emblem(self, image: Image, spot: Spot) -> Emblem:
        crop = crop_square(image, spot.x, spot.y, spot.size * INK_DICE, INK_PIXELS)
        views = VIEWS[:4]
        (planes,) = face_input(as_planes([crop]))
        logits = self._ink.run(np.array([view.turned(planes) for view in views]))
        mean = np.mean([v.turned_back(own[0]) for v, own in zip(views, logits, strict=True)], 0)
        ink = (255 / (1 + np.exp(-np.clip(mean, -20, 20)))).astype(np.uint8)
        portrait = crop_square(image, spot.x, spot.y, spot.size * _PORTRAIT_DICE, _PORTRAIT_PIXELS)
        return Emblem(cv2.imencode(".png", portrait)[1].tobytes(), ink.tobytes())
