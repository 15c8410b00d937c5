"""The second half of reading: close looks at each spot, turned and zoomed differently."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Floats, Image
from vision.reader.finder import Spot, load_network
from vision.reader.inputs import FACES, IS_DIE, LEAN, LIES, PLACE, crop_die, face_input


class View(NamedTuple):
    zoom: float = 1
    flip_x: int = 1
    flip_y: int = 1
    swapped: bool = False

    def crop(self, image: Image, spot: Spot) -> Image:
        crop = crop_die(image, spot.x, spot.y, spot.size * self.zoom)[
            :: self.flip_y, :: self.flip_x
        ]
        return crop.swapaxes(0, 1) if self.swapped else crop

    def upright(self, lean: Floats) -> Floats:
        return (lean[::-1] if self.swapped else lean) * (self.flip_x, self.flip_y)


def _mean_chances(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Floats = (powers / powers.sum(-1, keepdims=True)).mean(0)
    return chances


@dataclass(frozen=True, eq=False)
class Sighting:
    """What the looks at one spot say, on average."""

    spot: Spot
    looks: Floats

    @cached_property
    def evidence(self) -> float:
        """Log odds that it is a die, from both networks."""
        heat = min(self.spot.heat, 0.99)
        return float(self.looks[:, IS_DIE].mean()) + math.log(heat / (1 - heat))

    @cached_property
    def faces(self) -> Floats:
        return _mean_chances(self.looks[:, FACES])

    @cached_property
    def lies(self) -> Floats:
        return _mean_chances(self.looks[:, LIES])

    @property
    def lean(self) -> Floats:
        lean: Floats = self.looks[:, LEAN].mean(0)
        return lean


def _run(network: cv2.dnn.Net, crops: list[Image]) -> Floats:
    network.setInput(np.ascontiguousarray(face_input(np.stack(crops))))
    return network.forward()


class Looker:
    def __init__(self, weights: Path) -> None:
        self._faces = load_network(weights / "faces.onnx")
        self._stacks = load_network(weights / "stacks.onnx")

    def glance(self, image: Image, spots: Sequence[Spot]) -> list[Sighting]:
        """A first look, which also measures each spot more exactly."""
        sightings = []
        looks = _run(self._faces, [View().crop(image, spot) for spot in spots]) if spots else ()
        for spot, look in zip(spots, looks, strict=True):
            right, down, growth = np.clip(look[PLACE], -0.4, 0.4).tolist()
            x, y = spot.x + right * spot.size, spot.y + down * spot.size
            sightings.append(
                Sighting(Spot(x, y, spot.size * math.exp(growth), spot.heat), look[None])
            )
        return sightings

    def look_again(
        self, image: Image, sightings: Sequence[Sighting], views: Sequence[View]
    ) -> list[Sighting]:
        if not sightings:
            return []
        crops = [view.crop(image, seen.spot) for seen in sightings for view in views]
        looks = _run(self._faces, crops).reshape(len(sightings), len(views), -1)
        for own in looks:
            for look, view in zip(own, views, strict=True):
                look[LEAN] = view.upright(look[LEAN])
        return [
            replace(seen, looks=np.vstack([seen.looks, own]))
            for seen, own in zip(sightings, looks, strict=True)
        ]

    def odds_of_stacking(
        self, image: Image, spots: Sequence[Spot], views: Sequence[View]
    ) -> list[float]:
        if not spots:
            return []
        odds = _run(self._stacks, [view.crop(image, spot) for spot in spots for view in views])
        return [float(own.mean()) for own in odds.reshape(len(spots), -1)]
