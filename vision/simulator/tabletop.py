"""What people do at a tray, as a script of where every die, the hand and the cup are when."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.cube import Pose, lying_flat
from vision.simulator.motion import Box, Glide, Path, Spin, Toss, free_pose
from vision.simulator.paint import any_heading, floats
from vision.simulator.placing import cocked

Step = Toss | Glide | Spin | Pose | None

Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 1."""

_REACH_SECONDS = 0.35
_BOUNCING_SHARE, _AT_A_WALL_SHARE = 0.4, 0.15  # of thrown dice
_HITTING_WIDTHS = 0.8  # a die that rolls this close to another knocks it
_TIPPING_SHARE = 0.1  # of the dice that are knocked; the others slide along on the same face
_AWAY_WIDTHS = 4.5  # beyond the floor's edge, where a hand or a cup is out of the picture


@dataclass(eq=False)
class Piece:
    """One die. Each step lasts from its start until the next one's; None is out of the tray."""

    steps: list[tuple[float, Step]] = field(default_factory=list)
    rest: Pose | None = None
    """Where it will be once the script has run."""

    def pose(self, time: float) -> Pose | None:
        step = next((step for start, step in reversed(self.steps) if start <= time), None)
        return step.pose(time) if isinstance(step, Toss | Glide | Spin) else step

    def then(self, start: float, step: Step) -> None:
        self.steps = [*self.steps[-8:], (start, step)]
        self.rest = step.rest if isinstance(step, Toss | Glide | Spin) else step


class Hand(NamedTuple):
    """Where its fingertips are."""

    x: float
    y: float
    side: complex
    """The direction in which its arm leaves the picture."""
    sleeve: Colour | None = None


class Room(NamedTuple):
    """What happens to the whole picture. Lengths are in pixels."""

    light: float = 1
    right: float = 0
    down: float = 0
    tremble: float = 0
    blur: float = 0
    bands: float = 0
    """How much brighter and darker they make it, as a share."""
    turn: float = 0
    """Degrees, about the middle of the picture."""


@dataclass(frozen=True)
class Scene:
    dice: tuple[Pose, ...] = ()
    hands: tuple[Hand, ...] = ()
    cup: tuple[float, float] | None = None
    room: Room = field(default_factory=Room)


class Act(Enum):
    REACHED_IN = auto()
    WITHDREW = auto()
    LIFTED = auto()
    LET_GO = auto()
    ROLLED_TO_REST = auto()
    UNCOVERED = auto()
    KNOCKED = auto()


class Happening(NamedTuple):
    """What a perfect eye would notice, for simulations that draw no pictures."""

    time: float
    act: Act
    side: complex
    piece: Piece | None = None
    pose: Pose | None = None
    rolled: float = 0
    """Seconds for which the die moved in plain view."""
    sleeve: Colour | None = None


def _place(pose: Pose) -> Floats:
    return floats(pose.x, pose.y)


class Tabletop:
    """Each act starts at `until`, and moves it on to when the act is over."""

    def __init__(self, rng: Generator, floor: Box, die_size: float) -> None:
        self.pieces = [Piece() for _ in range(5)]
        self.spares: list[Piece] = []
        self.happenings: deque[Happening] = deque(maxlen=200)
        self.until = 0.0
        self.room = Room()
        """As it will be once the script has run."""
        self._rng, self._floor, self._size = rng, floor, die_size
        self._middle = floats(floor[0] + floor[2], floor[1] + floor[3]) / 2
        self._sides: deque[tuple[float, complex, Colour | None]] = deque(
            [(-math.inf, 1j, None)], maxlen=20
        )
        self._hand, self._cup = Path(self._away), Path(self._away)
        self._onlooker, self._onlooker_side = Path(self._away), 1j
        self._room = Path(floats(*self.room))
        self.cup_is_parked = self._is_reaching = False

    @property
    def _side(self) -> complex:
        return self._sides[-1][1]

    def _beyond(self, side: complex, widths: float) -> Floats:
        """So far outside the floor's edge, on that side."""
        heading = floats(side.real, side.imag)
        half = self._middle - self._floor[:2] + widths * self._size
        place: Floats = self._middle + heading / max(abs(heading) / half)
        return place

    @property
    def _away(self) -> Floats:
        return self._beyond(self._side, _AWAY_WIDTHS)

    def scene(self, time: float) -> Scene:
        def in_view(path: Path) -> tuple[float, float] | None:
            place = path.at(time)
            outside = abs(place - self._middle) - (self._middle - self._floor[:2])
            x, y = place.tolist()
            return (x, y) if outside.max() < _AWAY_WIDTHS * self._size - 1 else None

        _, side, sleeve = next(
            (arm for arm in reversed(self._sides) if arm[0] <= time), self._sides[-1]
        )
        arms = (
            (in_view(self._hand), side, sleeve),
            (in_view(self._onlooker), self._onlooker_side, None),
        )
        return Scene(
            tuple(pose for piece in self.pieces + self.spares if (pose := piece.pose(time))),
            tuple(Hand(*tips, side, sleeve) for tips, side, sleeve in arms if tips),
            in_view(self._cup),
            Room(*self._room.at(time).tolist()),
        )

    def wait(self, seconds: float) -> None:
        self.until += seconds

    def reach_from(self, side: complex, sleeve: Colour | None = None) -> None:
        """From now on. The side is a direction in the picture, of length 1."""
        self._sides.append((self.until, side, sleeve))
        for path in [self._hand] if self.cup_is_parked else [self._hand, self._cup]:
            path.go(self.until, self.until + 1e-9, self._away)

    def _note(self, act: Act, time: float, piece: Piece | None = None, rolled: float = 0) -> None:
        pose = piece.rest if piece else None
        self.happenings.append(
            Happening(time, act, self._side, piece, pose, rolled, self._sides[-1][2])
        )

    def _move(self, place: Floats, with_cup: bool = False, seconds: float = _REACH_SECONDS) -> None:
        if not self._is_reaching:
            self._is_reaching = True
            self._note(Act.REACHED_IN, self.until + seconds / 3)
        for path in (self._hand, self._cup)[: 1 + with_cup]:
            path.go(self.until, self.until + seconds, place)
        self.wait(seconds)

    def withdraw(self, with_cup: bool = False, seconds: float = _REACH_SECONDS) -> None:
        if self._is_reaching:
            self._move(self._away, with_cup, seconds)
            self._note(Act.WITHDREW, self.until - seconds / 3)
            self._is_reaching = False

    def _free(self, face: int, within: Box | None = None) -> Pose:
        taken = [(_place(piece.rest), 1.5) for piece in self.pieces + self.spares if piece.rest]
        if self.cup_is_parked:
            taken.append((self._cup.end, 2.9))
        return free_pose(self._rng, face, self._size, within or self._floor, taken)

    def _huddle(self, spot: Floats) -> Box:
        reach = self._size * 2.3
        return spot[0] - reach, spot[1] - reach, spot[0] + reach, spot[1] + reach

    def _clear_spot(self, avoid: Sequence[Floats] = ()) -> Floats:
        taken = [(_place(piece.rest), 3.0) for piece in self.pieces + self.spares if piece.rest]
        taken += [(place, 4.0) for place in (*avoid, *[self._cup.end] * self.cup_is_parked)]
        left, top, right, bottom = self._floor
        inset = self._size * 1.2
        box = left + inset, top + inset, right - inset, bottom - inset
        return _place(free_pose(self._rng, 1, self._size, box, taken))

    def pick_up(self, pieces: Sequence[Piece], stay: bool = False) -> None:
        """With `stay`, the hand does not leave the picture."""
        for piece in pieces:
            if piece.rest:
                self._move(_place(piece.rest), seconds=0.22)
                self._note(Act.LIFTED, self.until, piece)
                piece.then(self.until, None)
        if not stay:
            self.withdraw()

    def _at_a_wall(self, place: Floats) -> Floats:
        """The nearest place at which a die touches one."""
        inset, (left, top, right, bottom) = self._size * 0.62, self._floor
        x, y = place.tolist()
        places = (left + inset, y), (right - inset, y), (x, top + inset), (x, bottom - inset)
        return floats(*min(places, key=lambda other: math.dist(other, (x, y))))

    def _toss(self, face: int, start: float) -> Toss:
        rng, rest = self._rng, self._free(face)
        x, y = (at_wall := self._at_a_wall(_place(rest))).tolist()
        lying = (_place(piece.rest) for piece in self.pieces + self.spares if piece.rest)
        has_room = all(math.dist(other, at_wall) > 1.5 * self._size for other in lying)
        if rng.random() < _AT_A_WALL_SHARE and has_room and not self.cup_is_parked:
            rest = replace(rest, x=x, y=y)
        source = self._beyond(self._side, 1.5) + rng.normal(0, self._size * 0.6, 2)
        far_wall = self._beyond(-self._side * cmath.rect(1, rng.normal(0, 0.4)), -0.6)
        wall = far_wall if rng.random() < _BOUNCING_SHARE else None
        return Toss(
            source, rest, start, start + rng.uniform(0.55, 0.95), rng.uniform(1.2, 2.2), wall=wall
        )

    def throw(
        self,
        pieces: Sequence[Piece],
        faces: Sequence[int],
        cock: bool = False,
        hits: Sequence[Piece] = (),
    ) -> None:
        """From the hand, over the wall. With `cock`, the last die ends up leaning.

        Any of `hits` that lies where a die rolls along the floor is knocked by it.
        """
        self._move(self._beyond(self._side, 0.5), seconds=0.15)
        start = self.until
        self._note(Act.LET_GO, start + 0.1)
        tosses = []
        for piece, face in zip(pieces, faces, strict=True):
            toss = self._toss(face, start)
            if cock and piece is pieces[-1]:
                toss = replace(toss, rest=cocked(self._rng, toss.rest, least=0.6))
            piece.then(start, toss)
            self._note(Act.ROLLED_TO_REST, toss.end, piece, toss.end - start - 0.3)
            tosses.append(toss)
        for piece in hits:
            self._knock_if_hit(piece, tosses)
        self.withdraw(seconds=0.2)
        self.until = max(self.until, *(toss.end for toss in tosses))

    def _knock_if_hit(self, piece: Piece, tosses: Sequence[Toss]) -> None:
        if not (old := piece.rest):
            return
        for toss, seconds_left in product(tosses, (0.4, 0.3)):
            time = toss.end - seconds_left
            if math.dist(toss.place(time), _place(old)) < _HITTING_WIDTHS * self._size:
                tips = self._rng.random() < _TIPPING_SHARE
                self._knock(piece, int(self._rng.integers(1, 7)) if tips else old.face, time)
                return

    def spin(self, piece: Piece, seconds: float) -> None:
        """A die that has just been thrown goes on spinning where it came down."""
        toss = piece.steps[-1][1]
        assert isinstance(toss, Toss)
        landing = next(each for each in reversed(self.happenings) if each.piece is piece)
        self.happenings.remove(landing)
        self.wait(seconds)
        piece.then(toss.end - 0.05, Spin(toss.rest, self.until))
        self._note(Act.ROLLED_TO_REST, self.until, piece, self.until - toss.start - 0.3)

    def drop(self, pieces: Sequence[Piece], faces: Sequence[int], roll: bool = True) -> None:
        """From just above the floor: a timid throw, a fumble, or dice left for the next player."""
        spot = self._clear_spot()
        self._move(spot - floats(self._side.real, self._side.imag) * self._size * 1.5)
        start = self.until
        for piece, face in zip(pieces, faces, strict=True):
            rest, end = self._free(face, self._huddle(spot)), start + self._rng.uniform(0.2, 0.4)
            piece.then(start, Toss(spot, rest, start, end, 0.4, 0.3) if roll else rest)
            seen = roll and end - start > 0.25
            act = Act.ROLLED_TO_REST if seen else Act.UNCOVERED
            self._note(act, max(end, start + 0.25), piece, (end - start - 0.22) * seen)
        self.withdraw()
        self.wait(0.05)

    def slam(self, pieces: Sequence[Piece], faces: Sequence[int], park: bool = False) -> None:
        """Under a cup, which is then taken away or left standing in the tray."""
        spot = self._clear_spot()
        self._move(spot, with_cup=True)
        for piece, face in zip(pieces, faces, strict=True):
            piece.then(self.until, self._free(face, self._huddle(spot)))
        self.wait(self._rng.uniform(0.2, 1.2))
        for piece in pieces:
            self._note(Act.UNCOVERED, self.until + self._rng.uniform(0.15, 0.3), piece)
        if park:
            self._move(self._clear_spot([spot]), with_cup=True)
        self.cup_is_parked = park
        self.withdraw(with_cup=not park)

    def fetch_cup(self) -> None:
        if self.cup_is_parked:
            self._move(self._cup.end)
            self.withdraw(with_cup=True)
            self.cup_is_parked = False

    def slide(self, piece: Piece) -> None:
        """Under a finger, to the top wall."""
        assert piece.rest
        left, top, right, _ = self._floor
        wall = left, top - self._size * 0.3, right, top + self._size * 1.8
        edge = self._free(piece.rest.face, wall)
        rest = replace(piece.rest, x=edge.x, y=edge.y)
        self._move(_place(piece.rest))
        self._note(Act.LIFTED, self.until, piece)
        piece.then(self.until, Glide(piece.rest, rest, self.until, self.until + 0.4))
        self._move(_place(rest), seconds=0.4)
        self._note(Act.UNCOVERED, self.until + 0.15, piece)
        self.withdraw()

    def set_down(self, piece: Piece, face: int) -> None:
        """Straighten or turn a die where it lies, or put one back in the tray."""
        spin = self._rng.uniform(0, math.tau)
        rest = (
            replace(piece.rest, rotation=lying_flat(face, spin)) if piece.rest else self._free(face)
        )
        self._move(_place(rest))
        if piece.rest:
            self._note(Act.LIFTED, self.until, piece)
        piece.then(self.until, rest)
        self.wait(0.15)
        self._note(Act.UNCOVERED, self.until + 0.15, piece)
        self.withdraw()

    def add_spare(self, face: int) -> None:
        self.spares.append(Piece())
        self.set_down(self.spares[-1], face)

    def point(self, piece: Piece, seconds: float) -> None:
        assert piece.rest
        back = floats(self._side.real, self._side.imag) * self._size * self._rng.uniform(0, 1)
        self._move(_place(piece.rest) + back)
        self.wait(seconds)
        self.withdraw()

    def wag_a_finger(self, side: complex, seconds: float) -> None:
        """An onlooker's, over the rim. Play goes on meanwhile."""
        away, rim = self._beyond(side, _AWAY_WIDTHS), self._beyond(side, 0)
        across = floats(-side.imag, side.real) * self._size * 0.5
        wags = [rim + across * (-1) ** n for n in range(round(seconds / 0.2))]
        self._onlooker, self._onlooker_side = Path(away), side
        for n, place in enumerate([*wags, away]):
            self._onlooker.go(self.until + n * 0.2, self.until + (n + 1) * 0.2, place)

    def bump(self) -> None:
        shove = any_heading(self._rng) * self._size * self._rng.uniform(0.08, 0.3)
        for piece in self.pieces:
            if rest := piece.rest:
                moved = replace(rest, x=rest.x + float(shove[0]), y=rest.y + float(shove[1]))
                piece.then(self.until, Glide(rest, moved, self.until, self.until + 0.15))
        self.wait(0.15)

    def knock(self, piece: Piece, face: int) -> None:
        """By one of the dice that were last thrown, just before they stopped."""
        self._knock(piece, face, self.until - 0.4)

    def _knock(self, piece: Piece, face: int, start: float) -> None:
        old = piece.rest
        assert old
        place, end = _place(old), start + 0.35
        low, high = place - self._size * 3, place + self._size * 3
        rest = self._free(
            face, (*np.maximum(low, self._floor[:2]), *np.minimum(high, self._floor[2:]))
        )
        slide = Glide(old, replace(old, x=rest.x, y=rest.y), start, end)
        piece.then(start, slide if face == old.face else Toss(place, rest, start, end, 0.3, 0.3))
        self._note(Act.KNOCKED, end, piece, end - start)

    def change_room(self, seconds: float, **changes: float) -> None:
        """The names are those of `Room`."""
        self.room = self.room._replace(**changes)
        self._room.go(self.until, self.until + seconds, floats(*self.room))
        self.wait(seconds)
