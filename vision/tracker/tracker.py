"""One frame at a time: steady it, read only what has changed and stopped, and report the tray."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median
from typing import Protocol

import cv2
import numpy as np

from vision.dice import Die, Reading
from vision.pixels import Box, Image
from vision.reader.quality import is_blurred, is_dark
from vision.tracker.arrival import is_in_plain_view
from vision.tracker.blanking import blanked
from vision.tracker.change import Mask, grown, shrunk, thumbnail
from vision.tracker.landings import Blindness, TrayState
from vision.tracker.outline import Outline
from vision.tracker.pace import Pace
from vision.tracker.scene import Scene
from vision.tracker.tracks import Candidate, Track, Tracks
from vision.tracker.visibility import BLIND_SECONDS, Visibility, disturbance

# Set on drawn and filmed clips.
_UNREAD_AREA = 0.12  # in dice, the least that is worth a reading
_MOST_REGIONS = 6
_SWEEP_SECONDS = 0.4  # the whole picture is read this long after the last change
_QUICK_DOUBT_SECONDS, _SLOW_DOUBT_SECONDS = 0.15, 3.0  # between readings of a die in doubt
_FRESH_DOUBT_SECONDS = 2.0
_LOST_SECONDS = 0.3  # between readings of the place of a die that no longer looks the same
_ROLLING_AREA = 0.15  # in dice, of moving pixels
_FOCUS_SECONDS = 0.5  # between checks of the focus


class Read(Protocol):
    def __call__(
        self, image: Image, die_size: float | None, regions: Sequence[Box] | None
    ) -> Reading: ...


class Tracker:
    def __init__(self, read: Read, outline: Outline | None = None) -> None:
        self._read, self._outline = read, outline or Outline()
        self._shape: tuple[int, ...] = ()

    def _start(self, image: Image, small: Image, time: float) -> None:
        self._shape = image.shape
        self._scale = small.shape[1] / image.shape[1]
        self._scene = Scene(small, self._scale, time)
        self._tracks, self._visibility = Tracks(self._scene), Visibility()
        self._state = TrayState(time, started=time)
        self._sizes: deque[float] = deque(maxlen=5)
        self._pace, self._searched = Pace(), np.zeros_like(self._scene.unread)
        self._looked_at = self._read_at = self._focus_checked_at = -math.inf
        self._sweep_at = self._first_seen = time
        self._blurred = False

    def read_emblems_again(self) -> None:
        """The dice keep their ids, so a face that changes is no new landing."""
        if self._shape:
            self._tracks.doubt_emblems()
            self._sweep_at = -math.inf

    def see(self, picture: Image, time: float) -> TrayState:
        """Places are in the pixels of `outline.crop(picture)`."""
        image = self._outline.crop(picture)
        if image.shape == self._shape and self._pace.is_too_soon(time):
            return replace(self._state, time=time)
        small = thumbnail(image)
        if image.shape != self._shape:
            self._start(image, small, time)
        if self._pace.has_no_news(small, time) and not self._is_reading_due(time):
            return replace(self._state, time=time)
        if is_dark(small):
            self._visibility.note(Blindness.DARK, time)
            self._state = replace(self._state, rolling=False, hand=False)
        else:
            self._look(image, small, time)
        is_busy = self._state.rolling or self._state.hand or self._visibility.is_troubled
        self._pace.note_look(small, time, is_busy or self._read_at == time)
        self._state = replace(self._state, time=time, blind=self._visibility.blind)
        return self._state

    def floor_only(self, picture: Image) -> Image:
        """The picture last given to `see`, cropped, with all but the floor and its dice blanked."""
        image, scene = self._outline.crop(picture), self._scene
        floor = np.zeros(image.shape[:2], np.uint8)
        if self._outline.corners:
            cv2.fillPoly(floor, [self._outline.corners_in(image).astype(np.int32)], (1,))
        elif places := self._tracks.floor.places_used(scene):
            points = np.array([(place.real, place.imag) for place in places], np.int32)
            cv2.fillConvexPoly(floor, cv2.convexHull(points), (1,))
        # Whoever leans over the tray is found as an arm.
        arms = grown(scene.now.arm, scene.die_pixels / 2)
        floor[cv2.resize(arms, image.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0] = 0
        inside = tuple(each for each in self._state.dice if not each.outside)
        return blanked(image, floor, replace(self._state, dice=inside).in_picture)

    def _look(self, image: Image, small: Image, time: float) -> None:
        scene, tracks = self._scene, self._tracks
        if self._visibility.blind or time - self._looked_at > BLIND_SECONDS:
            self._first_seen = self._sweep_at = time
        self._looked_at = time
        now = scene.see(small, time)
        in_focus_at = self._focus_checked_at if self._looked_at > self._first_seen else time
        if time - self._focus_checked_at >= _FOCUS_SECONDS * (1 if self._blurred else 2):
            self._focus_checked_at, self._blurred = time, is_blurred(image)
        fault = disturbance(scene, self._blurred)
        self._visibility.note(fault, time, in_focus_at if self._blurred else time)
        hand = bool(now.arm.any())
        reach = self._state.reach + (hand and not self._state.hand)

        tracks.check(image)
        read = self._read_what_is_due(image, time)
        tracks.land(image, reach, self._first_seen)
        lying = tracks.lying
        dice = self._mask_of(track.die for track in lying)
        scene.learn(read, dice, self._mask_of(each.die for each in tracks.candidates))

        in_view = self._mask_of(track.die for track in lying if track.lost_at is None)
        stirring = cv2.countNonZero(now.loose & now.moving & (1 - in_view))
        waiting = any(not tracks.is_held(each.die) for each in tracks.candidates)
        rolling = waiting or stirring > _ROLLING_AREA * scene.die_pixels**2
        self._state = replace(
            self._state,
            dice=tuple(sorted((track.report for track in lying), key=lambda each: each.id)),
            rolling=rolling and not self._visibility.blind,
            hand=hand and not self._visibility.blind,
            reach=reach,
            shift=(scene.shift.real, scene.shift.imag),
        )

    def _mask_of(self, dice: Iterable[Die], widths: float = 0.9) -> Mask:
        now = self._scene.now
        mask = np.zeros_like(now.arm)
        for die in dice:
            mask[now.window(die.x, die.y, die.size * widths)] = 1
        return mask

    def _wanting_a_reading(self, time: float) -> Iterable[Die]:
        now, waited = self._scene.now, time - self._read_at
        for each in self._tracks.candidates:
            if not each.confirmed:
                yield each.die
        for track in self._tracks.lying:
            die = track.die
            if track.lost_at is not None:
                if waited >= _LOST_SECONDS and is_in_plain_view(now, die):
                    yield die
            elif die.problem:
                fresh = time - track.landing.rested < _FRESH_DOUBT_SECONDS
                if waited >= (_QUICK_DOUBT_SECONDS if fresh else _SLOW_DOUBT_SECONDS):
                    yield die

    def _is_reading_due(self, time: float) -> bool:
        return time >= self._sweep_at or any(self._wanting_a_reading(time))

    def _changed_parts(self) -> Mask:
        scene = self._scene
        in_view = (track.die for track in self._tracks.lying if track.lost_at is None)
        known = self._mask_of([*in_view, *(each.die for each in self._tracks.candidates)], 0.7)
        unread = scene.unread & (1 - known)
        if cv2.countNonZero(unread) < _UNREAD_AREA * scene.die_pixels**2:
            return np.zeros_like(scene.unread)
        count, labels = cv2.connectedComponents(grown(unread, scene.die_pixels * 0.35))
        worth_it = np.bincount(labels[unread.view(bool)], minlength=count) >= (
            _UNREAD_AREA * scene.die_pixels**2
        )
        parts: Mask = worth_it.view(np.uint8).take(np.asarray(labels, np.int32))
        return parts

    def _read_what_is_due(self, image: Image, time: float) -> Mask:
        """Returns the parts of the thumbnail that are now accounted for."""
        scene, tracks = self._scene, self._tracks
        parts = changed = self._changed_parts()
        sweep = time >= self._sweep_at
        if sweep:
            parts, self._sweep_at = np.ones_like(parts), math.inf
        elif changed.any():
            self._sweep_at = time + _SWEEP_SECONDS
        parts = parts | self._mask_of(self._wanting_a_reading(time), 0.4)
        if parts.any():
            self._read_at = time
            dice = self._dice_in(image, None if sweep else self._regions(parts))
            now, known = scene.now, list[Track | Candidate]([*tracks.lying, *tracks.candidates])
            covered = [each for each in known if now.share(parts, each.die.x, each.die.y, 0) > 0.5]
            tracks.take_reading(image, dice, covered)
        return parts | self._mask_of(track.die for track in tracks.lying if track.lost_at is None)

    def _regions(self, parts: Mask) -> list[Box]:
        contours, _ = cv2.findContours(parts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = [cv2.boundingRect(contour) for contour in contours]
        if len(boxes) > _MOST_REGIONS:
            boxes = [cv2.boundingRect(parts)]
        scale = self._scale
        return [
            ((x - 1) / scale, (y - 1) / scale, (x + wide + 1) / scale, (y + high + 1) / scale)
            for x, y, wide, high in boxes
        ]

    def _may_be_of_another_size(self, reading: Reading, is_whole: bool) -> bool:
        """Whether something new lies in the tray, with no arm near, and no dice were read.

        A search at every size is slow, so each thing gets only one, and a die in flight gets none.
        """
        now, lying = self._scene.now, self._scene.still_clutter
        self._searched &= self._scene.clutter
        if now.arm.any() or any(not die.problem for die in reading.dice):
            return False
        if not is_whole and (self._sizes or (now.loose & now.moving).any()):
            return False
        new = shrunk(lying, 1) & (1 - self._searched)
        if is_new := cv2.countNonZero(new) > self._scene.die_pixels**2 / 2:
            self._searched |= lying
        return is_new

    def _dice_in(self, image: Image, regions: list[Box] | None) -> list[Die]:
        """In the tray's coordinates."""
        scene = self._scene
        is_first = len(scene.history) == 1
        reading = self._read(image, None if is_first else scene.die_pixels / self._scale, regions)
        if self._may_be_of_another_size(reading, regions is None):
            reading = self._read(image, None, None)
        reading = self._outline.within(reading, image)
        self._sizes.extend(die.size for die in reading.dice if not die.problem)
        if self._sizes:
            scene.die_pixels = median(self._sizes) * self._scale
        shift, now = scene.shift, scene.now
        dice = [
            replace(die, x=die.x - shift.real, y=die.y - shift.imag)
            for die in reading.dice + reading.maybes
        ]
        # A die in flight is often readable, but it is not at rest.
        return [die for die in dice if now.share(now.moving, die.x, die.y, die.size * 0.5) < 0.2]
