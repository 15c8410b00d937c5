"""The pictures that each frame is compared with, kept in line with the tray and the light."""

import cv2
import numpy as np

from vision.pixels import Floats, Image
from vision.tracker.masks import Mask, grown
from vision.tracker.movement import STILL
from vision.tracker.steadying import Landmarks
from vision.tracker.thumbnail import Thumbnail

_MOST_PIXELS = 12.0  # if the tray moves further, the references move with it before it has stopped
_STEADY_SECONDS = 0.3
_LANDMARK_SECONDS = 2.0  # dice that come and go are too few of the landmarks to renew them sooner
_ARM_MARGIN_PIXELS = 8


class References:
    """The tray as it last settled, the tray with nothing in it, and the frame before."""

    def __init__(self, small: Image, time: float) -> None:
        self.settled = self.empty = self.previous = Thumbnail(small.astype(np.float32))
        self._first = self.empty
        self.landmarks, self._marked_at = Landmarks(self.settled), time
        self.anchor = STILL
        """From the first frame to the references, in the thumbnail's pixels."""
        self.remainder = STILL
        """From the references to the latest frame."""
        self.jolt = STILL
        """From the frame before to the latest."""
        self._jolted_at = time

    @property
    def light(self) -> Floats:
        """The mean colour of the first frame in the present light, which no new thing can alter."""
        light: Floats = self._first.mean_colour * self._first.gains_to(self.empty)
        return light

    def aligned(self, small: Image, time: float, arms: Mask) -> Thumbnail:
        """The frame, with any movement of the tray undone.

        What comes into view is added to the references, except where `arms` may be hiding it.
        """
        if time - self._marked_at > _LANDMARK_SECONDS:
            self.landmarks, self._marked_at = Landmarks(self.settled), time
        picture = self._moved_back(small)
        self.jolt = self.landmarks.movement_in(picture, self.jolt)
        if self.jolt != STILL:
            self.remainder, self._jolted_at = self.remainder.after(self.jolt), time
            picture = self._moved_back(small)
        # Each move softens the references and loses their edges, so shaking must not move them.
        has_stopped = time - self._jolted_at > _STEADY_SECONDS
        is_far = self.remainder.farthest(small.shape) > _MOST_PIXELS
        if self.remainder == STILL or self.landmarks.are_soft_in(picture):
            return picture
        if not (has_stopped or is_far):
            # What has left the frame is taken to be as it was.
            return Thumbnail(self.remainder.undone.filled(picture.colours, self.settled.colours))
        picture, hidden = Thumbnail(small.astype(np.float32)), grown(arms, _ARM_MARGIN_PIXELS)
        behind = cv2.copyTo(
            self.remainder.applied(self.empty.colours), hidden, picture.colours.copy()
        )
        self.settled, self.empty, self.previous = (
            Thumbnail(self.remainder.filled(self.remainder.applied(each.colours), behind))
            for each in (self.settled, self.empty, self.previous)
        )
        self.anchor, self.remainder = self.remainder.after(self.anchor), STILL
        self.landmarks, self._marked_at = Landmarks(self.settled), time
        return picture

    def _moved_back(self, small: Image) -> Thumbnail:
        colours = small.astype(np.float32)
        return Thumbnail(self.remainder.undone.applied(colours))

    def relight_rows(self, gains: Floats) -> None:
        """There is a gain for each row of the frame."""
        height = len(self.empty.colours)
        rows = cv2.resize(gains[:, None], (1, height), interpolation=cv2.INTER_AREA)
        rows = cv2.GaussianBlur(rows, (1, 3), 0)[..., None]
        self.settled, self.empty, self.previous = (
            Thumbnail(each.colours * rows) for each in (self.settled, self.empty, self.previous)
        )

    def relight(self, picture: Thumbnail) -> None:
        self.settled, self.empty, self.previous = (
            each.lit_like(picture) for each in (self.settled, self.empty, self.previous)
        )

    def settle(self, picture: Thumbnail, where: Mask, share: float = 1) -> None:
        self.settled = _mixed(self.settled, picture, where, share)

    def take_as_empty(self, picture: Thumbnail, where: Mask, share: float = 1) -> None:
        self.empty = _mixed(self.empty, picture, where, share)


def _mixed(reference: Thumbnail, picture: Thumbnail, where: Mask, share: float) -> Thumbnail:
    if not cv2.countNonZero(where):
        return reference
    new = picture.colours
    if share < 1:
        new = cv2.addWeighted(new, share, reference.colours, 1 - share, 0)
    return Thumbnail(cv2.copyTo(new, where, reference.colours.copy()))
