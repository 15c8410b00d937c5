"""Matches the dice of one rest with those of the rests before."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

from vision.dice import Die
from vision.snapshot import Seen, SeenDie

_EXACTLY, _NUDGE, _JOLT = 0.12, 0.5, 1.0  # in die widths


class Clues(Protocol):
    """What was seen between two rests."""

    def disturbed(self, die: Die) -> bool:
        """Whether anything at all moved at the die's place."""

    def rolled(self, die: Die) -> bool:
        """Whether something small moved there with no hand near."""

    def handled(self, die: Die) -> bool:
        """Whether a hand was over that place at any time."""

    def covered(self, die: Die) -> bool:
        """Whether a hand or a cup is over that place now."""


def apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / one.size


def _clearer(now: Die, before: Die) -> Die:
    """A die that has been read surely keeps its face when it is half hidden."""
    return replace(before, x=now.x, y=now.y) if now.problem and not before.problem else now


class Tracker:
    def __init__(self) -> None:
        self._ids = count()
        self._in_view: list[SeenDie] = []
        self._under_cover: list[SeenDie] = []
        self._just_gone: list[SeenDie] = []

    def follow(self, dice: Sequence[Die], clues: Clues) -> tuple[SeenDie, ...]:
        # Where nothing has moved nothing has changed, whatever the reader now makes of it.
        found = [
            replace(old, seen=Seen.STAYED)
            for old in self._in_view
            if not old.die.problem and not clues.disturbed(old.die)
        ]
        earlier = [old for old in self._in_view if all(old.id != kept.id for kept in found)]
        hidden = self._under_cover + self._just_gone
        left = [die for die in dice if all(apart(die, kept.die) > _NUDGE for kept in found)]

        a_throw = any(map(clues.rolled, left))

        def match(seen: Seen, pool: list[SeenDie], fits: Callable[[Die, Die], bool]) -> None:
            pairs = [(die, old) for die in left for old in pool if fits(die, old.die)]
            for die, old in sorted(pairs, key=lambda pair: apart(pair[0], pair[1].die)):
                if die in left and old in pool:
                    left.remove(die)
                    pool.remove(old)
                    found.append(replace(old, die=_clearer(die, old.die), seen=seen))

        def alike(die: Die, old: Die) -> bool:
            in_doubt = bool(die.problem or old.problem)
            return die.face == old.face or (in_doubt and not clues.rolled(die))

        def stayed(die: Die, old: Die) -> bool:
            reach = _NUDGE
            if clues.rolled(die):  # jolted, unless a hand could have picked it up and thrown it
                reach = _EXACTLY if clues.handled(old) else _JOLT
            return apart(die, old) < reach and alike(die, old)

        def uncovered(die: Die, old: Die) -> bool:
            return apart(die, old) < _EXACTLY and alike(die, old) and not clues.rolled(die)

        def slid(die: Die, old: Die) -> bool:
            by_hand = not clues.rolled(die) and (clues.handled(old) or not a_throw)
            return by_hand and die.face == old.face and not (die.problem or old.problem)

        match(Seen.STAYED, earlier, stayed)
        match(Seen.WAS_HIDDEN, hidden, uncovered)
        match(Seen.SLID, earlier, slid)
        for die in left:
            seen = Seen.NEW if clues.disturbed(die) else Seen.STAYED
            found.append(SeenDie(next(self._ids), die, seen, clues.rolled(die)))
        was_covered = [old for old in self._under_cover if old in hidden]
        self._under_cover = [old for old in was_covered + earlier if clues.covered(old.die)]
        # A hand of the floor's own colour goes unnoticed, so the others get one rest's grace.
        self._just_gone = [old for old in earlier if old not in self._under_cover]
        self._in_view = found
        return tuple(found)
