"""Keeps each die's identity from one reading to the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from vision.dice import Die, Problem
from vision.pixels import Floats, Image
from vision.tracker.arrival import Journey, is_in_plain_view, trace
from vision.tracker.floor import Floor
from vision.tracker.landings import Arrival, Landing
from vision.tracker.patches import cut_patch, likeness
from vision.tracker.scene import Scene

# Distances are in die widths. They and the times were set on drawn and filmed clips.
_UNMOVED, _SAME_PLACE, _NUDGE, _ROLL = 0.08, 0.15, 0.45, 4.0
_SAME_LIKENESS, _STEADY_LIKENESS = 0.85, 0.92
_SURE_SECONDS, _DOUBTFUL_SECONDS = 0.05, 0.3  # of stillness after the first reading
_IN_HAND_SHARE = 0.35  # of the square around a die: with this much arm, it is being held
_HELD_SECONDS = 0.4  # no hand holds a die still for so long, so the "arm" is a shadow
_KNOCK_SECONDS = 1.2  # from leaving one place to resting at the next
_REMEMBERED_SECONDS = 10.0  # a hand of the floor's own colour can make a place seem empty
_MOST_TRACKS = 40  # a patterned cloth can offer any number of marks


@dataclass(eq=False)
class Track:
    landing: Landing
    patch: Floats
    lost_at: float | None = None
    """Since when it has not looked as it did."""
    touched: bool = False
    """An arm has been over it since then."""
    gone: bool = False
    """Its place has been seen empty."""
    knocked: float = math.inf
    """How far off the nearest landing is that may be this die with another face."""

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


def _apart(one: Die, other: Die) -> float:
    return abs(complex(one.x - other.x, one.y - other.y)) / max(one.size, other.size)


def _better(new: Die, old: Die) -> Die:
    """A die that has been read surely keeps its face when it is half hidden."""
    return new if old.problem and (not new.problem or new.confidence > old.confidence) else old


class Tracks:
    def __init__(self, scene: Scene) -> None:
        self.candidates: list[Candidate] = []
        self._scene, self.floor, self._ids = scene, Floor(), count()
        self._tracks: list[Track] = []

    @property
    def lying(self) -> list[Track]:
        return [track for track in self._tracks if not track.gone]

    def _place(self, die: Die) -> complex:
        return complex(die.x, die.y) + self._scene.shift

    def _cut(self, image: Image, die: Die) -> Floats:
        return cut_patch(image, self._place(die), die.size)

    def is_held(self, die: Die) -> bool:
        now = self._scene.now
        around = now.arm.copy()
        for each in self.candidates:
            around[now.window(each.die.x, each.die.y, each.die.size * 0.8)] = 0
        return now.share(around, die.x, die.y, die.size * 1.5) > _IN_HAND_SHARE

    def doubt_emblems(self) -> None:
        for track in self._tracks:
            if track.die.emblem:
                die = replace(track.die, problem=Problem.UNKNOWN_FACE, confidence=0)
                track.landing = replace(track.landing, die=die)

    def check(self, image: Image) -> None:
        """Compare each die with its patch, which needs no reading."""
        now = self._scene.now
        for track in self._tracks:
            die = track.die
            bare = now.share(self._scene.clutter, die.x, die.y, die.size * 0.5) < 0.1
            if track.gone and (bare or track.touched):
                continue
            if likeness(track.patch, image, self._place(die), die.size, 2) > _SAME_LIKENESS:
                track.lost_at, track.touched, track.gone = None, False, False
                track.knocked = math.inf
            elif track.lost_at is None:
                track.lost_at = now.time
            if track.lost_at is not None:
                # The frame before counts too, as a quick hand is past by the time a die is missed.
                recent = list(self._scene.history)[-2:]
                track.touched |= any(m.share(m.arm, die.x, die.y, die.size) > 0.1 for m in recent)
                track.gone |= bare
        self.candidates = [
            each
            for each in self.candidates
            if likeness(each.patch, image, self._place(each.die), each.die.size, 1)
            > _STEADY_LIKENESS
        ]
        self._tracks = [
            track
            for track in self._tracks[-_MOST_TRACKS:]
            if not track.gone or now.time - (track.lost_at or 0) < _REMEMBERED_SECONDS
        ]

    def take_reading(
        self, image: Image, dice: Sequence[Die], looked_at: Sequence[Track | Candidate]
    ) -> None:
        """`looked_at` are those whose places the reading covered."""
        now = self._scene.now
        for die in dice:
            self._match(image, die)
        for each in looked_at:
            if any(_apart(die, each.die) < _SAME_PLACE for die in dice):
                continue
            if isinstance(each, Candidate):
                self.candidates = [other for other in self.candidates if other is not each]
            elif each.lost_at is not None and is_in_plain_view(now, each.die):
                each.gone = True

    def _match(self, image: Image, die: Die) -> None:
        time = self._scene.now.time
        for track in self.lying:
            if track.lost_at is None and _apart(die, track.die) < _NUDGE:
                if die.problem or track.die.problem or die.face == track.die.face:
                    if (better := _better(die, track.die)) is not track.die:
                        track.landing = replace(track.landing, die=better)
                        track.patch = self._cut(image, better)
                    return
                track.lost_at, track.touched, track.gone = time, True, True
        for each in self.candidates:
            if _apart(die, each.die) < _NUDGE:
                agrees = die.face == each.die.face or bool(die.problem or each.die.problem)
                each.confirmed = agrees
                each.die = _better(die, each.die) if agrees else die
                return
        self.candidates.append(Candidate(die, self._cut(image, die), time))

    def land(self, image: Image, reach: int, first_seen: float) -> None:
        """Candidates that have stayed put become landings. The view began at `first_seen`."""
        time = self._scene.now.time
        for each in list(self.candidates):
            wait = _DOUBTFUL_SECONDS if each.die.problem else _SURE_SECONDS
            if self.is_held(each.die):
                wait = math.inf if each.die.problem else _HELD_SECONDS
            if each.confirmed and time - each.since >= wait:
                self.candidates.remove(each)
                self._land(image, each.die, reach, first_seen)

    def _land(self, image: Image, die: Die, reach: int, first_seen: float) -> None:
        journey = trace(self._scene.history, die)
        found = journey.rested <= first_seen
        tumbled = journey.arrival is Arrival.TUMBLED
        lost = sorted(
            (track for track in self._tracks if track.lost_at is not None),
            key=lambda track: (track.die.face != die.face, _apart(die, track.die)),
        )
        untouched = [
            track
            for track in lost
            if not (track.touched or found or journey.arrival is Arrival.PLACED)
            and journey.rested - journey.rolled - (track.lost_at or 0) < _KNOCK_SECONDS
            and _apart(die, track.die) < _ROLL
        ]
        same = next((track for track in lost if self._is_same(track, image, die, journey)), None)
        if not same and untouched and untouched[0].die.face == die.face:
            same = untouched[0] if _apart(die, untouched[0].die) < untouched[0].knocked else None
        for track in lost:
            if _apart(die, track.die) < _NUDGE:  # two dice cannot share a place
                track.gone = track.touched = True
        if same:
            kept = replace(_better(die, same.die), x=die.x, y=die.y, size=die.size)
            self._tracks.remove(same)
            self._tracks.append(Track(replace(same.landing, die=kept), self._cut(image, die)))
            return
        landing = Landing(
            next(self._ids),
            die,
            journey.rested,
            Arrival.FOUND if found else journey.arrival,
            journey.rolled,
            journey.side,
            reach,
            self.floor.is_outside(die, self._scene),
        )
        if sure := [track for track in untouched if not track.die.problem]:
            old = min(sure, key=lambda track: _apart(die, track.die) + (track.knocked < _ROLL))
            apart = _apart(die, old.die)
            old.gone, old.knocked = True, min(old.knocked, apart)
            landing = replace(landing, arrival=Arrival.KNOCKED, was=old.landing.id, travelled=apart)
        if tumbled and not die.problem:
            self.floor.note_thrown(die)
        self._tracks.append(Track(landing, self._cut(image, die)))

    def _is_same(self, track: Track, image: Image, die: Die, journey: Journey) -> bool:
        """Whether a lost die has only been uncovered, nudged or seen in another light."""
        apart, old = _apart(die, track.die), track.die
        tumbled = journey.arrival is Arrival.TUMBLED
        if apart > _NUDGE or not (die.face == old.face or die.problem or old.problem):
            return False
        if likeness(track.patch, image, self._place(die), old.size, 2) > _SAME_LIKENESS:
            # A die that was picked up may be thrown to much the same place, with the same face.
            away = journey.rested - journey.rolled - (track.lost_at or 0)
            thrown = tumbled and away > _KNOCK_SECONDS
            return not (track.gone and track.touched) or (apart < _UNMOVED and not thrown)
        if die.problem and not old.problem:
            return not track.gone and apart < 2 * _SAME_PLACE and not tumbled
        return not track.gone and not tumbled and die.face == old.face
