"""Scripted motion: where each die is at each moment. Nothing here draws."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.cube import Pose, lying_flat, turn
from vision.simulator.paint import floats

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@dataclass(frozen=True, eq=False)
class Toss:
    """One die's tumble from `source` to `rest`, worked backwards so that the face is known."""

    source: Floats
    rest: Pose
    start: float
    end: float
    spins: float

    def pose(self, time: float) -> Pose | None:
        if time < self.start:
            return None
        if time >= self.end:
            return self.rest
        to_go = ((self.end - time) / (self.end - self.start)) ** 1.6
        path = floats(self.rest.x, self.rest.y) - self.source
        axis = floats(-path[1], path[0], 0.3 * path[0])
        rotation = turn(axis / np.linalg.norm(axis), -to_go * self.spins * math.tau)
        bounce = abs(math.sin(to_go * 3 * math.pi)) * to_go * 2
        return replace(
            self.rest,
            x=self.rest.x - float(path[0]) * to_go,
            y=self.rest.y - float(path[1]) * to_go,
            size=self.rest.size * (1 + bounce * 0.06),
            rotation=rotation @ self.rest.rotation,
            lift=bounce,
        )


def toss(
    rng: Generator, face: int, size: float, floor: Box, others: list[Pose], start: float
) -> Toss:
    """A die thrown in over the near wall, landing clear of the others."""
    left, top, right, bottom = floor
    while True:
        x, y = rng.uniform(left + size, right - size), rng.uniform(top + size, bottom - size)
        if all(math.hypot(x - other.x, y - other.y) > 1.5 * size for other in others):
            break
    rest = Pose(x, y, size, lying_flat(face, rng.uniform(0, math.tau)))
    source = floats((left + right) / 2 + rng.normal(0, size), bottom + 2.5 * size)
    return Toss(source, rest, start, start + rng.uniform(0.6, 0.95), rng.uniform(1.2, 2.2))
