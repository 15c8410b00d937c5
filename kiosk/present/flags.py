"""Each player's colour and flag. The patterns tell players apart without their colours."""

from collections.abc import Sequence
from enum import StrEnum
from math import cos, sin, tau
from typing import NamedTuple

from kiosk.club.people import Roster
from kiosk.rules.events import Player

Colour = tuple[int, int, int]
Point = tuple[float, float]

# All are light enough to carry dark lettering, and neighbours differ most.
_COLOURS = (
    (255, 122, 112),
    (96, 200, 255),
    (255, 214, 80),
    (104, 222, 150),
    (206, 156, 255),
    (255, 168, 72),
    (88, 226, 216),
    (255, 150, 206),
    (194, 226, 92),
    (226, 226, 236),
)


class Pattern(StrEnum):
    CROSS = "cross"
    DISC = "disc"
    SALTIRE = "saltire"
    BAND = "band"
    QUARTERS = "quarters"
    DIAMOND = "diamond"
    BARS = "bars"
    SLOPE = "slope"
    FRAME = "frame"
    HALF = "half"
    WEDGE = "wedge"


def block(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


DARK_PARTS: dict[Pattern, list[list[Point]]] = {
    Pattern.CROSS: [block(40, 0, 60, 70), block(0, 25, 100, 45)],
    Pattern.DISC: [[(50 + 22 * cos(n * tau / 36), 35 + 22 * sin(n * tau / 36)) for n in range(36)]],
    Pattern.SALTIRE: [
        [(0, 0), (14, 0), (100, 60), (100, 70), (86, 70), (0, 10)],
        [(100, 0), (86, 0), (0, 60), (0, 70), (14, 70), (100, 10)],
    ],
    Pattern.BAND: [block(0, 23, 100, 47)],
    Pattern.QUARTERS: [block(0, 0, 50, 35), block(50, 35, 100, 70)],
    Pattern.DIAMOND: [
        [(0, 0), (50, 0), (0, 35)],
        [(100, 0), (50, 0), (100, 35)],
        [(0, 70), (50, 70), (0, 35)],
        [(100, 70), (50, 70), (100, 35)],
    ],
    Pattern.BARS: [block(20, 0, 40, 70), block(60, 0, 80, 70)],
    Pattern.SLOPE: [[(0, 70), (100, 0), (100, 70)]],
    Pattern.FRAME: [
        *(block(16, y, 84, y + 10) for y in (13, 47)),
        *(block(x, 13, x + 10, 57) for x in (16, 74)),
    ],
    Pattern.HALF: [block(50, 0, 100, 70)],
    Pattern.WEDGE: [[(0, 0), (62, 35), (0, 70)]],
}
"""Polygons, on a flag that is 100 wide and 70 high."""


class Flag(NamedTuple):
    colour: Colour
    pattern: Pattern

    @classmethod
    def numbered(cls, number: int) -> "Flag":
        """The first 110 all differ."""
        return cls(_COLOURS[number % len(_COLOURS)], list(Pattern)[number % len(Pattern)])


def own_flag(player_id: str, roster: Roster) -> Flag | None:
    """Only regulars have one."""
    return Flag.numbered(person.flag) if (person := roster.person(player_id)) else None


def flags_of(players: Sequence[Player], roster: Roster) -> tuple[Flag, ...]:
    """A regular always has their own. The others take the first colour and pattern least in use."""
    flags = [own_flag(player.id, roster) for player in players]
    for seat, flag in enumerate(flags):
        if not flag:
            colours, patterns = zip(*filter(None, flags), strict=True) if any(flags) else ((), ())
            flags[seat] = Flag(min(_COLOURS, key=colours.count), min(Pattern, key=patterns.count))
    return tuple(filter(None, flags))
