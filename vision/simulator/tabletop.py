"""What people do at a tray, as a script of where every die, the hand and the cup are when."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.cube import Pose, lying_flat
from vision.simulator.motion import Box, Glide, Path, Toss, free_pose
from vision.simulator.paint import any_heading, floats
from vision.simulator.placing import cocked

_REACH_SECONDS = 0.35


@dataclass(eq=False)
class Piece:
    """One die. Each step lasts from its start until the next one's; None is out of the tray."""

    steps: list[tuple[float, Toss | Glide | Pose | None]] = field(default_factory=list)
    rest: Pose | None = None
    """Where it will be once the script has run."""

    def pose(self, time: float) -> Pose | None:
        step = next((step for start, step in reversed(self.steps) if start <= time), None)
        return step.pose(time) if isinstance(step, Toss | Glide) else step

    def then(self, start: float, step: Toss | Glide | Pose | None) -> None:
        self.steps = [*self.steps[-8:], (start, step)]
        self.rest = step.rest if isinstance(step, Toss | Glide) else step


@dataclass(frozen=True)
class Scene:
    dice: tuple[Pose, ...] = ()
    hand: tuple[float, float] | None = None
    """Where its fingertips are. The arm comes in over the near wall."""
    cup: tuple[float, float] | None = None
    light: float = 1


def _place(pose: Pose) -> Floats:
    return floats(pose.x, pose.y)


class Tabletop:
    """Each act starts at `until`, and moves it on to when the act is over."""

    def __init__(self, rng: Generator, floor: Box, die_size: float) -> None:
        self.pieces = [Piece() for _ in range(5)]
        self.until = 0.0
        self._rng, self._floor, self._size = rng, floor, die_size
        self._away = floats((floor[0] + floor[2]) / 2, floor[3] + 4.5 * die_size)
        self._hand, self._cup, self._light = Path(self._away), Path(self._away), Path(floats(1))

    def scene(self, time: float) -> Scene:
        def in_view(path: Path) -> tuple[float, float] | None:
            x, y = path.at(time).tolist()
            return (x, y) if y < self._away[1] - 1 else None

        dice = tuple(pose for piece in self.pieces if (pose := piece.pose(time)))
        return Scene(dice, in_view(self._hand), in_view(self._cup), float(self._light.at(time)[0]))

    def wait(self, seconds: float) -> None:
        self.until += seconds

    def _move(self, place: Floats, *paths: Path, seconds: float = _REACH_SECONDS) -> None:
        for path in paths or (self._hand,):
            path.go(self.until, self.until + seconds, place)
        self.wait(seconds)

    def _free(self, face: int, within: Box | None = None) -> Pose:
        taken = [(_place(piece.rest), 1.5) for piece in self.pieces if piece.rest]
        if within is None:
            taken.append((self._cup.end, 2.9))
        return free_pose(self._rng, face, self._size, within or self._floor, taken)

    def pick_up(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.rest:
                self._move(_place(piece.rest), seconds=0.22)
                piece.then(self.until, None)
        self._move(self._away)

    def throw(self, pieces: Sequence[Piece], faces: Sequence[int], cock: bool = False) -> None:
        """From the hand, over the near wall. With `cock`, the last die ends up leaning."""
        self._move(self._away - floats(0, 3.6 * self._size), seconds=0.15)
        start = landed = self.until
        for piece, face in zip(pieces, faces, strict=True):
            rest = self._free(face)
            if cock and piece is pieces[-1]:
                rest = cocked(self._rng, rest, least=0.6)
            source = self._away + floats(self._rng.normal(0, self._size), -2 * self._size)
            end = start + self._rng.uniform(0.6, 0.95)
            piece.then(start, Toss(source, rest, start, end, self._rng.uniform(1.2, 2.2)))
            landed = max(landed, end)
        self._move(self._away, seconds=0.2)
        self.until = max(self.until, landed)

    def slam(self, pieces: Sequence[Piece], faces: Sequence[int], park: bool = False) -> None:
        """Under a cup, which is then taken away or left standing in the tray."""
        spot = self._room_for_the_cup([])
        self._move(spot, self._hand, self._cup)
        reach = self._size * 2.1
        huddle = (spot[0] - reach, spot[1] - reach, spot[0] + reach, spot[1] + reach)
        for piece, face in zip(pieces, faces, strict=True):
            piece.then(self.until, self._free(face, huddle))
        self.wait(self._rng.uniform(0.2, 1.2))
        self._move(self._room_for_the_cup([spot]) if park else self._away, self._hand, self._cup)
        if park:
            self._move(self._away)

    def _room_for_the_cup(self, avoid: list[Floats]) -> Floats:
        taken = [(_place(piece.rest), 3.0) for piece in self.pieces if piece.rest]
        taken += [(place, 4.0) for place in avoid]
        left, top, right, bottom = self._floor
        inset = self._size * 1.2
        box = left + inset, top + inset, right - inset, bottom - inset
        return _place(free_pose(self._rng, 1, self._size, box, taken))

    @property
    def cup_is_parked(self) -> bool:
        return not np.array_equal(self._cup.end, self._away)

    def fetch_cup(self) -> None:
        if self.cup_is_parked:
            self._move(self._cup.end)
            self._move(self._away, self._hand, self._cup)

    def slide(self, piece: Piece) -> None:
        """Under a finger, to the far wall."""
        assert piece.rest
        left, top, right, _ = self._floor
        edge = self._free(
            piece.rest.face, (left, top - self._size * 0.3, right, top + self._size * 1.8)
        )
        rest = replace(piece.rest, x=edge.x, y=edge.y)
        self._move(_place(piece.rest))
        piece.then(self.until, Glide(piece.rest, rest, self.until, self.until + 0.4))
        self._move(_place(rest), seconds=0.4)
        self._move(self._away)

    def set_down(self, piece: Piece, face: int) -> None:
        """Straighten or turn a die where it lies, or put one back in the tray."""
        spin = self._rng.uniform(0, math.tau)
        rest = (
            replace(piece.rest, rotation=lying_flat(face, spin)) if piece.rest else self._free(face)
        )
        self._move(_place(rest))
        piece.then(self.until, rest)
        self.wait(0.15)
        self._move(self._away)

    def point(self, piece: Piece, seconds: float) -> None:
        assert piece.rest
        self._move(_place(piece.rest) + floats(0, self._size * self._rng.uniform(0, 1)))
        self.wait(seconds)
        self._move(self._away)

    def bump(self) -> None:
        shove = any_heading(self._rng) * self._size * self._rng.uniform(0.08, 0.3)
        for piece in self.pieces:
            if rest := piece.rest:
                moved = replace(rest, x=rest.x + float(shove[0]), y=rest.y + float(shove[1]))
                piece.then(self.until, Glide(rest, moved, self.until, self.until + 0.15))
        self.wait(0.15)

    def knock(self, piece: Piece, face: int) -> None:
        """By one of the dice that were last thrown, just before they stopped."""
        assert piece.rest
        start = self.until - 0.4
        piece.then(start, Toss(_place(piece.rest), self._free(face), start, self.until, 0.3))

    def change_light(self, level: float, seconds: float) -> None:
        self._move(floats(level), self._light, seconds=seconds)
