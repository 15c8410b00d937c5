"""Follows every frame in miniature: whether anything moves, and whether a hand is moving it."""

from collections import deque
from collections.abc import Iterable

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Image, shrink_to_fit

_THUMBNAIL = 200  # pixels along the longer side; the smallest useful die is then about 5 wide
_USUAL_DIE = 13.0
_SHARP_CHANGE, _ANY_CHANGE = 14, 12  # of 255, in any one colour
_CHANGED_PIXELS = 3
_HAND, _OBSTRUCTION = 12, 2  # the least areas, in dice; a huddle of five with shadows is under 12


def _largest_channel(change: Image) -> Image:
    blue, green, red = cv2.split(change)
    return cv2.max(cv2.max(blue, green), red)


def _sharp_change(now: Image, before: Image) -> Image:
    # Flicker and automatic exposure change every pixel by one factor, which is not motion.
    gain = (sum(cv2.mean(before)) + 1) / (sum(cv2.mean(now)) + 1)
    change = cv2.addWeighted(now, gain, before, -1, 0, dtype=cv2.CV_16S)
    # Nor is the shadow of someone leaning in: it has soft edges, and dice and hands do not.
    sharp = cv2.convertScaleAbs(cv2.absdiff(change, cv2.blur(change, (7, 7))))
    return cv2.threshold(_largest_channel(sharp), _SHARP_CHANGE, 1, cv2.THRESH_BINARY)[1]


def _any_change(now: Image, before: Image) -> Image:
    # The median, because a hand can fill enough of the view to move the mean.
    gain = np.median((before[::10, ::10] + 1.0) / (now[::10, ::10] + 1.0))
    change = cv2.absdiff(cv2.convertScaleAbs(now, alpha=float(gain)), before)
    return cv2.threshold(_largest_channel(change), _ANY_CHANGE, 1, cv2.THRESH_BINARY)[1]


def _square(width: float) -> Image:
    return np.ones((max(round(width), 1),) * 2, np.uint8)


class Motion:
    def __init__(self, image: Image) -> None:
        self.shape = image.shape
        self.thumbnail = self._anchor = self._at_rest = self._shrunk(image)
        self.hand_in_view = False
        self._scale = self.thumbnail.shape[1] / image.shape[1]
        self._die = _USUAL_DIE
        self._clear_views: deque[Image] = deque(maxlen=3)
        self._nothing: Image = np.zeros(self.thumbnail.shape[:2], np.uint8)
        self._disturbed = self._nothing + 1
        self._rolled = self._handled = self._covered = self._nothing

    @staticmethod
    def _shrunk(image: Image) -> Image:
        return cv2.blur(shrink_to_fit(image, _THUMBNAIL), (3, 3))

    @property
    def anything_rolled(self) -> bool:
        return bool(self._rolled.any())

    def moves(self, image: Image) -> bool:
        previous, now = self.thumbnail, self._shrunk(image)
        self.thumbnail = now
        # Against the first frame of the stillness, not the last, so that slow motion adds up.
        moved = _sharp_change(now, self._anchor)
        if cv2.countNonZero(moved) <= _CHANGED_PIXELS:
            return False
        self._anchor = now
        stirred = _any_change(now, previous)
        hands = self._hands(stirred | _any_change(now, self._at_rest))
        self.hand_in_view = bool(hands.any())
        self._disturbed = self._disturbed | moved | stirred
        self._handled = self._handled | hands
        self._rolled = self._rolled | cv2.subtract(moved, cv2.dilate(hands, _square(self._die)))
        return True

    def _hands(self, changed: Image) -> Image:
        """The parts that are large, or that reach in from outside the picture."""
        joined = cv2.dilate(changed, _square(self._die * 0.3))
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
        left, top, width, height, area = boxes.T
        rows, columns = changed.shape
        reaches_in = (left == 0) | (top == 0) | (left + width == columns) | (top + height == rows)
        is_hand = area > self._die**2 * np.where(reaches_in, 2.5, _HAND)
        is_hand[0] = False
        hands: Image = is_hand.astype(np.uint8).take(labels)
        return hands

    def is_obstructed(self, dice: Iterable[Die]) -> bool:
        """Whether something much bigger than a die is here that was in no recent clear view."""
        strange = self._nothing + bool(self._clear_views)
        for view in self._clear_views:
            strange &= _any_change(self.thumbnail, view)
        whole = cv2.morphologyEx(strange, cv2.MORPH_OPEN, _square(self._die * 0.5))
        for die in dice:
            centre = round(die.x * self._scale), round(die.y * self._scale)
            cv2.circle(strange, centre, round(die.size * self._scale * 1.2), (0,), -1)
        bulky = cv2.morphologyEx(strange, cv2.MORPH_OPEN, _square(self._die * 0.8))
        obstructed = cv2.countNonZero(bulky) > _OBSTRUCTION * self._die**2
        self._covered = whole if obstructed else self._nothing
        self.hand_in_view = obstructed
        return obstructed

    def begin_again(self, die_size: float | None) -> None:
        """The rest has been reported, and what follows is measured from it."""
        self._disturbed = self._rolled = self._handled = self._nothing
        if die_size:
            self._die = die_size * self._scale
        if not self.hand_in_view:
            self._at_rest = self.thumbnail
            if len(self._clear_views) > 1:
                self._clear_views.pop()
            self._clear_views.append(self.thumbnail)

    def accept_obstruction(self) -> None:
        """It has stayed, so it is a parked cup or glass, or a change of light."""
        self._clear_views.append(self.thumbnail)
        self._at_rest, self.hand_in_view = self.thumbnail, False

    def _share(self, mask: Image, die: Die) -> float:
        x, y, reach = die.x * self._scale, die.y * self._scale, die.size * self._scale * 0.55
        part = mask[max(round(y - reach), 0) : round(y + reach) + 1]
        part = part[:, max(round(x - reach), 0) : round(x + reach) + 1]
        return float(part.mean()) if part.size else 0

    def disturbed(self, die: Die) -> bool:
        return self._share(self._disturbed, die) > 0.02

    def rolled(self, die: Die) -> bool:
        return self._share(self._rolled, die) > 0.08

    def handled(self, die: Die) -> bool:
        return self._share(self._handled, die) > 0.5

    def covered(self, die: Die) -> bool:
        return self._share(self._covered, die) > 0.5
