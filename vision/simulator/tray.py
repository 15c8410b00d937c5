"""A felt tray under a fixed camera, drawn frame by frame."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.cube import Pose, View
from vision.simulator.motion import Box
from vision.simulator.optics import lamp_at
from vision.simulator.paint import blur, floats, hsv, mix, polygon_mask
from vision.simulator.shading import Lighting, Sprite, render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.styles import DieStyle
from vision.simulator.surfaces import felt, wood

_WIDTH, _HEIGHT, _RIM = 640, 480, 44


def _octagon(inset: float) -> Floats:
    cut = 70 - inset * 0.6
    left, top, right, bottom = inset, inset, _WIDTH - inset, _HEIGHT - inset
    xs = (left + cut, right - cut, right, right, right - cut, left + cut, left, left)
    ys = (top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut)
    return polygon_mask(_HEIGHT, _WIDTH, np.stack([xs, ys], 1))


def _empty_tray(rng: Generator) -> Floats:
    timber = wood(rng, _HEIGHT, _WIDTH, hsv(0.07, 0.6, 0.62))
    cloth = felt(rng, _HEIGHT, _WIDTH, hsv(0.4, 0.75, 0.45))
    cloth *= (0.4 + 0.6 * blur(_octagon(_RIM), 9))[..., None]
    walls = mix(mix(timber * 0.4, timber, _octagon(8)), timber * 0.65, _octagon(_RIM - 12))
    return mix(walls, cloth, _octagon(_RIM))


class Tray:
    die_size = 46.0
    floor: Box = (_RIM + 8, _RIM + 8, _WIDTH - _RIM - 8, _HEIGHT - _RIM - 8)

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._empty = _empty_tray(rng)
        self._view = View(np.eye(2, dtype=np.float32), floats(_WIDTH, _HEIGHT) / 2, 900)
        self._light = Lighting(0.55, (lamp_at(rng.uniform(0, 6), 0.5, 0.6, 0.08),))
        self._grain = rng.normal(0, 2, (_HEIGHT + 32, _WIDTH, 3)).astype(np.int8)
        self._sprites: dict[Pose, Sprite] = {}
        self._clean = cv2.convertScaleAbs(self._empty, alpha=255)

    def picture(self, poses: list[Pose]) -> Image:
        """Every frame has fresh sensor noise, even when nothing moves."""
        if poses != list(self._sprites):
            self._draw(poses)
        row = self._rng.integers(32)
        return cv2.add(self._clean, self._grain[row : row + _HEIGHT], dtype=cv2.CV_8U)

    def _draw(self, poses: list[Pose]) -> None:
        self._sprites = {
            pose: self._sprites.get(pose) or render_die(DieStyle(), pose, self._view, self._light)
            for pose in poses
        }
        scene = self._empty.copy()
        for pose in poses:
            cast_shadows(scene, pose, self._view, self._light)
        for pose in sorted(poses, key=lambda pose: pose.lift):
            paste(scene, self._sprites[pose])
        self._clean = cv2.GaussianBlur(cv2.convertScaleAbs(scene, alpha=255), (3, 3), 0.6)
