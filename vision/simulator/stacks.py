"""Sets of dice in which many are stacked and many only touch, to learn the difference from."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.dice import Lie
from vision.pixels import Floats
from vision.simulator.cube import Pose
from vision.simulator.optics import light_unevenly, photograph, random_lighting, random_view
from vision.simulator.paint import floats, log_uniform, overlap
from vision.simulator.placing import cocked, scatter, stacked_on
from vision.simulator.shading import Sprite
from vision.simulator.stills import Placed, draw_dice, random_floor
from vision.simulator.styles import DieStyle, random_style
from vision.simulator.truth import Still, true_die

_PIXELS = 208
_PLAIN_TO_SEE = 0.12  # the share of the lower die's top face that must show


def _peeping(lower: Sprite, upper: Sprite) -> float:
    assert lower.pips is not None
    face = np.abs(lower.pips) > 0.01
    seen = face.astype(np.float32)
    on_lower, on_upper = overlap(seen, upper.cover, upper.left - lower.left, upper.top - lower.top)
    seen[on_lower] *= upper.cover[on_upper] < 0.5
    return float(seen.sum() / face.sum())


def _clear_pair(rng: Generator, size: float) -> tuple[DieStyle, Floats]:
    """Dice, and a floor on which their outline shows. Without that, nobody could see a stack."""
    while True:
        floor = random_floor(rng, _PIXELS, _PIXELS, size, bare=False)
        for style in (random_style(rng) for _ in range(8)):
            gap = np.linalg.norm(floor[::8, ::8] - style.body * 0.85, axis=-1)
            if np.percentile(gap, 15) > rng.uniform(0.25, 0.6):
                plain = replace(style, veins=None, streak=None, clarity=0, rim=0)
                return plain if rng.random() < 0.7 else style, floor


def stacks_and_huddles(rng: Generator) -> Still:
    size = rng.uniform(26, 36)
    style, scene = _clear_pair(rng, size)
    view = replace(random_view(rng, _PIXELS, _PIXELS, size), max_lean=rng.uniform(0.05, 0.45))

    def well_inside(pose: Pose) -> bool:
        place = floats(pose.x, pose.y) + view.lean(pose) * size * 1.5
        return bool(np.abs(place - _PIXELS / 2).max() < _PIXELS / 2 - size * 0.9)

    dice: list[Placed] = []
    under: dict[Pose, Pose] = {}
    for pose in scatter(
        rng, (_PIXELS, _PIXELS), lambda: size, int(rng.integers(3, 7)), well_inside
    ):
        luck = rng.random()
        dice.append(
            (cocked(rng, pose), Lie.COCKED, style) if luck < 0.04 else (pose, Lie.FLAT, style)
        )
        if luck > 0.45:
            dice.append((stacked_on(rng, pose), Lie.STACKED, style))
            under[dice[-1][0]] = pose
    drawn = draw_dice(scene, dice, view, random_lighting(rng), shaded=rng.random() < 0.35)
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
