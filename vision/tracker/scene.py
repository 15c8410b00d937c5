"""Sorts each thumbnail into tray, arm and loose things, and says which parts need reading."""

from collections import deque

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Image
from vision.tracker.change import Change
from vision.tracker.masks import Mask, grown, shrunk, without_specks
from vision.tracker.movement import Movement
from vision.tracker.references import References
from vision.tracker.snapshot import Snapshot
from vision.tracker.thumbnail import Thumbnail

# Areas are in dice. They and the times were set on drawn and filmed clips.
_ARM_AREA = 2.5  # the least, for something that reaches in from the picture's edge
_BULKY_AREA = 22.0  # the least, for something that does not; five dice in flight are smaller
_LOOSE_AREA = 0.4
_SWAYING_AREA = 0.15  # of moving pixels, for an arm not to be at rest
_ARM_EDGE_SHARE = 0.04  # with fewer sharp pixels than this, a patch is coloured light
_PAUSED_ARM_SECONDS = 0.25  # dice beside an arm are looked for once it has paused this long
_PARKED_SECONDS = 2.0  # anything that is still for this long is part of the scene
_LASTING_SECONDS = 8.0  # and after this long, part of the empty tray
_RESTLESS_SECONDS = 6.0  # a place that has been strange for this long is taken as it is
_RELIGHTING_SECONDS = 1.5  # how quickly the references follow light that changes unevenly
_UPKEEP_SECONDS = 0.45  # between those slow changes to the references
_HISTORY_SECONDS = 3.0
_USUAL_DIE_PIXELS = 9.0
_BORDER_PIXELS = 3


class Scene:
    """Both of its references take in whatever stays, so neither can remain wrong for long."""

    def __init__(self, small: Image, scale: float, time: float) -> None:
        self.history: deque[Snapshot] = deque()
        self.die_pixels = _USUAL_DIE_PIXELS
        self.references = References(small, time)
        self.unread: Mask = np.ones(small.shape[:2], np.uint8)
        """What has changed, is still, and has not been read since."""
        nothing = np.zeros_like(self.unread)
        self.restless: Mask = nothing
        """What differs from the frame before, be it only by grain or flicker."""
        self.strange: Mask = nothing
        """What differs from the tray as it last settled."""
        self.clutter: Mask = nothing
        """Whatever is not part of the empty tray."""
        self.still: Mask = nothing
        self._read = self._reaching = self._resting = nothing
        self._scale, self._kept_up_at, self._swayed_at = scale, time, time - 1
        self._moved_at = np.full(small.shape[:2], time - 1)
        self._familiar_at = np.full(small.shape[:2], time)
        self._bare_at = self._familiar_at.copy()
        self._familiar = self._bare = nothing
        rows, columns = np.indices(small.shape[:2])
        height, width = small.shape[:2]
        inset = np.minimum.reduce([rows, columns, height - 1 - rows, width - 1 - columns])
        self._border = np.flatnonzero(inset < _BORDER_PIXELS)
        outwards = ((columns / width - 0.5) + 1j * (rows / height - 0.5)).take(self._border)
        self._outwards = outwards / np.abs(outwards)

    @property
    def now(self) -> Snapshot:
        return self.history[-1]

    @property
    def movement(self) -> Movement:
        """Of the tray since the first frame, in the frame's pixels."""
        return self.references.remainder.after(self.references.anchor).scaled(1 / self._scale)

    def in_frame(self, die: Die) -> complex:
        return self.movement.of(complex(die.x, die.y))

    def aligned(self, small: Image, time: float) -> Thumbnail:
        arms = self.now.cover if self.history else self._resting
        return self.references.aligned(small, time, arms)

    def see(self, picture: Thumbnail, time: float) -> Snapshot:
        """The picture is one that `aligned` gave."""
        references = self.references
        references.relight(picture)
        since_previous = Change(picture, references.previous)
        moving, self.restless = since_previous.sharp, since_previous.restless
        references.previous = picture
        self._moved_at[grown(moving, 1).view(bool)] = time
        since_settled = Change(picture, references.settled)
        since_empty = Change(picture, references.empty)
        self.strange, self.clutter = since_settled.solid, since_empty.solid
        self._resting = self._resting & self.clutter
        arm, loose = self._sorted(self.strange & self.clutter, since_settled.sharp, moving)
        crossing = (moving & (arm | loose)).take(self._border)
        self.history.append(
            Snapshot(
                time,
                references.anchor,
                self._scale,
                cv2.convertScaleAbs(picture.colours),
                references.empty.colours,
                references.light,
                moving,
                arm,
                arm | self._resting,
                loose,
                loose & moving,
                complex(self._outwards @ crossing),
            )
        )
        while self.history[0].time < time - _HISTORY_SECONDS and len(self.history) > 2:
            self.history.popleft()

        stirring = without_specks(moving)
        if np.count_nonzero(stirring & self._reaching) > _SWAYING_AREA * self.die_pixels**2:
            self._swayed_at = time
        self.still = 1 - grown(stirring, self.die_pixels * 0.3)
        self._read = self._read & self.still & arm
        self.unread = since_settled.sharp & since_empty.sharp & self.still & (1 - self._read)
        if cv2.countNonZero(self.unread & arm):
            hurried = arm & (self._moved_at > time - _PAUSED_ARM_SECONDS)
            self.unread &= 1 - (arm & grown(hurried, self.die_pixels * 0.6))
        return self.now

    def _sorted(self, foreign: Mask, sharp: Mask, moving: Mask) -> tuple[Mask, Mask]:
        """The arms, and the smaller things."""
        die_area = self.die_pixels**2
        arm, loose, self._reaching = (np.zeros_like(foreign) for _ in range(3))
        if not cv2.countNonZero(foreign):
            return arm, loose
        # When fingers move on a hand that has been at rest, only they are foreign.
        waking = np.count_nonzero(moving & self._resting) > _SWAYING_AREA * die_area
        beside_a_hand = grown(self._resting, 2) if waking else None
        joined = shrunk(grown(foreign, 2), 2)
        labels, (height, width) = cv2.connectedComponents(joined)[1], joined.shape
        outlines, nesting = cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for outline, (*_, parent) in zip(outlines, nesting[0].tolist(), strict=True):
            x, y, wide, high = cv2.boundingRect(outline)
            if parent >= 0 or wide * high <= _LOOSE_AREA * die_area:
                continue
            box = np.s_[y : y + high, x : x + wide]
            thing = labels[box] == labels[outline[0, 0, 1], outline[0, 0, 0]]
            area, edges = np.count_nonzero(thing), np.count_nonzero(thing & sharp[box])
            if area <= _LOOSE_AREA * die_area or edges <= _ARM_EDGE_SHARE * area:
                continue
            at_the_edge = min(x, y, width - x - wide, height - y - high) < _BORDER_PIXELS
            reaches_in = (at_the_edge and area > _ARM_AREA * die_area) or (
                beside_a_hand is not None and (thing & beside_a_hand[box]).any()
            )
            (arm if reaches_in or area > _BULKY_AREA * die_area else loose)[box] |= thing
            if reaches_in:
                self._reaching[box] |= thing
        return arm, loose

    def _reaching_in(self, mask: Mask) -> Mask:
        """Its parts that are joined to the picture's edge, unlike a mat that a hand has left."""
        if not cv2.countNonZero(mask):
            return mask
        labels = cv2.connectedComponents(grown(mask, 1))[1]
        joined: Mask = mask & np.isin(labels, labels.take(self._border))
        return joined

    def learn(self, read: Mask, dice: Mask, waiting: Mask) -> None:
        """Take in the latest picture, given where it was read, and where dice lie or may lie."""
        now, references = self.now, self.references
        self._read = self._read | (read & self.still)
        self._familiar = self._familiar | (1 - self.strange)
        self._bare = self._bare | (1 - self.clutter)
        explained = read & self.still & (1 - (grown(now.arm, self.die_pixels / 2) | waiting))
        if cv2.countNonZero(explained & self.strange):
            references.settle(references.previous, explained)
        references.settle(references.empty, self.strange & (1 - grown(self.clutter, 2)))
        if now.time - self._kept_up_at >= _UPKEEP_SECONDS:
            self._take_in_what_stays(dice)

    def _take_in_what_stays(self, dice: Mask) -> None:
        now, references = self.now, self.references
        picture = references.previous
        self._familiar_at[self._familiar.view(bool)] = now.time
        self._bare_at[self._bare.view(bool)] = now.time
        self._familiar = self._bare = np.zeros_like(dice)
        parked = np.maximum(self._moved_at, self._familiar_at) < now.time - _PARKED_SECONDS
        # The middle of a hand that sways looks still, and without it the fingers would seem loose.
        parked &= (self._reaching == 0) | (self._swayed_at < now.time - _PARKED_SECONDS)
        parked |= self._familiar_at < now.time - _RESTLESS_SECONDS
        references.settle(picture, parked.view(np.uint8))
        self._resting = self._reaching_in(self._resting | (self._reaching & parked))
        lasting = np.maximum(self._moved_at, self._bare_at) < now.time - _LASTING_SECONDS
        references.take_as_empty(picture, lasting & (1 - dice))
        # Slowly, and well away from arms, since part of an arm can match the floor.
        calm = 1 - grown(now.arm | now.loose | now.moving, 2 * self.die_pixels)
        share = min((now.time - self._kept_up_at) / _RELIGHTING_SECONDS, 1 / 3)
        self._kept_up_at = now.time
        references.settle(picture, calm, share)
        references.take_as_empty(picture, calm & (1 - (dice | self.clutter)), share)
