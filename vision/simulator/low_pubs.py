"""Pub tables through a low camera, in true perspective, which no training scene has."""

import math
from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.cube import Pose, View
from vision.simulator.paint import floats
from vision.simulator.pubs import Pub
from vision.simulator.shading import render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.stills import Placed
from vision.simulator.truth import Drawn, Still, with_truth


class LowPub(Pub):
    """The tray has no walls to hide dice behind. It lies where a `Pub`'s picture would show it."""

    def __init__(
        self,
        rng: Generator,
        degrees: float,
        width: int = 640,
        height: int = 480,
        emblems: Mapping[int, Floats] | None = None,
    ) -> None:
        """The camera is `degrees` above the table, as seen from the middle of the tray."""
        super().__init__(rng, width, height, emblems)
        self._elevation = math.radians(degrees)
        sin, cos = math.sin(self._elevation), math.cos(self._elevation)
        distance, x, y = width * rng.uniform(1.3, 2.2), width / 2, height / 2
        about_middle = np.array([[1, 0, 0, -x], [0, 1, 0, -y], [0, 0, 1, 0], [0, 0, 0, 1]])
        to_lens = np.array([[1, 0, 0, 0], [0, sin, -cos, 0], [0, -cos, -sin, distance]])
        lens = np.array([[distance, 0, x], [0, distance, y], [0, 0, 1]])
        self._camera = lens @ to_lens @ about_middle

    def _seen(self, pose: Pose) -> tuple[Pose, View]:
        """Where a die is in the picture, and the distant camera that would see it the same."""
        *place, depth = self._camera @ (pose.x, pose.y, 0, 1)
        x, y = np.array(place) / depth
        slopes = (self._camera[:2, :3] - np.outer((x, y), self._camera[2, :3])) / depth
        scale, far = slopes[0, 0], View.from_low(self._elevation)
        squash, lean = (slopes[:, :2] / scale).astype(np.float32), slopes[:, 2] / scale
        view = replace(far, squash=squash, nadir=floats(*((x, y) - lean * far.distance)))
        return replace(pose, x=x, y=y, size=pose.size * scale), view

    def _floor(self) -> Floats:
        onto_picture, size = self._camera[:, [0, 1, 3]], self._empty.shape[1::-1]
        beyond = cv2.mean(self._empty[0])[0]
        return cv2.warpPerspective(self._empty, onto_picture, size, borderValue=(beyond,) * 3)

    def _still(self, dice: list[Placed]) -> Still:
        scene, seen = self._floor(), []
        for on_floor, lie, style in sorted(dice, key=lambda die: (die[0].lift, die[0].y)):
            pose, view = self._seen(on_floor)
            cast_shadows(scene, pose, view, self._light)
            seen.append((Drawn(pose, lie, style, render_die(style, pose, view, self._light)), view))
        for die, _ in seen:
            paste(scene, die.sprite)
        image, sprites = self._photograph(scene), [die.sprite for die, _ in seen]
        stills = [
            with_truth(image, [die], view, self._defocus, sprites[n + 1 :])
            for n, (die, view) in enumerate(seen)
        ]
        ink = np.max([still.ink for still in stills], axis=0)
        return Still(image, [still.dice[0] for still in stills], ink, self._elevation)

    def empty_tray(self) -> Image:
        return self._photograph(self._floor())
