"""One frame at a time: steady it, read only what has changed and stopped, and report the tray."""

import cmath
import math
from dataclasses import replace

import cv2
import numpy as np

from vision.pixels import Image
from vision.reader.quality import is_dark
from vision.tracker.banding import Banding
from vision.tracker.blanking import blanked
from vision.tracker.focus import Focus
from vision.tracker.landings import Blindness, TrayState
from vision.tracker.masks import Mask, grown
from vision.tracker.outline import Outline
from vision.tracker.pace import Activity, Pace
from vision.tracker.readings import Read, Readings
from vision.tracker.scene import Scene
from vision.tracker.thumbnail import Thumbnail, reduced
from vision.tracker.tracks import Tracks
from vision.tracker.visibility import BLIND_SECONDS, Visibility, disturbance

_ROLLING_AREA = 0.15  # in dice, of moving pixels
_PLAINLY_LIT = 60  # of 255
_PICKING_UP_SECONDS = 1.0  # after a die was hidden
_LEAVING_SHARE = 0.97  # of its area in the frame before; with less, an arm is leaving
_UNSEEN_SECONDS = 0.3  # a hand can take a die in a gap as long as this


class Tracker:
    def __init__(self, read: Read, outline: Outline | None = None) -> None:
        self._read, self._outline = read, outline or Outline()
        self._shape: tuple[int, ...] = ()

    def _start(self, image: Image, time: float) -> None:
        self._shape, small = image.shape, reduced(image)
        self._scene = Scene(small, small.shape[1] / image.shape[1], time)
        self._tracks, self._visibility, self._focus = Tracks(self._scene), Visibility(), Focus()
        self._state = TrayState(time, started=time)
        self._readings = Readings(self._read, self._outline, self._scene, self._tracks)
        self._pace, self._looked_at, self._first_seen = Pace(), -math.inf, time
        self._banding, self._was_unreadable = Banding(), False

    def read_emblems_again(self) -> None:
        """The dice keep their ids, so a face that changes is no new landing."""
        if self._shape:
            self._tracks.doubt_emblems()
            self._readings.read_everything_next()

    def see(self, picture: Image, time: float) -> TrayState:
        """Places are in the pixels of `outline.crop(picture)`."""
        image = self._outline.crop(picture)
        if image.shape != self._shape:
            self._start(image, time)
        if self._pace.is_too_soon(time) or (
            self._pace.has_no_news(image, time) and not self._readings.is_due(time)
        ):
            return replace(self._state, time=time)
        levelled = self._banding.levelled(image, time)
        if self._banding.drift is not None:
            self._scene.references.relight_rows(self._banding.drift)
        if thumbnail := self._readable(levelled, time):
            self._look(levelled, thumbnail, time)
        else:
            self._state = replace(self._state, rolling=False, hand=False)
        self._was_unreadable = not thumbnail
        self._pace.note_look(image, time, self._activity(time))
        movement = self._scene.movement
        self._state = replace(
            self._state,
            time=time,
            blind=self._visibility.blind,
            shift=(movement.shift.real, movement.shift.imag),
            turn=cmath.phase(movement.turn),
        )
        return self._state

    def floor_in(self, image: Image, margin: float = 0) -> Mask:
        """Within the tray's outline, or else within `margin` die widths of where dice have lain."""
        floor = np.zeros(image.shape[:2], np.uint8)
        if self._outline.corners:
            cv2.fillPoly(floor, [self._outline.corners_in(image).astype(np.int32)], (1,))
        elif places := self._tracks.floor.places_used():
            points = np.array([(place.real, place.imag) for place in places], np.int32)
            cv2.fillConvexPoly(floor, hull := cv2.convexHull(points), (1,))
            if margin:
                size = self._scene.die_pixels * image.shape[1] / self._scene.unread.shape[1]
                cv2.polylines(floor, [hull], True, (1,), round(2 * margin * size))
        return floor

    def floor_only(self, picture: Image) -> Image:
        """The picture last given to `see`, cropped, with all but the floor and its dice blanked."""
        image, scene = self._outline.crop(picture), self._scene
        floor = self.floor_in(image)
        # Whoever leans over the tray is found as an arm.
        if scene.history and cv2.countNonZero(scene.now.cover):
            margin = scene.die_pixels / 2 + scene.references.remainder.farthest(scene.unread.shape)
            clear = 1 - grown(scene.now.cover, margin)
            clear = cv2.resize(clear, image.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
            cv2.bitwise_and(floor, clear, floor)
        inside = tuple(each for each in self._state.dice if not each.outside)
        return blanked(image, floor, replace(self._state, dice=inside).in_picture)

    def _readable(self, image: Image, time: float) -> Thumbnail | None:
        """The steadied thumbnail. A dark or blurred frame gives none, as it would lose the dice."""
        small = reduced(image)
        if small[::8, ::8].max() < _PLAINLY_LIT and is_dark(small):
            self._visibility.note(Blindness.DARK, time)
            return None
        picture = self._scene.aligned(small, time)
        self._focus.check(image, time, self._scene.references.landmarks.are_soft_in(picture))
        if self._focus.has_faded and self._focus.is_blurred and self._scene.history:
            self._note_any_fault(time)
            return None
        return picture

    def _note_any_fault(self, time: float) -> None:
        is_banded = self._banding.drift is not None
        self._visibility.note(disturbance(self._scene, self._focus.is_blurred, is_banded), time)

    def _activity(self, time: float) -> Activity:
        if self._state.rolling or self._visibility.is_troubled or self._readings.read_at == time:
            return Activity.BUSY
        if not self._state.hand:
            return Activity.NONE
        history = self._scene.history
        if self._tracks.candidates or cv2.countNonZero(history[-1].loose) or len(history) < 2:
            return Activity.BUSY
        # An arm that leaves may be uncovering dice, unless it came to pick some up.
        now, before = (cv2.countNonZero(history[n].arm) for n in (-1, -2))
        is_picking_up = time - self._tracks.touched_at < _PICKING_UP_SECONDS
        return (
            Activity.REACHING if is_picking_up or now > _LEAVING_SHARE * before else Activity.BUSY
        )

    def _look(self, image: Image, picture: Thumbnail, time: float) -> None:
        scene, tracks = self._scene, self._tracks
        if self._visibility.blind or time - self._looked_at > BLIND_SECONDS:
            self._first_seen = time
            self._readings.read_everything_next()
        was_away = self._was_unreadable and time - self._looked_at > _UNSEEN_SECONDS
        self._looked_at = time
        if was_away:  # what has changed since then is not moving now
            scene.references.previous = picture
        now = scene.see(picture, time)
        self._note_any_fault(time)
        hand = bool(now.arm.any())
        reach = self._state.reach + (hand and not self._state.hand)

        tracks.check(image, was_away)
        read = self._readings.read_what_is_due(image, time, self._focus.has_faded)
        tracks.land(image, reach, self._first_seen)
        lying = tracks.lying
        dice = now.mask_of(track.die for track in lying)
        scene.learn(read, dice, now.mask_of(each.die for each in tracks.candidates))

        stirring = cv2.countNonZero(now.tumbling & (1 - now.mask_of(tracks.in_view)))
        rolling = tracks.are_more_coming or stirring > _ROLLING_AREA * scene.die_pixels**2
        self._state = replace(
            self._state,
            dice=tuple(sorted((track.report for track in lying), key=lambda each: each.id)),
            rolling=rolling and not self._visibility.blind,
            hand=hand and not self._visibility.blind,
            reach=reach,
        )
