"""Random still scenes with their truth: the only pictures that the reader learns from."""

import math
from dataclasses import replace

import cv2
from numpy.random import Generator

from vision.dice import Lie
from vision.pixels import Floats
from vision.simulator.clutter import add_wall, lay_prop, random_prop
from vision.simulator.cube import Pose, View
from vision.simulator.optics import light_unevenly, photograph, random_lighting, random_view
from vision.simulator.paint import any_heading, floats, log_uniform
from vision.simulator.placing import cocked, scatter, stacked_on
from vision.simulator.shading import Lighting, render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.styles import DieStyle, random_streak, random_style
from vision.simulator.surfaces import random_surface
from vision.simulator.trays import random_tray, tray_outline
from vision.simulator.truth import HOPELESS_BLUR, READABLE_BLUR, Drawn, Still, true_die

Placed = tuple[Pose, Lie, DieStyle]


def draw_dice(
    scene: Floats, dice: list[Placed], view: View, light: Lighting, shaded: bool = True
) -> list[Drawn]:
    """Paints them, and returns them farthest first. If `shaded`, a die shades the one below it."""
    dice = sorted(dice, key=lambda die: (die[0].lift, -math.dist((die[0].x, die[0].y), view.nadir)))
    drawn = [
        Drawn(pose, lie, style, render_die(style, pose, view, light)) for pose, lie, style in dice
    ]
    for upper_layer in (False, True):
        layer = [die for die in drawn if (bool(die.pose.lift) and shaded) == upper_layer]
        for die in layer:
            cast_shadows(scene, die.pose, view, light)
        for die in layer:
            paste(scene, die.sprite)
    return drawn


def one_of_a_set(rng: Generator, style: DieStyle) -> DieStyle:
    """Dice of a set match, but each mirrors the lamp in its own way."""
    return replace(style, streak=random_streak(rng)) if style.streak else style


def _place(rng: Generator, poses: list[Pose], shared: DieStyle, accidents: bool) -> list[Placed]:
    dice: list[Placed] = []
    matching = rng.random() < 0.35
    for pose in poses:
        style = one_of_a_set(rng, shared) if matching else random_style(rng)
        luck = rng.random() if accidents else 0.5
        dice.append(
            (cocked(rng, pose), Lie.COCKED, style) if luck < 0.08 else (pose, Lie.FLAT, style)
        )
        if luck > 0.975:
            upper = style if rng.random() < 0.8 else random_style(rng)
            dice.append((stacked_on(rng, pose), Lie.STACKED, upper))
    return dice


def random_floor(rng: Generator, height: int, width: int, size: float, bare: bool) -> Floats:
    if size < 12 or rng.random() < 0.15:
        whole = size < 12 or rng.random() < 0.2  # a whole tray is rather like one huge die
        half = rng.uniform(0.8, 1.2, 2) * width * (rng.uniform(0.1, 0.4) if whole else 1)
        middle = floats(width, height) / 2 + any_heading(rng) * half * (0.1 if whole else 0.9)
        outline = tray_outline(rng, height, width, middle, half, rng.uniform(0, math.pi))
        floor = random_tray(rng, outline, min(size, half[0] / 4))
    else:
        floor = random_surface(rng, height, width)
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            floor = add_wall(rng, floor, size)
    for _ in range(rng.choice([0, 0, 3, 6, 12] if bare else [0, 0, 1, 2, 4])):
        place = rng.uniform(0, 1, 2) * (width, height)
        lay_prop(rng, floor, random_prop(rng, place, min(size, 60)))
    return floor


def random_still(
    rng: Generator, height: int, width: int, size: float, count: int, accidents: bool = True
) -> Still:
    """Up to `count` dice about `size` pixels wide; with accidents, some cannot be read."""
    view, light = random_view(rng, height, width, size), random_lighting(rng)
    spread = 0.22 if rng.random() < 0.25 else 0.02

    def seldom_cut_off(pose: Pose) -> bool:
        x, y = floats(pose.x, pose.y) + view.lean(pose) * pose.size
        return bool(min(x, y, width - x, height - y) > 0.55 * size or rng.random() < 0.2)

    poses = scatter(
        rng, (height, width), lambda: size * math.exp(rng.normal(0, spread)), count, seldom_cut_off
    )
    dice = _place(rng, poses, random_style(rng), accidents)
    scene = random_floor(rng, height, width, size, bare=not dice)
    if dice and rng.random() < 0.15:  # a floor of much the same colour as the dice
        scene *= dice[0][2].body * rng.uniform(0.7, 1.1) / (floats(*cv2.mean(scene)[:3]) + 0.02)
    drawn = draw_dice(scene, dice, view, light)
    sprites = [die.sprite for die in drawn]
    if accidents and poses and rng.random() < 0.15:
        place = floats(poses[0].x, poses[0].y) + any_heading(rng) * size * rng.uniform(0.5, 1.6)
        sprites.append(random_prop(rng, place, size, covering=True))
        lay_prop(rng, scene, sprites[-1])
    defocus = size * log_uniform(rng, 0.008, READABLE_BLUR)
    if accidents and rng.random() < 0.025:
        defocus = size * rng.uniform(HOPELESS_BLUR, 0.17)
    image = photograph(rng, light_unevenly(rng, scene), defocus)
    truth = [true_die(die, image, view, sprites[n + 1 :], defocus) for n, die in enumerate(drawn)]
    return Still(image, truth)
