"""Keeps each die's identity from one reading to the next."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from vision.dice import Die, Problem
from vision.pixels import Floats, Image
from vision.tracker.arm_colours import arm_colours
from vision.tracker.arrival import Journey, is_in_plain_view, trace
from vision.tracker.cups import CupTest
from vision.tracker.floor import Floor
from vision.tracker.identity import (
    KNOCK_SECONDS,
    NUDGE,
    ROLL,
    SAME_LIKENESS,
    SAME_PLACE,
    Candidate,
    Track,
    better_read,
    is_same,
    may_have_been_knocked,
    widths_apart,
)
from vision.tracker.landings import Arrival, Landing
from vision.tracker.patches import cut_patch, likeness
from vision.tracker.scene import Scene

# Set on drawn and filmed clips.
_STEADY_LIKENESS = 0.92
_UNCHANGED_LIKENESS = 0.985  # a second reading of such a picture could only agree with the first
_RECHECK_SECONDS = 0.8  # for a die whose thumbnail shows no change, or only an arm
_SURE_SECONDS, _DOUBTFUL_SECONDS = 0.05, 0.3  # of stillness after the first reading
_IN_HAND_SHARE = 0.35  # of the square around a die: with this much arm, it is being held
_HELD_SECONDS = 0.4  # no hand holds a die still for so long, so the "arm" is a shadow
_RELEASE_SECONDS = 0.45  # a hand cannot pick a die up and throw again as quickly as this
_VACATED_SECONDS = 0.2  # a struck die can leave its place this long before the throw is seen
_THROWN_AREA = 0.3  # in dice, of loose pixels that move
_ROLLED_IN_SECONDS = 0.2  # a die that was seen to roll for this long is in no cup
_REMEMBERED_SECONDS = 10.0  # a hand of the floor's own colour can make a place seem empty
_MOST_TRACKS = 40  # a patterned cloth can offer any number of marks


class Tracks:
    def __init__(self, scene: Scene) -> None:
        self.candidates: list[Candidate] = []
        self._scene, self.floor, self._ids = scene, Floor(scene), count()
        self._cups = CupTest(scene, self.floor)
        self._tracks: list[Track] = []

    @property
    def lying(self) -> list[Track]:
        return [track for track in self._tracks if not track.gone]

    @property
    def in_view(self) -> list[Die]:
        return [track.die for track in self._tracks if track.lost_at is None]

    @property
    def touched_at(self) -> float:
        """When an arm last hid a die that has not been seen since."""
        return max((each.lost_at or 0 for each in self._tracks if each.touched), default=-math.inf)

    def _cut(self, image: Image, die: Die) -> Floats:
        return cut_patch(image, self._scene.in_frame(die), die.size * self._scene.movement.turn)

    def _likeness(self, patch: Floats, image: Image, die: Die, slack: int = 2) -> float:
        across = die.size * self._scene.movement.turn
        return likeness(patch, image, self._scene.in_frame(die), across, slack)

    @property
    def are_more_coming(self) -> bool:
        """Whether a die has stopped in the open, and is still to be reported."""
        return any(
            not (each.in_cup or self._is_held(each.die) or self._is_half_hidden(each.die))
            for each in self.candidates
        )

    def _is_held(self, die: Die) -> bool:
        now = self._scene.now
        around = now.arm.copy()
        for each in self.candidates:
            around[now.window(each.die, 0.8)] = 0
        return now.share(around, die, 1.5) > _IN_HAND_SHARE

    def _is_half_hidden(self, die: Die) -> bool:
        """Whether it may be a known die with a finger over some pips, which makes a 6 a good 3."""
        now = self._scene.now
        return now.share(now.cover, die, 0.7) > 0.1 and any(
            widths_apart(die, track.die) < NUDGE and die.face < track.die.face
            for track in self.lying
        )

    def doubt_emblems(self) -> None:
        for track in self._tracks:
            if track.die.emblem:
                die = replace(track.die, problem=Problem.UNKNOWN_FACE, confidence=0)
                track.landing = replace(track.landing, die=die)

    def check(self, image: Image, was_away: bool) -> None:
        """Compare each die with its patch, which needs no reading.

        If the camera `was_away`, a hand may have taken any die that is missing.
        """
        now = self._scene.now
        for track in self._tracks:
            self._check(track, image)
            track.touched |= was_away and track.lost_at is not None
        steady = []
        for each in self.candidates:
            if any(widths_apart(each.die, die) < NUDGE for die in self.in_view):
                continue  # it was read while a known die did not look like itself
            if (alike := self._likeness(each.patch, image, each.die, 1)) > _STEADY_LIKENESS:
                each.confirmed |= alike > _UNCHANGED_LIKENESS and not each.die.problem
                steady.append(each)
        self.candidates = steady
        self._tracks = [
            track
            for track in self._tracks[-_MOST_TRACKS:]
            if not track.gone or now.time - (track.lost_at or 0) < _REMEMBERED_SECONDS
        ]

    def _check(self, track: Track, image: Image) -> None:
        scene, now, die = self._scene, self._scene.now, track.die
        if track.gone and track.touched and now.time - (track.lost_at or 0) > KNOCK_SECONDS:
            return
        is_recent = now.time - track.checked_at < _RECHECK_SECONDS
        if (
            track.lost_at is None
            and is_recent
            and not (track.may_have_changed or now.share(scene.strange, die, 0.6))
        ):
            return
        bare = now.share(scene.clutter, die, 0.5) < 0.1
        may_be_there = not (track.gone and (bare or track.touched))
        is_still_covered = track.touched and is_recent and now.share(now.arm, die, 1) == 1
        if may_be_there and not is_still_covered:
            track.checked_at = now.time
            track.likeness = self._likeness(track.patch, image, die)
            track.likeness_when_read = max(track.likeness_when_read, track.likeness)
            if track.likeness > SAME_LIKENESS:
                track.lost_at = track.gone_at = None
                track.touched = track.struck = track.seen_bare = track.claimed = False
                return
        if track.lost_at is None:
            track.lost_at = now.time
        # The frame before counts too, as a quick hand is past by the time a die is missed.
        recent = list(scene.history)[-2:]
        track.touched |= may_be_there and any(each.share(each.arm, die, 1) > 0.1 for each in recent)
        if bare:
            track.seen_bare = True
            track.leave(now.time)
        since = recent[0].time
        was_just_there = track.gone_at is None or since - track.gone_at < _VACATED_SECONDS
        if was_just_there and since - track.lost_at < _RELEASE_SECONDS:
            # In both frames, as a die that is only uncovered seems to move in one.
            thrown = min(np.count_nonzero(each.tumbling[each.window(die, ROLL)]) for each in recent)
            track.struck |= bool(thrown > _THROWN_AREA * scene.die_pixels**2)

    def take_reading(
        self,
        image: Image,
        dice: Sequence[Die],
        looked_at: Sequence[Track | Candidate],
        is_soft: bool,
    ) -> None:
        """`looked_at` are those whose places the reading covered.

        A picture that `is_soft` cannot overrule what a sharper one showed.
        """
        now = self._scene.now
        for die in dice:
            known = (track.die for track in self.lying if not track.touched)
            if not (is_soft and any(widths_apart(die, old) < SAME_PLACE for old in known)):
                self._match(image, die)
        for each in looked_at:
            if isinstance(each, Track) and not now.share(now.cover, each.die, 0.7):
                each.likeness_when_read = each.likeness
            if any(widths_apart(die, each.die) < SAME_PLACE for die in dice):
                continue
            if isinstance(each, Candidate):
                self.candidates = [other for other in self.candidates if other is not each]
            elif each.lost_at is not None and not is_soft and is_in_plain_view(now, each.die):
                each.leave(now.time)

    def _match(self, image: Image, die: Die) -> None:
        time = self._scene.now.time
        for track in self.lying:
            if track.lost_at is None and widths_apart(die, track.die) < NUDGE:
                if die.problem or track.die.problem or die.face == track.die.face:
                    if (better := better_read(die, track.die)) is not track.die:
                        track.landing = replace(track.landing, die=better)
                        track.patch = self._cut(image, better)
                    return
                if self._is_half_hidden(die):
                    return
                track.lost_at, track.touched, track.gone_at = time, True, time
        for each in self.candidates:
            if widths_apart(die, each.die) < NUDGE:
                agrees = die.face == each.die.face or bool(die.problem or each.die.problem)
                each.confirmed = agrees
                each.die = better_read(die, each.die) if agrees else die
                return
        self.candidates.append(Candidate(die, self._cut(image, die), time))

    def land(self, image: Image, reach: int, first_seen: float) -> None:
        """Candidates that have stayed put become landings. The view began at `first_seen`."""
        time = self._scene.now.time
        for each in list(self.candidates):
            wait = _DOUBTFUL_SECONDS if each.die.problem else _SURE_SECONDS
            if self._is_held(each.die):
                wait = math.inf if each.die.problem else _HELD_SECONDS
            if not each.confirmed or time - each.since < wait or self._is_half_hidden(each.die):
                continue
            in_cup = self._cups.is_in_a_cup(image, each.die)
            if in_cup and each.in_cup:
                continue
            journey = trace(self._scene.history, each.die)
            each.in_cup = in_cup and journey.rolled < _ROLLED_IN_SECONDS
            if not each.in_cup:
                self.candidates.remove(each)
                if journey.rested <= first_seen:
                    journey = replace(journey, arrival=Arrival.FOUND)
                self._land(image, each.die, journey, reach)

    def _is_same(self, track: Track, image: Image, die: Die, journey: Journey) -> bool:
        alike = self._likeness(track.patch, image, replace(die, size=track.die.size))
        return is_same(track, die, journey, alike)

    def _land(self, image: Image, die: Die, journey: Journey, reach: int) -> None:
        scene = self._scene
        lost = sorted(
            (track for track in self._tracks if track.lost_at is not None),
            key=lambda track: (track.die.face != die.face, widths_apart(die, track.die)),
        )
        near = (track for track in lost if widths_apart(die, track.die) <= NUDGE)
        same = next((track for track in near if self._is_same(track, image, die, journey)), None)
        knocked = [track for track in lost if may_have_been_knocked(track, die, journey, scene.now)]
        for track in lost:
            if widths_apart(die, track.die) < NUDGE:  # two dice cannot share a place
                track.struck |= not track.touched
                track.touched = True
                track.leave(scene.now.time)
        if same:
            kept = replace(better_read(die, same.die), x=die.x, y=die.y, size=die.size)
            self._tracks.remove(same)
            self._tracks.append(Track(replace(same.landing, die=kept), self._cut(image, die)))
            return
        tumbled = journey.arrival is Arrival.TUMBLED
        hand, sleeve = arm_colours(journey.release, scene.history, scene.die_pixels)
        landing = Landing(
            next(self._ids),
            die,
            journey.rested,
            journey.arrival,
            journey.rolled,
            journey.side,
            reach,
            self.floor.is_outside(die, tumbled),
            look=hand,
            sleeve=sleeve,
        )
        if knocked:
            # A die is more often knocked along than over, so one with the same face comes first.
            old = min(
                knocked,
                key=lambda old: (
                    old.die.face != die.face,
                    widths_apart(die, old.die) + old.claimed,
                ),
            )
            old.claimed = True
            old.leave(scene.now.time)
            apart = widths_apart(die, old.die)
            landing = replace(landing, arrival=Arrival.KNOCKED, was=old.landing.id, travelled=apart)
        if not die.problem and journey.arrival is not Arrival.FOUND:
            self.floor.note(die, tumbled)
            self._cups.note_in_the_open(image, die)
        self._tracks.append(Track(landing, self._cut(image, die)))
