"""Random still scenes with their truth: the only pictures that the reader learns from."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.simulator.clutter import add_wall, lay_prop, random_prop
from vision.simulator.cube import Pose, View, lying_flat, turn
from vision.simulator.optics import light_unevenly, photograph, random_lighting, random_view
from vision.simulator.paint import any_heading, floats, log_uniform, overlap, polygon_mask
from vision.simulator.shading import Sprite, render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.styles import random_style
from vision.simulator.surfaces import random_surface

_READABLE_BLUR = 0.058  # lens blur as a share of the die's width; a pip's radius is about 0.1
_HOPELESS_BLUR = 0.095


@dataclass(frozen=True)
class TrueDie:
    """`x` and `y` are the centre of the top face."""

    face: int
    x: float
    y: float
    size: float
    lie: Lie | None
    """None where it is fair to call the die either readable or not."""
    visible: float
    """The share of its top face in view."""
    legible: bool
    """Whether its pips stand out from its body in the finished picture."""


@dataclass(frozen=True, eq=False)
class Still:
    image: Image
    dice: list[TrueDie]


def _footprint_gap(one: Pose, other: Pose) -> float:
    """The widest gap between two dice along any of their own axes; negative if they collide."""
    axes = np.concatenate([one.rotation[:2].T, other.rotation[:2].T])
    lengths = np.linalg.norm(axes, axis=1)
    axes = axes[lengths > 0.5] / lengths[lengths > 0.5, None]
    reach = sum(np.abs(axes @ die.rotation[:2]).sum(1) * die.size / 2 for die in (one, other))
    return float((np.abs(axes @ floats(one.x - other.x, one.y - other.y)) - reach * 0.96).max())


def _scatter(rng: Generator, height: int, width: int, size: float, count: int) -> list[Pose]:
    poses: list[Pose] = []
    huddle = rng.choice([0, 0.4, 0.85])
    spread = 0.22 if rng.random() < 0.25 else 0.02
    for _ in range(count * 8):
        if len(poses) == count:
            break
        place, spin = rng.uniform(0.02, 0.98, 2) * (width, height), rng.uniform(0, math.tau)
        rotation = lying_flat(int(rng.integers(1, 7)), spin)
        if poses and rng.random() < huddle:
            friend = poses[rng.integers(len(poses))]
            step = any_heading(rng) * rng.uniform(1, 1.35)
            if rng.random() < 0.35:  # pushed square against it, as people line dice up
                edge = np.diff(friend.top_face()[:, :2], axis=0)[rng.integers(3)] / 2
                step = edge * rng.uniform(1, 1.08) + rng.normal(0, 0.04, 2)
                rotation = lying_flat(int(rng.integers(1, 7)), math.atan2(edge[1], edge[0]))
            place = floats(friend.x, friend.y) + step * friend.size
        pose = Pose(
            float(place[0]), float(place[1]), size * math.exp(rng.normal(0, spread)), rotation
        )
        in_view = 0 < pose.x < width and 0 < pose.y < height
        if in_view and all(_footprint_gap(pose, other) > 0 for other in poses):
            poses.append(pose)
    return poses


def _cocked(rng: Generator, pose: Pose, view: View) -> Pose | None:
    """The die tipped on to an edge, if that leaves no one face plainly on top in the picture."""
    edge = np.diff(pose.top_face(), axis=0)[rng.integers(3)] / 2 + rng.normal(0, 0.15, 3)
    tipped = turn(edge / np.linalg.norm(edge), rng.uniform(0.45, 0.8)) @ pose.rotation
    to_camera = floats(*-np.linalg.solve(view.squash, view.lean(pose)), 1)
    _, second, first = np.sort(np.abs(to_camera @ tipped))
    return replace(pose, rotation=tipped) if second > 0.68 * first else None


def _with_accidents(rng: Generator, poses: list[Pose], view: View) -> list[tuple[Pose, Lie]]:
    dice = []
    for pose in poses:
        luck = rng.random()
        if luck < 0.1 and (cocked := _cocked(rng, pose, view)):
            dice.append((cocked, Lie.COCKED))
            continue
        dice.append((pose, Lie.FLAT))
        if luck > 0.96:
            x, y = floats(pose.x, pose.y) + any_heading(rng) * pose.size * rng.uniform(0.05, 0.4)
            rotation = lying_flat(int(rng.integers(1, 7)), rng.uniform(0, math.tau))
            size = pose.size * rng.uniform(1.02, 1.12)
            dice.append((Pose(float(x), float(y), size, rotation, lift=2), Lie.STACKED))
    return dice


def _visible_share(top_face: Floats, frame: Floats, in_front: list[Sprite]) -> float:
    left, top = (int(edge) for edge in np.floor(top_face.min(0)))
    width, height = (int(span) + 2 for span in np.ptp(top_face, axis=0))
    whole = polygon_mask(height, width, top_face - (left, top))
    seen = np.zeros_like(whole)
    _, in_frame = overlap(frame, whole, left, top)
    seen[in_frame] = whole[in_frame]
    for sprite in in_front:
        on_face, on_sprite = overlap(seen, sprite.cover, sprite.left - left, sprite.top - top)
        seen[on_face] *= 1 - sprite.cover[on_sprite]
    return float(seen.sum() / whole.sum())


def _legible(image: Image, sprite: Sprite) -> bool:
    assert sprite.pips is not None
    on_image, on_sprite = overlap(image, sprite.pips, sprite.left, sprite.top)
    pixels, marks = image[on_image], sprite.pips[on_sprite]
    pips, body = pixels[marks > 0.5], pixels[marks < -0.9]
    if not len(pips) or not len(body):
        return False
    middle = np.median(body, axis=0)
    contrast = np.linalg.norm(np.median(pips, axis=0) - middle)
    mottle = np.median(np.linalg.norm(body - middle, axis=1))
    return bool(contrast > max(24, 1.8 * mottle))


def _verdict(lie: Lie, visible: float, blur_share: float) -> Lie | None:
    if blur_share > _HOPELESS_BLUR:
        return Lie.BLURRED
    if visible < 0.8:
        return Lie.COVERED
    return lie if visible > 0.96 and blur_share < _READABLE_BLUR * 1.15 else None


def _floor(rng: Generator, height: int, width: int, size: float, poses: list[Pose]) -> Floats:
    floor = random_surface(rng, height, width)
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        floor = add_wall(rng, floor, size)
    for _ in range(rng.choice([0, 0, 1, 2, 4] if poses else [0, 0, 3, 6, 12])):
        place = rng.uniform(0, 1, 2) * (width, height)
        lay_prop(rng, floor, random_prop(rng, place, min(size, 60)))
    return floor


def random_still(
    rng: Generator, height: int, width: int, size: float, count: int, accidents: bool = True
) -> Still:
    """Up to `count` dice about `size` pixels wide; with accidents, some cannot be read."""
    view, light = random_view(rng, height, width, size), random_lighting(rng)
    poses = _scatter(rng, height, width, size, count)
    dice = _with_accidents(rng, poses, view) if accidents else [(p, Lie.FLAT) for p in poses]
    dice.sort(key=lambda die: (die[0].lift, -math.dist((die[0].x, die[0].y), view.nadir)))
    scene = _floor(rng, height, width, size, poses)
    style, matching = random_style(rng), rng.random() < 0.4
    sprites = [
        render_die(style if matching else random_style(rng), pose, view, light) for pose, _ in dice
    ]
    for upper_layer in (False, True):
        layer = [n for n, (pose, _) in enumerate(dice) if bool(pose.lift) == upper_layer]
        for n in layer:
            cast_shadows(scene, dice[n][0], view, light)
        for n in layer:
            paste(scene, sprites[n])
    if accidents and poses and rng.random() < 0.15:
        place = floats(poses[0].x, poses[0].y) + any_heading(rng) * size * rng.uniform(0.5, 1.6)
        sprites.append(random_prop(rng, place, size, covering=True))
        lay_prop(rng, scene, sprites[-1])
    defocus = size * log_uniform(rng, 0.008, _READABLE_BLUR)
    if accidents and rng.random() < 0.025:
        defocus = size * rng.uniform(_HOPELESS_BLUR, 0.17)
    image, truth = photograph(rng, light_unevenly(rng, scene), defocus), []
    for n, (pose, lie) in enumerate(dice):
        top_face = view.project(pose, pose.top_face(inset=0.8))
        visible = _visible_share(top_face, scene, sprites[n + 1 :])
        centre = top_face.mean(0)
        if lie is Lie.COCKED:  # no face is on top, so the middle of the die stands in
            centre = view.project(pose, np.zeros((1, 3), np.float32))[0]
        x, y = centre.tolist()
        width_seen = pose.size * math.sqrt(np.linalg.det(view.squash))
        verdict = _verdict(lie, visible, defocus / pose.size)
        legible = _legible(image, sprites[n])
        truth.append(TrueDie(pose.face, x, y, width_seen, verdict, visible, legible))
    return Still(image, truth)
