"""Scripted motion: where a thing is at each moment. Nothing here draws."""

import math
from collections import deque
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
    bounce: float = 2
    """In die widths, at its highest."""
    wall: Floats | None = None
    """Where it bounces off one, if it does."""

    def _to_go(self, time: float) -> float:
        return float((max(self.end - time, 0) / (self.end - self.start)) ** 1.6)

    def place(self, time: float) -> Floats:
        rest = floats(self.rest.x, self.rest.y)
        corners = [self.source, rest] if self.wall is None else [self.source, self.wall, rest]
        along = np.cumsum([0, *np.hypot(*np.diff(corners, axis=0).T)])
        gone = (1 - self._to_go(time)) * along[-1]
        return floats(*(float(np.interp(gone, along, axis)) for axis in np.transpose(corners)))

    def pose(self, time: float) -> Pose | None:
        if time < self.start:
            return None
        if time >= self.end:
            return self.rest
        to_go = self._to_go(time)
        path = floats(self.rest.x, self.rest.y) - self.source
        axis = floats(-path[1], path[0], 0.3 * path[0])
        rotation = turn(axis / np.linalg.norm(axis), -to_go * self.spins * math.tau)
        bounce = abs(math.sin(to_go * 3 * math.pi)) * to_go * self.bounce
        x, y = self.place(time).tolist()
        return replace(
            self.rest,
            x=x,
            y=y,
            size=self.rest.size * (1 + bounce * 0.06),
            rotation=rotation @ self.rest.rotation,
            lift=bounce,
        )


@dataclass(frozen=True, eq=False)
class Spin:
    """A die that whirls on one corner, and then drops on to its face."""

    rest: Pose
    end: float

    def pose(self, time: float) -> Pose:
        if time >= self.end:
            return self.rest
        tipped = turn(floats(0.707, 0.707, 0), min((self.end - time) * 6, 0.95))
        whirled = turn(floats(0, 0, 1), (self.end - time) * 25)
        return replace(self.rest, rotation=whirled @ tipped @ self.rest.rotation)


@dataclass(frozen=True, eq=False)
class Glide:
    """A die that is pushed along, and keeps its face."""

    source: Pose
    rest: Pose
    start: float
    end: float

    def pose(self, time: float) -> Pose:
        if time >= self.end:
            return self.rest
        to_go = 1 - _eased(time, self.start, self.end)
        x, y = self.source.x - self.rest.x, self.source.y - self.rest.y
        return replace(self.rest, x=self.rest.x + x * to_go, y=self.rest.y + y * to_go)


def _eased(time: float, start: float, end: float) -> float:
    done = min(max((time - start) / (end - start), 0), 1)
    return done * done * (3 - 2 * done)


class Path:
    """A hand, a cup or a lamp's level: still, apart from one smooth move after another."""

    def __init__(self, place: Floats) -> None:
        self.end = place
        self._moves: deque[tuple[float, float, Floats, Floats]] = deque(maxlen=60)

    def go(self, start: float, end: float, place: Floats) -> None:
        self._moves.append((start, end, self.end, place))
        self.end = place

    def at(self, time: float) -> Floats:
        for start, end, source, place in self._moves:
            if time < end:
                between: Floats = source + (place - source) * _eased(time, start, end)
                return between
        return self.end


def free_pose(
    rng: Generator, face: int, size: float, floor: Box, taken: list[tuple[Floats, float]]
) -> Pose:
    """A flat die, so many widths from each taken place, or as nearly as there is room for."""
    left, top, right, bottom = floor
    places = rng.uniform((left + size, top + size), (right - size, bottom - size), (60, 2))
    room = np.zeros(len(places))
    for place, widths in taken:
        room = np.minimum(room, np.hypot(*(places - place).T) / size - widths)
    x, y = places[room.argmax()].tolist()
    return Pose(x, y, size, lying_flat(face, rng.uniform(0, math.tau)))
