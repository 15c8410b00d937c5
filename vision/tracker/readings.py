"""Decides where and when the reader looks, as reading is the slowest thing that is done."""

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
from vision.tracker.arrival import is_in_plain_view
from vision.tracker.identity import Candidate, Track
from vision.tracker.masks import Mask, grown, shrunk, without_specks
from vision.tracker.outline import Outline
from vision.tracker.scene import Scene
from vision.tracker.tracks import Tracks

# Set on drawn and filmed clips.
_UNREAD_AREA = 0.12  # in dice, the least that is worth a reading
_MOST_REGIONS = 6
_ROLLING_AREA = 0.6  # in dice, of moving pixels
_WAITING_SECONDS = 0.19  # the longest that a reading waits for other dice to stop
_SWEEP_SECONDS = 0.4  # whatever is not accounted for is read again this long after the last change
_WHOLE_SWEEP_SECONDS = 15.0  # and the whole picture with it, at most this often
_QUICK_DOUBT_SECONDS, _SLOW_DOUBT_SECONDS = 0.15, 3.0  # between readings of a die in doubt
_FRESH_DOUBT_SECONDS = 2.0
_LOST_SECONDS = 0.3  # between readings of the place of a die that no longer looks the same


class Read(Protocol):
    def __call__(
        self, image: Image, die_size: float | None, regions: Sequence[Box] | None
    ) -> Reading: ...


class Readings:
    def __init__(self, read: Read, outline: Outline, scene: Scene, tracks: Tracks) -> None:
        self._read, self._outline, self._scene, self._tracks = read, outline, scene, tracks
        self._sizes: deque[float] = deque(maxlen=5)
        self._searched = np.zeros_like(scene.unread)
        self.read_at = -math.inf
        self._waiting_since = math.inf
        self.read_everything_next()

    def read_everything_next(self) -> None:
        self._sweep_at = self._whole_sweep_at = -math.inf

    def _wanting_a_reading(self, time: float) -> Iterable[Die]:
        now, waited = self._scene.now, time - self.read_at
        for each in self._tracks.candidates:
            if not each.confirmed:
                yield each.die
        for track in self._tracks.lying:
            die = track.die
            if track.lost_at is not None:
                if waited >= _LOST_SECONDS and is_in_plain_view(now, die):
                    yield die
            elif track.may_have_changed:
                if is_in_plain_view(now, die) and not now.share(now.cover, die, 0.7):
                    yield die
            elif die.problem:
                fresh = time - track.landing.rested < _FRESH_DOUBT_SECONDS
                if waited >= (_QUICK_DOUBT_SECONDS if fresh else _SLOW_DOUBT_SECONDS):
                    yield die

    def is_due(self, time: float) -> bool:
        """For a frame that looks like the last. A sweep with nothing to read is called off."""
        if self._sweep_at <= time < self._whole_sweep_at and not self._unaccounted_for().any():
            self._sweep_at = math.inf
        return time >= self._sweep_at or any(self._wanting_a_reading(time))

    def _unaccounted_for(self) -> Mask:
        scene = self._scene
        return self._worth_reading(scene.clutter & scene.still & (1 - scene.now.arm), 1.1)

    def _can_wait(self, parts: Mask, time: float) -> bool:
        """Dice that stop while others still roll are read with them, which is cheaper."""
        scene = self._scene
        rolling = cv2.countNonZero(scene.now.tumbling) > _ROLLING_AREA * scene.die_pixels**2
        if not (rolling and parts.any()) or scene.now.arm.any():
            self._waiting_since = math.inf
            return False
        self._waiting_since = min(self._waiting_since, time)
        return time - self._waiting_since < _WAITING_SECONDS

    def _worth_reading(self, mask: Mask, known_widths: float) -> Mask:
        """Its parts that are large enough to be a die, and are not near a known one."""
        scene = self._scene
        if cv2.countNonZero(mask) < _UNREAD_AREA * scene.die_pixels**2:
            return np.zeros_like(mask)
        known = [*self._tracks.in_view, *(each.die for each in self._tracks.candidates)]
        unread = mask & without_specks(mask) & (1 - scene.now.mask_of(known, known_widths))
        if cv2.countNonZero(unread) < _UNREAD_AREA * scene.die_pixels**2:
            return np.zeros_like(scene.unread)
        count, labels = cv2.connectedComponents(grown(unread, scene.die_pixels * 0.35))
        worth_it = np.bincount(labels[unread.view(bool)], minlength=count) >= (
            _UNREAD_AREA * scene.die_pixels**2
        )
        parts: Mask = worth_it.view(np.uint8).take(np.asarray(labels, np.int32))
        return parts

    def read_what_is_due(self, image: Image, time: float, is_soft: bool) -> Mask:
        """Returns the parts of the thumbnail that are now accounted for."""
        scene, tracks = self._scene, self._tracks
        now, parts = scene.now, self._worth_reading(scene.unread, 0.7)
        if self._can_wait(parts, time):
            parts = np.zeros_like(parts)
        is_sweep = time >= self._sweep_at
        if is_whole := is_sweep and time >= self._whole_sweep_at:
            parts, self._whole_sweep_at = np.ones_like(parts), time + _WHOLE_SWEEP_SECONDS
        elif is_sweep:
            parts = parts | self._unaccounted_for()
        if is_sweep or parts.any():
            self._sweep_at = math.inf if is_sweep else time + _SWEEP_SECONDS
        parts = parts | now.mask_of(self._wanting_a_reading(time), 0.4)
        if parts.any():
            self.read_at = time
            dice = self._dice_in(image, None if is_whole else self._regions(parts), is_sweep)
            known = list[Track | Candidate]([*tracks.lying, *tracks.candidates])
            covered = [each for each in known if now.share(parts, each.die, 0) > 0.5]
            tracks.take_reading(image, dice, covered, is_soft)
        return parts | now.mask_of(tracks.in_view)

    def _regions(self, parts: Mask) -> list[Box]:
        contours, _ = cv2.findContours(parts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = [cv2.boundingRect(contour) for contour in contours]
        if len(boxes) > _MOST_REGIONS:
            boxes = [cv2.boundingRect(parts)]
        remainder, scale = self._scene.references.remainder, self._scene.now.scale
        regions = []
        for x, y, wide, high in boxes:
            half = complex(wide, high) / 2
            middle = remainder.of(complex(x, y) + half)
            low, far = ((middle + way * (half + 1 + 1j)) / scale for way in (-1, 1))
            regions.append((low.real, low.imag, far.real, far.imag))
        return regions

    def _may_be_of_another_size(self, reading: Reading, is_sweep: bool) -> bool:
        """Whether something new lies in the tray, with no arm near, and no dice were read.

        A search at every size is slow, so each thing gets only one, and a die in flight gets none.
        """
        now, lying = self._scene.now, self._scene.clutter & self._scene.still
        self._searched &= self._scene.clutter
        if now.arm.any() or any(not die.problem for die in reading.dice):
            return False
        if not is_sweep and (self._sizes or now.tumbling.any()):
            return False
        known = now.mask_of(self._tracks.in_view)
        new = shrunk(lying, 1) & (1 - (self._searched | known))
        if is_new := cv2.countNonZero(new) > self._scene.die_pixels**2 / 2:
            self._searched |= lying
        return is_new

    def _dice_in(self, image: Image, regions: list[Box] | None, is_sweep: bool) -> list[Die]:
        """In the tray's coordinates."""
        scene = self._scene
        is_first = len(scene.history) == 1
        reading = self._read(
            image, None if is_first else scene.die_pixels / scene.now.scale, regions
        )
        if self._may_be_of_another_size(reading, is_sweep):
            reading = self._read(image, None, None)
        reading = self._outline.within(reading, image)
        self._sizes.extend(die.size for die in reading.dice if not die.problem)
        if self._sizes:
            scene.die_pixels = median(self._sizes) * scene.now.scale
        now, to_tray, dice = scene.now, scene.movement.undone, []
        for die in reading.dice + reading.maybes:
            place = to_tray.of(complex(die.x, die.y))
            dice.append(replace(die, x=place.real, y=place.imag))
        # A die in flight is often readable, but it is not at rest.
        return [die for die in dice if now.share(now.moving, die, 0.5) < 0.2]
