"""Sorts each thumbnail into tray, arm and loose things, and says which parts need reading."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pixels import Floats, Image
from vision.tracker.change import Change, Mask, grown, log_grey, shrunk
from vision.tracker.steadying import measure_shift, shifted

# Areas are in dice. They and the times were set on drawn and filmed clips.
_ARM_AREA = 2.5  # the least, for something that reaches in from the picture's edge
_BULKY_AREA = 16.0  # the least, for something that does not; five dice with shadows are smaller
_LOOSE_AREA = 0.4
_ARM_EDGE_SHARE = 0.04  # with fewer sharp pixels than this, a patch is coloured light
_PAUSED_ARM_SECONDS = 0.25  # dice beside an arm are looked for once it has paused this long
_PARKED_SECONDS = 2.0  # anything that is still for this long is part of the scene
_LASTING_SECONDS = 8.0  # and after this long, part of the empty tray
_RESTLESS_SECONDS = 6.0  # a place that has been strange for this long is taken as it is
_RELIGHTING_SECONDS = 1.5  # how quickly the references follow light that changes unevenly
_HISTORY_SECONDS = 3.0
_USUAL_DIE_PIXELS = 9.0
_BORDER_PIXELS = 3


@dataclass(frozen=True, eq=False)
class Moment:
    """One steadied thumbnail."""

    time: float
    anchor: complex
    """Where the origin of the tray's coordinates is, in the thumbnail's pixels."""
    scale: float
    """Thumbnail pixels to each pixel of the frame."""
    grey: Floats
    moving: Mask
    arm: Mask
    loose: Mask
    """Things smaller than an arm that are not yet part of the scene."""
    entry: complex
    """Towards the edge over which something is moving. Its length is the amount, in pixels."""

    def window(self, x: float, y: float, reach: float) -> tuple[slice, slice]:
        """The square that extends `reach` each way from a place in the tray's coordinates."""
        at, half = complex(x, y) * self.scale + self.anchor, max(round(reach * self.scale), 1)
        column, row = math.floor(at.real), math.floor(at.imag)
        return (
            slice(max(row - half, 0), max(row + half + 1, 0)),
            slice(max(column - half, 0), max(column + half + 1, 0)),
        )

    def share(self, mask: Mask, x: float, y: float, reach: float) -> float:
        part = mask[self.window(x, y, reach)]
        return np.count_nonzero(part) / part.size if part.size else 0


class Scene:
    """Holds two references: the tray as it last settled, and the tray with nothing in it.

    Both take in whatever stays, so neither can remain wrong for more than a few seconds.
    """

    def __init__(self, small: Image, scale: float, time: float) -> None:
        self.history: deque[Moment] = deque()
        self.die_pixels = _USUAL_DIE_PIXELS
        self.empty: Floats = small.astype(np.float32)
        self.unread: Mask = np.ones(small.shape[:2], np.uint8)
        """What has changed, is still, and has not been read since."""
        self.restless: Mask = np.zeros_like(self.unread)
        """What differs from the frame before, be it only by grain or flicker."""
        self.jolt = 0.0
        """How far the tray shifted since the frame before, in the thumbnail's pixels."""
        self._settled = self._previous = self.empty
        self._scale, self._anchor, self._remainder = scale, 0j, 0j
        self._learnt_at = time
        self._moved_at = np.full(small.shape[:2], time - 1)
        self._familiar_at = np.full(small.shape[:2], time)
        self._bare_at = self._familiar_at.copy()
        self._read: Mask = np.zeros_like(self.unread)
        self._strange = self._unlike_empty = self._still = self._read
        rows, columns = np.indices(small.shape[:2])
        height, width = small.shape[:2]
        inset = np.minimum.reduce([rows, columns, height - 1 - rows, width - 1 - columns])
        self._border = np.flatnonzero(inset < _BORDER_PIXELS)
        outwards = ((columns / width - 0.5) + 1j * (rows / height - 0.5)).take(self._border)
        self._outwards = outwards / np.abs(outwards)

    @property
    def now(self) -> Moment:
        return self.history[-1]

    @property
    def shift(self) -> complex:
        """Of the tray since the first frame, in the frame's pixels."""
        return (self._anchor + self._remainder) / self._scale

    @property
    def clutter(self) -> Mask:
        """Whatever is not part of the empty tray."""
        return self._unlike_empty

    @property
    def still_clutter(self) -> Mask:
        return self._unlike_empty & self._still

    def see(self, small: Image, time: float) -> Moment:
        picture = self._steadied(small.astype(np.float32))
        since_previous = Change(picture, self._previous)
        moving, self.restless = since_previous.sharp, since_previous.restless
        self._previous = picture
        self._moved_at[grown(moving, 1).view(bool)] = time
        since_settled, since_empty = Change(picture, self._settled), Change(picture, self.empty)
        self._settled = since_settled.relit(self._settled)
        self.empty = since_empty.relit(self.empty)
        self._strange, self._unlike_empty = since_settled.solid, since_empty.solid
        arm, loose = self._sorted(self._strange & self._unlike_empty, since_settled.sharp)
        crossing = (moving & (arm | loose)).take(self._border)
        entry = complex(self._outwards @ crossing)
        grey = log_grey(picture)
        self.history.append(
            Moment(time, self._anchor, self._scale, grey, moving, arm, loose, entry)
        )
        while self.history[0].time < time - _HISTORY_SECONDS and len(self.history) > 2:
            self.history.popleft()

        # Lone pixels are grain.
        stirring = (cv2.boxFilter(moving, -1, (3, 3), normalize=False) > 2).view(np.uint8)
        self._still = 1 - grown(stirring, self.die_pixels * 0.3)
        self._read &= self._still & arm
        hurried = arm & grown(
            arm & (self._moved_at > time - _PAUSED_ARM_SECONDS), self.die_pixels * 0.6
        )
        changed = since_settled.sharp & since_empty.sharp
        self.unread = changed & self._still & (1 - (self._read | hurried))
        return self.now

    def _steadied(self, picture: Floats) -> Floats:
        shift = measure_shift(picture, self._settled, self._remainder)
        self.jolt = abs(shift - self._remainder)
        if max(abs(shift.real), abs(shift.imag)) > 1:
            # The references move by whole pixels, which does not blur them.
            whole = complex(round(shift.real), round(shift.imag))
            self._anchor, shift = self._anchor + whole, shift - whole
            matrix = np.array([[1, 0, whole.real], [0, 1, whole.imag]])
            self._settled, self.empty, self._previous = (
                cv2.warpAffine(
                    reference,
                    matrix,
                    picture.shape[1::-1],
                    picture.copy(),
                    cv2.INTER_NEAREST,
                    cv2.BORDER_TRANSPARENT,
                )
                for reference in (self._settled, self.empty, self._previous)
            )
        self._remainder = shift
        return shifted(picture, -shift)

    def _sorted(self, foreign: Mask, sharp: Mask) -> tuple[Mask, Mask]:
        """The arms, and the smaller things."""
        if not foreign.any():
            return foreign, foreign
        joined = shrunk(grown(foreign, 2), 2)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
        area = boxes[:, cv2.CC_STAT_AREA]
        reaches_in = np.bincount(labels.take(self._border), minlength=count) > 0
        edges = np.bincount(labels[sharp.view(bool)], minlength=count)
        is_thing = (edges > _ARM_EDGE_SHARE * area) & (area > _LOOSE_AREA * self.die_pixels**2)
        is_thing[0] = False
        is_large = area > self.die_pixels**2 * np.where(reaches_in, _ARM_AREA, _BULKY_AREA)
        kinds = (is_thing * (1 + is_large)).astype(np.uint8).take(np.asarray(labels, np.int32))
        return kinds >> 1, kinds & 1

    def learn(self, read: Mask, dice: Mask, waiting: Mask) -> None:
        """Take in the latest picture, given where it was read, and where dice lie or may lie."""
        now, picture = self.now, self._previous
        self._read |= read & self._still
        self._familiar_at[self._strange == 0] = now.time
        self._bare_at[self._unlike_empty == 0] = now.time
        still_for = now.time - np.maximum(self._moved_at, self._familiar_at)
        parked = (still_for > _PARKED_SECONDS) | (self._familiar_at < now.time - _RESTLESS_SECONDS)
        explained = read & self._still & (1 - (grown(now.arm, self.die_pixels / 2) | waiting))
        cv2.copyTo(picture, explained | parked, self._settled)
        cv2.copyTo(self.empty, self._strange & (1 - grown(self._unlike_empty, 2)), self._settled)
        lasting = np.maximum(self._moved_at, self._bare_at) < now.time - _LASTING_SECONDS
        cv2.copyTo(picture, lasting & (1 - dice), self.empty)
        # Slowly, and well away from arms, since part of an arm can match the floor.
        calm = 1 - grown(now.arm | now.loose | now.moving, 2 * self.die_pixels)
        step = min(now.time - self._learnt_at, _RELIGHTING_SECONDS / 4) / _RELIGHTING_SECONDS
        self._learnt_at = now.time
        cv2.accumulateWeighted(picture, self._settled, step, calm)
        cv2.accumulateWeighted(picture, self.empty, step, calm & (1 - (dice | self._unlike_empty)))
