"""Each player's colour and flag. The patterns tell players apart without their colours."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from kiosk.club.people import Roster
from kiosk.rules.events import Player

Colour = tuple[int, int, int]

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
