"""Sets of dice in which many are stacked and many only touch, to learn the difference from."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.dice import Lie
from vision.simulator.cube import Pose
from vision.simulator.optics import light_unevenly, photograph, random_lighting, random_view
from vision.simulator.paint import floats, log_uniform, overlap
from vision.simulator.placing import cocked, scatter, stacked_on
from vision.simulator.shading import Sprite
from vision.simulator.stills import Placed, draw_dice, random_floor
from vision.simulator.styles import random_style
from vision.simulator.truth import Still, true_die

_PIXELS = 208
_PLAIN_TO_SEE = 0.1  # the share of the lower die that must show


def _peeping(lower: Sprite, upper: Sprite) -> float:
    seen = lower.cover.copy()
    on_lower, on_upper = overlap(seen, upper.cover, upper.left - lower.left, upper.top - lower.top)
    seen[on_lower] *= upper.cover[on_upper] < 0.5
    return float(seen.sum() / lower.cover.sum())


def stacks_and_huddles(rng: Generator) -> Still:
    size, style = rng.uniform(26, 40), random_style(rng)
    view = replace(random_view(rng, _PIXELS, _PIXELS, size), max_lean=rng.uniform(0.1, 0.6))

    def well_inside(pose: Pose) -> bool:
        place = floats(pose.x, pose.y) + view.lean(pose) * size * 1.5
        return bool(np.abs(place - _PIXELS / 2).max() < _PIXELS / 2 - size * 0.9)

    dice: list[Placed] = []
    under: dict[Pose, Pose] = {}
    for pose in scatter(
        rng, (_PIXELS, _PIXELS), lambda: size, int(rng.integers(4, 8)), well_inside
    ):
        luck = rng.random()
        dice.append(
            (cocked(rng, pose), Lie.COCKED, style) if luck < 0.04 else (pose, Lie.FLAT, style)
        )
        if luck > 0.55:
            dice.append((stacked_on(rng, pose), Lie.STACKED, style))
            under[dice[-1][0]] = pose
    scene = random_floor(rng, _PIXELS, _PIXELS, size, bare=False)
    drawn = draw_dice(scene, dice, view, random_lighting(rng))
    defocus = size * log_uniform(rng, 0.008, 0.035)
    image = photograph(rng, light_unevenly(rng, scene), defocus)
    sprites, truth = {die.pose: die.sprite for die in drawn}, []
    for n, die in enumerate(drawn):
        truth.append(true_die(die, image, view, list(sprites.values())[n + 1 :], defocus))
        hidden = (
            die.pose in under and _peeping(sprites[under[die.pose]], die.sprite) < _PLAIN_TO_SEE
        )
        if hidden or die.pose in under.values():
            truth.pop()
    return Still(image, truth)
