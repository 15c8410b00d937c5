"""What is kept about each die, and the rules for whether a die that lands is a known one."""

import math
from dataclasses import dataclass, replace

from vision.dice import Die
from vision.pixels import Floats
from vision.tracker.arrival import Journey, is_in_plain_view
from vision.tracker.landings import Arrival, Landing
from vision.tracker.snapshot import Snapshot

# Distances are in die widths. They and the times were set on drawn and filmed clips.
_UNMOVED, SAME_PLACE, NUDGE, ROLL = 0.08, 0.15, 0.45, 4.0
SAME_LIKENESS = 0.85
_ONE_PIP_LIKENESS = 0.04  # a pip more or less takes away at least this much
KNOCK_SECONDS = 1.2  # from leaving one place to resting at the next


@dataclass(eq=False)
class Track:
    landing: Landing
    patch: Floats
    lost_at: float | None = None
    """Since when it has not looked as it did."""
    touched: bool = False
    """An arm has been over it since then."""
    struck: bool = False
    """That arm was throwing other dice, so they may have knocked this one away."""
    gone_at: float | None = None
    """When its place was first seen empty."""
    seen_bare: bool = False
    """The floor has been seen there, which is surer than a reading that finds no die."""
    claimed: bool = False
    """A landing has been reported that may be this die."""
    checked_at: float = -math.inf
    likeness: float = 1
    """To its patch, when it was last checked."""
    likeness_when_read: float = 1

    @property
    def may_have_changed(self) -> bool:
        """A 4 that is turned into a 5 still looks much as it did."""
        return self.likeness < self.likeness_when_read - _ONE_PIP_LIKENESS

    @property
    def gone(self) -> bool:
        return self.gone_at is not None

    def leave(self, time: float) -> None:
        if self.gone_at is None:
            self.gone_at = time

    @property
    def die(self) -> Die:
        return self.landing.die

    @property
    def report(self) -> Landing:
        return self.landing if self.lost_at is None else replace(self.landing, hidden=True)


@dataclass(eq=False)
class Candidate:
    """A die that has been read once, and may yet move."""

    die: Die
    patch: Floats
    since: float
    confirmed: bool = False
    in_cup: bool = False


def widths_apart(one: Die, other: Die) -> float:
    return abs(complex(one.x - other.x, one.y - other.y)) / max(one.size, other.size)


def better_read(new: Die, old: Die) -> Die:
    """A die that has been read surely keeps its face when it is half hidden."""
    return new if old.problem and (not new.problem or new.confidence > old.confidence) else old


def may_have_been_knocked(track: Track, die: Die, journey: Journey, now: Snapshot) -> bool:
    """Whether a lost die may be the one that has landed, moved by other dice or by a jolt."""
    old = track.die
    if old.problem or journey.arrival is Arrival.FOUND or widths_apart(die, old) > ROLL:
        return False
    if journey.set_off - (track.lost_at or 0) > KNOCK_SECONDS:
        return False
    if journey.arrival is Arrival.PLACED and not track.struck:
        return False
    has_left = track.gone or is_in_plain_view(now, old)
    return not track.touched or (track.struck and (has_left or widths_apart(die, old) < 1))


def is_same(track: Track, die: Die, journey: Journey, alike: float) -> bool:
    """Whether a lost die has only been uncovered, nudged or seen in another light.

    `alike` is the likeness of its patch to the die that has landed.
    """
    apart, old = widths_apart(die, track.die), track.die
    tumbled = journey.arrival is Arrival.TUMBLED
    if apart > NUDGE or not (die.face == old.face or die.problem or old.problem):
        return False
    if journey.rested < (track.lost_at or 0):  # only the light or the focus has changed
        return True
    if apart < _UNMOVED and not track.seen_bare:  # the edge of a shadow can alter a die's look
        return True
    if alike > SAME_LIKENESS:
        # A die that was picked up may be thrown to much the same place, with the same face.
        thrown = tumbled and journey.set_off - (track.lost_at or 0) > KNOCK_SECONDS
        return not (track.gone and track.touched) or (apart < _UNMOVED and not thrown)
    if track.gone or tumbled:
        return False
    if die.problem and not old.problem:
        return apart < 2 * SAME_PLACE
    # Under a hand or a cup, another die with the same face may have come to lie near by.
    return die.face == old.face and (apart < SAME_PLACE or not track.touched)
