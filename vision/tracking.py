"""Matches the dice of one rest with those of the rests before."""

import math
from collections.abc import Sequence
from itertools import count

from vision.dice import Die
from vision.snapshot import Seen, SeenDie

# How far a die may be from where it was, in its own widths, for each explanation in turn.
_REACH = ((Seen.STAYED, 0.3), (Seen.WAS_HIDDEN, 0.15), (Seen.SLID, math.inf))
_MOST_HIDDEN = 10


def _apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / one.size


class Tracker:
    def __init__(self) -> None:
        self._ids = count()
        self._in_view: list[SeenDie] = []
        self._out_of_view: list[SeenDie] = []

    def follow(self, dice: Sequence[Die]) -> tuple[SeenDie, ...]:
        matched: dict[int, SeenDie] = {}
        for seen, reach in _REACH:
            earlier = self._out_of_view if seen is Seen.WAS_HIDDEN else self._in_view
            pairs = [
                (_apart(die, old.die), n, old) for n, die in enumerate(dice) for old in earlier
            ]
            for apart, n, old in sorted(pairs, key=lambda pair: pair[0]):
                free = n not in matched and old in earlier
                if free and apart < reach and old.die.face == dice[n].face:
                    matched[n] = SeenDie(old.id, dice[n], seen)
                    earlier.remove(old)
        self._out_of_view = (self._out_of_view + self._in_view)[-_MOST_HIDDEN:]
        self._in_view = [
            matched.get(n) or SeenDie(next(self._ids), die, Seen.NEW) for n, die in enumerate(dice)
        ]
        return tuple(self._in_view)
