"""Whole pub tables, each with its own tray, dice, lamps and camera, for testing the reader."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.simulator.clutter import lay_prop, random_prop
from vision.simulator.cube import Pose, View
from vision.simulator.optics import light_unevenly, photograph, random_lighting
from vision.simulator.paint import any_heading, floats, log_uniform
from vision.simulator.placing import cocked, scatter, stacked_on
from vision.simulator.stills import Placed, draw_dice, one_of_a_set
from vision.simulator.styles import DieStyle, random_style
from vision.simulator.trays import random_tray, tray_outline
from vision.simulator.truth import Still, with_truth

_READABLE_CONTRAST = 2
_READABLE_STREAK = 0.4  # any brighter, and a lamp's reflection can wipe out a pip
_MOST_TILT = math.radians(20)


def is_readable(still: Still, accident: Lie | None = None) -> bool:
    """Whether a person could read every die, but for those that the accident spoils.

    It depends on the picture, never on the reader.
    """
    readable = [die.lie is Lie.FLAT and die.contrast > _READABLE_CONTRAST for die in still.dice]
    return readable.count(False) <= {None: 0, Lie.COCKED: 1, Lie.STACKED: 2}[accident]


class Pub:
    def __init__(
        self,
        rng: Generator,
        width: int = 640,
        height: int = 480,
        emblems: Mapping[int, Floats] | None = None,
    ) -> None:
        """With `emblems`, those faces of every die show them in place of pips."""
        self._rng = rng
        self.die_size = width * rng.uniform(0.05, 0.085)
        middle = floats(width, height) / 2
        half = middle * rng.uniform(0.72, 0.88, 2)
        self._outside = tray_outline(rng, height, width, middle, half, rng.normal(0, 0.04))
        self._empty = random_tray(rng, self._outside, self.die_size)
        for _ in range(rng.choice([0, 0, 1, 3])):
            place = rng.uniform(0, 1, 2) * (width, height)
            lay_prop(rng, self._empty, random_prop(rng, place, self.die_size))
        tilt, towards = max(rng.uniform(-1, 1), 0) * _MOST_TILT, any_heading(rng)
        squash = np.eye(2) - np.outer(towards, towards) * (1 - math.cos(tilt))
        distance = width * rng.uniform(1, 2.2)
        nadir = middle - towards * math.sin(tilt) * distance
        self._view = View(squash.astype(np.float32), nadir, distance, max_lean=0.6)
        self._light, self._style = random_lighting(rng), random_style(rng)
        if emblems:
            self._style = replace(self._style, emblems=emblems, small_print={})
        self._defocus = self.die_size * log_uniform(rng, 0.008, 0.04)

    def _in_tray(self, pose: Pose) -> bool:
        return bool(self._outside[int(pose.y), int(pose.x)] < -0.55 * pose.size)

    def _die(self, pose: Pose, lie: Lie) -> Placed:
        style = one_of_a_set(self._rng, replace(self._style, paint=DieStyle().paint))
        if streak := style.streak:
            style = replace(style, streak=replace(streak, power=streak.power * _READABLE_STREAK))
        return pose, lie, style

    def throw(self, count: int = 5, accident: Lie | None = None) -> Still:
        """With an accident, one of the dice is cocked or stacked."""
        rng, shape, poses = self._rng, self._outside.shape, list[Pose]()
        while len(poses) < count:
            poses = scatter(rng, (shape[0], shape[1]), lambda: self.die_size, count, self._in_tray)
        dice = [self._die(pose, Lie.FLAT) for pose in poses]
        if accident is Lie.COCKED:
            dice[-1] = self._die(cocked(rng, poses[-1]), accident)
        elif accident is Lie.STACKED:
            dice[-1] = self._die(stacked_on(rng, poses[0]), accident)
        return self._still(dice)

    def _still(self, dice: list[Placed]) -> Still:
        scene = self._empty.copy()
        drawn = draw_dice(scene, dice, self._view, self._light)
        return with_truth(self._photograph(scene), drawn, self._view, self._defocus)

    def empty_tray(self) -> Image:
        """Under its own shadows and exposure, as every picture is."""
        return self._photograph(self._empty)

    def _photograph(self, scene: Floats) -> Image:
        return photograph(self._rng, light_unevenly(self._rng, scene), self._defocus)
