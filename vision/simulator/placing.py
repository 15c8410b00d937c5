"""Where thrown dice end up: apart, huddled, lined up, leaning or stacked."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.cube import Pose, lying_flat, turn
from vision.simulator.paint import any_heading, floats


def _footprint_gap(one: Pose, other: Pose) -> float:
    """The widest gap between two dice along any of their own axes; negative if they collide."""
    apart = floats(one.x - other.x, one.y - other.y)
    if (clear := math.hypot(*apart) - 0.71 * (one.size + other.size)) > 0:
        return clear
    axes = np.concatenate([one.rotation[:2].T, other.rotation[:2].T])
    lengths = np.linalg.norm(axes, axis=1)
    axes = axes[lengths > 0.5] / lengths[lengths > 0.5, None]
    reach = sum(np.abs(axes @ die.rotation[:2]).sum(1) * die.size / 2 for die in (one, other))
    return float((np.abs(axes @ apart) - reach * 0.96).max())


def scatter(
    rng: Generator,
    shape: tuple[int, int],
    size: Callable[[], float],
    count: int,
    fits: Callable[[Pose], bool] = lambda _: True,
) -> list[Pose]:
    """Up to `count` flat dice in a picture of this height and width."""
    poses: list[Pose] = []
    (height, width), huddle = shape, rng.choice([0, 0.4, 0.85])
    for _ in range(count * 12):
        if len(poses) == count:
            break
        place, spin = rng.uniform(0.02, 0.98, 2) * (width, height), rng.uniform(0, math.tau)
        if poses and rng.random() < huddle:
            friend = poses[rng.integers(len(poses))]
            step = any_heading(rng) * rng.uniform(1, 1.35)
            if rng.random() < 0.35:  # pushed square against it, as people line dice up
                edge = np.diff(friend.top_face()[:, :2], axis=0)[rng.integers(3)] / 2
                step = edge * rng.uniform(1, 1.08) + rng.normal(0, 0.04, 2)
                spin = math.atan2(edge[1], edge[0])
            place = floats(friend.x, friend.y) + step * friend.size
        rotation = lying_flat(int(rng.integers(1, 7)), spin)
        pose = Pose(float(place[0]), float(place[1]), size(), rotation)
        in_view = 0 < pose.x < width and 0 < pose.y < height
        if in_view and fits(pose) and all(_footprint_gap(pose, other) > 0 for other in poses):
            poses.append(pose)
    return poses


def cocked(rng: Generator, pose: Pose, least: float = 0.35) -> Pose:
    """The die tipped on to an edge, by between `least` radians and 45 degrees."""
    edge: Floats = np.diff(pose.top_face(), axis=0)[rng.integers(3)] / 2 + rng.normal(0, 0.1, 3)
    tip = turn(edge / np.linalg.norm(edge), rng.uniform(least, 0.79) * rng.choice([-1, 1]))
    return replace(pose, rotation=tip @ pose.rotation)


def stacked_on(rng: Generator, pose: Pose) -> Pose:
    x, y = floats(pose.x, pose.y) + any_heading(rng) * pose.size * rng.uniform(0, 0.4)
    rotation = lying_flat(int(rng.integers(1, 7)), rng.uniform(0, math.tau))
    return Pose(float(x), float(y), pose.size * rng.uniform(1.02, 1.12), rotation, lift=2)
