"""Random still scenes with their truth: the only pictures that the reader learns from."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice import Lie
from vision.pixels import Floats
from vision.simulator.clutter import add_specks, add_wall, lay_prop, random_prop
from vision.simulator.cube import Pose, View
from vision.simulator.optics import (
    light_unevenly,
    photograph,
    random_lighting,
    random_view,
    smeared,
)
from vision.simulator.paint import any_heading, floats, log_uniform, mix
from vision.simulator.placing import cocked, scatter, stacked_on
from vision.simulator.shading import Lighting, Sprite, render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.styles import DieStyle, random_streak, random_style, with_emblems
from vision.simulator.surfaces import random_surface
from vision.simulator.trays import random_tray, tray_outline
from vision.simulator.truth import HOPELESS_BLUR, READABLE_BLUR, Drawn, Still, with_truth

Placed = tuple[Pose, Lie, DieStyle]


_SMEAR_AS_BLUR = 0.29  # an even smear is about as bad as a lens blur of this share of its length


def _moving(rng: Generator, die: Drawn) -> Drawn:
    """Sliding, or spinning where it is."""
    size, sprite = die.pose.size, die.sprite
    slide, spin = rng.uniform(0, 0.9), rng.uniform(0, 0.5)
    if rng.random() < 0.4:
        slide, spin = rng.uniform(0, 0.2), rng.uniform(0.9, 2.5)
    margin = int(size * 0.6)
    colour, cover, top_face, ink = (
        cv2.copyMakeBorder(np.asarray(plane), margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        for plane in (sprite.colour, sprite.cover, sprite.top_face, sprite.ink)
    )
    seen = smeared(np.dstack([colour, cover]), any_heading(rng) * slide * size, spin)
    left, top = sprite.left - margin, sprite.top - margin
    sprite = Sprite(left, top, seen[..., :3], seen[..., 3], top_face, ink)
    return replace(die, sprite=sprite, smear=_SMEAR_AS_BLUR * math.hypot(slide, spin * 0.4))


def partly_over(rng: Generator, die: Drawn, view: View, size: float) -> Sprite:
    """A finger, a coin or a card, with its edge somewhere across the die."""
    top = view.project(die.pose, floats(0, 0, 1)[None])[0]
    prop = random_prop(rng, top, size, covering=True)
    edges = np.argwhere(np.diff(prop.cover > prop.cover.max() / 2, axis=0))
    row, column = edges[rng.integers(len(edges))]
    left, above = top - (column, row) + rng.normal(0, 0.2 * size, 2)
    return replace(prop, left=int(left), top=int(above))


def _rendered(dice: list[Placed], view: View, light: Lighting) -> list[Drawn]:
    dice = sorted(dice, key=lambda die: (die[0].lift, -math.dist((die[0].x, die[0].y), view.nadir)))
    return [
        Drawn(pose, lie, style, render_die(style, pose, view, light)) for pose, lie, style in dice
    ]


def draw_dice(scene: Floats, dice: list[Placed], view: View, light: Lighting) -> list[Drawn]:
    """Paints them, and returns them farthest first."""
    drawn = _rendered(dice, view, light)
    _paint(scene, drawn, view, light, shaded=True)
    return drawn


def _paint(scene: Floats, drawn: list[Drawn], view: View, light: Lighting, shaded: bool) -> None:
    """If `shaded`, a die shades the one below it."""
    for upper_layer in (False, True):
        layer = [die for die in drawn if (bool(die.pose.lift) and shaded) == upper_layer]
        for die in layer:
            cast_shadows(scene, die.pose, view, light)
        for die in layer:
            paste(scene, die.sprite)


def one_of_a_set(rng: Generator, style: DieStyle) -> DieStyle:
    """Dice of a set match, but each mirrors the lamp in its own way."""
    return replace(style, streak=random_streak(rng)) if style.streak else style


def styled_dice(
    rng: Generator, poses: list[Pose], shared: DieStyle, accidents: bool
) -> list[Placed]:
    """Gives each die its looks; with accidents, some are also cocked or have another on top."""
    dice: list[Placed] = []
    matching = rng.random() < 0.4
    emblem_share = rng.choice([0, 0.2, 0.8], p=[0.55, 0.33, 0.12]) if accidents else 0
    stack_share = rng.choice([0.01, 0.3], p=[0.75, 0.25])
    for pose in poses:
        style = one_of_a_set(rng, shared) if matching else random_style(rng)
        if rng.random() < emblem_share:
            faces = list(range(1, 7)) if rng.random() < 0.35 else [pose.face]
            style = with_emblems(rng, style, faces)
        elif rng.random() < emblem_share:  # a logo on a side says nothing about the top
            style = with_emblems(rng, style, [2 if pose.face in (1, 6) else 1])
        luck = rng.random() if accidents else 0.5
        dice.append(
            (cocked(rng, pose), Lie.COCKED, style) if luck < 0.09 else (pose, Lie.FLAT, style)
        )
        if luck > 1 - stack_share:
            upper = style if rng.random() < 0.85 else random_style(rng)
            dice.append((stacked_on(rng, pose), Lie.STACKED, upper))
    return dice


def random_floor(rng: Generator, height: int, width: int, size: float, cluttered: bool) -> Floats:
    if size < 12 or rng.random() < 0.15:
        whole = size < 12 or rng.random() < 0.2  # a whole tray is rather like one huge die
        half = rng.uniform(0.8, 1.2, 2) * width * (rng.uniform(0.1, 0.4) if whole else 1)
        middle = floats(width, height) / 2 + any_heading(rng) * half * (0.1 if whole else 0.9)
        outline = tray_outline(rng, height, width, middle, half, rng.uniform(0, math.pi))
        floor = random_tray(rng, outline, min(size, half[0] / 4))
    else:
        floor = random_surface(rng, height, width)
        if rng.random() < 0.2:  # a mat, a drain or a bowl's bottom, a few dice wide
            half = np.full(2, min(size * rng.uniform(1, 3), width))
            outline = tray_outline(rng, height, width, floats(width, height) / 2, half, 0.3)
            floor = mix(floor, random_surface(rng, height, width), np.clip(outline, 0, 1))
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            floor = add_wall(rng, floor, size)
    if rng.random() < 0.25:
        add_specks(rng, floor, size)
    for _ in range(rng.choice([0, 0, 3, 6, 12] if cluttered else [0, 0, 1, 2, 4])):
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
        return bool(min(x, y, width - x, height - y) > 0.55 * size or rng.random() < 0.4)

    poses = scatter(
        rng, (height, width), lambda: size * math.exp(rng.normal(0, spread)), count, seldom_cut_off
    )
    dice = styled_dice(rng, poses, random_style(rng), accidents)
    scene = random_floor(rng, height, width, size, cluttered=len(dice) < 4)
    if dice and rng.random() < 0.15:  # a floor of much the same colour as the dice
        scene *= dice[0][2].body * rng.uniform(0.7, 1.1) / (floats(*cv2.mean(scene)[:3]) + 0.02)
    drawn, props = _rendered(dice, view, light), []
    if accidents and size < 80 and rng.random() < 0.07:
        drawn = [_moving(rng, die) if rng.random() < 0.6 else die for die in drawn]
    if rng.random() < 0.16:  # lit from all round or from below, so that nothing casts a shadow
        scene[:] = (scene - scene.mean()) * rng.uniform(1, 2.5) + scene.mean() * rng.uniform(1, 1.8)
        np.clip(scene, 0, 1.2, out=scene)
        for die in drawn:
            paste(scene, die.sprite)
    else:
        _paint(scene, drawn, view, light, shaded=rng.random() < 0.6)
    for _ in range(rng.choice([0, 1, 2], p=[0.62, 0.28, 0.1]) if accidents and drawn else 0):
        props.append(partly_over(rng, drawn[rng.integers(len(drawn))], view, size))
        lay_prop(rng, scene, props[-1])
    defocus = size * log_uniform(rng, 0.006, READABLE_BLUR * 1.1)
    if accidents and rng.random() < 0.02:
        defocus = size * rng.uniform(HOPELESS_BLUR, 0.15)
    if accidents and rng.random() < 0.06:  # the camera shook
        shake = log_uniform(rng, 0.05, 0.6)
        scene = smeared(scene, any_heading(rng) * shake * size)
        drawn = [replace(die, smear=max(die.smear, shake * _SMEAR_AS_BLUR)) for die in drawn]
    image = photograph(rng, light_unevenly(rng, scene), defocus)
    return with_truth(image, drawn, view, defocus, props)
