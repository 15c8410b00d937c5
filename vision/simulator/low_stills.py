"""Random still scenes from a low camera, which sees as much of the dice's sides as their tops."""

import math
from dataclasses import replace

import cv2
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.clutter import lay_prop, random_prop
from vision.simulator.cube import View
from vision.simulator.optics import lamp_at, light_unevenly, photograph, random_lighting
from vision.simulator.paint import blur, floats, log_uniform
from vision.simulator.placing import scatter
from vision.simulator.shading import Lighting, render_die
from vision.simulator.stage import paste
from vision.simulator.stills import Placed, draw_dice, partly_over, random_floor, styled_dice
from vision.simulator.styles import random_style
from vision.simulator.surfaces import random_surface
from vision.simulator.truth import READABLE_BLUR, Still, with_truth

_MOST_FLOOR = 1.6  # picture heights; drawing more of it is slow, and a finer grain shows nothing


def _lighting(rng: Generator) -> Lighting:
    """Often with a screen or a window behind the camera, so the sides can outshine the top."""
    light = random_lighting(rng)
    if rng.random() < 0.5:
        return light
    front = lamp_at(rng.normal(math.pi / 2, 0.8), rng.uniform(0.9, 1.35), rng.uniform(0.2, 1), 0.25)
    return replace(light, lamps=(*light.lamps[:1], front))


def _table(rng: Generator, height: int, width: int, size: float, squash: float) -> Floats:
    """Perhaps with the room beyond its far edge, things standing on it, or out of focus."""
    floor = random_floor(rng, int(height * min(1 / squash, _MOST_FLOOR)), width, size, False)
    scene: Floats = cv2.resize(floor, (width, height), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.25:
        edge = int(height * rng.uniform(0.15, 0.5))
        scene[:edge] = blur(random_surface(rng, edge, width), log_uniform(rng, 0.5, 6))
    for _ in range(rng.choice([0, 0, 1, 3])):
        lay_prop(rng, scene, random_prop(rng, rng.uniform(0, 1, 2) * (width, height), size))
    return blur(scene, size * rng.uniform(0.02, 0.15)) if rng.random() < 0.2 else scene


def _mirror(scene: Floats, dice: list[Placed], view: View, light: Lighting, gloss: float) -> None:
    """A polished table shows another die under each."""
    for pose, _, style in sorted(dice, key=lambda die: die[0].y):
        rotation = pose.rotation * floats(1, 1, -1)[:, None]
        below = replace(pose, rotation=rotation, lift=pose.lift - 2 * pose.height)
        sprite = render_die(style, below, view, light)
        paste(scene, replace(sprite, colour=sprite.colour * gloss, cover=sprite.cover * gloss))


def low_still(
    rng: Generator, height: int, width: int, size: float, count: int, elevation: float
) -> Still:
    """Up to `count` dice about `size` pixels wide, from `elevation` radians above the table."""
    view, light, squash = View.from_low(elevation), _lighting(rng), math.sin(elevation)
    headroom = size * 0.9  # a die rises above the place where it stands
    depth = int((height - headroom) / squash)
    poses = scatter(rng, (depth, width), lambda: size * math.exp(rng.normal(0, 0.05)), count)
    dice = [
        (replace(pose, y=pose.y * squash + headroom), lie, style)
        for pose, lie, style in styled_dice(rng, poses, random_style(rng), accidents=True)
    ]
    if rng.random() < 0.25:  # at a glancing angle, the tops mirror the room
        dice = [(*die[:2], replace(die[2], sheen=rng.uniform(0.05, 0.45))) for die in dice]
    scene = _table(rng, height, width, size, squash)
    if rng.random() < 0.15:
        _mirror(scene, dice, view, light, rng.uniform(0.1, 0.55))
    drawn = draw_dice(scene, dice, view, light)
    props = [partly_over(rng, die, view, size) for die in drawn if rng.random() < 0.02]
    for prop in props:
        lay_prop(rng, scene, prop)
    defocus = size * log_uniform(rng, 0.004, READABLE_BLUR * 0.65)
    image = photograph(rng, light_unevenly(rng, scene), defocus)
    return with_truth(image, drawn, view, defocus, props)
