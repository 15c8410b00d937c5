"""Scripted trays for the tracker's tests."""

from dataclasses import replace

import numpy as np

from vision.simulator.cube import Pose, lying_flat
from vision.simulator.motion import Toss
from vision.simulator.paint import floats
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray
from vision.tracker.tracker import Tracker


def faces(dice):
    return sorted(each.die.face for each in dice)


def pose(face, x, y, spin=0.3):
    return Pose(x, y, Tray.die_size, lying_flat(face, spin))


class Film:
    """A tracker over a scripted tray, on which a 6, a 5 and a 2 have been thrown.

    They stop at `places`, if those are given. `retouch` alters each picture, given its time.
    """

    def __init__(self, reader, fps=15, places=(), retouch=lambda picture, time: picture):
        rng = np.random.default_rng(4)
        self.top, self._tray = Tabletop(rng, Tray.floor, Tray.die_size), Tray(rng)
        self._tracker, self._fps, self._now = Tracker(reader.read), fps, 0
        self.dice, self.seen, self.retouch = self.top.pieces[:3], [], retouch
        self.run(0.4)
        if places:
            self.roll(self.dice, [pose(n, *at) for n, at in zip([6, 5, 2], places, strict=True)])
        else:
            self.top.throw(self.dice, [6, 5, 2])
        self.rested = self.top.until
        self.first = self.run().dice

    def roll(self, pieces, rests, seconds=0.6):
        """From the bottom of the picture, with no hand in view."""
        start = self.top.until
        self.top.wait(seconds)
        for piece, rest in zip(pieces, rests, strict=True):
            piece.then(start, Toss(floats(rest.x, 520), rest, start, self.top.until, 1.5))

    def push(self, piece, right, down, seconds=0.3):
        """It slides just before the script's end, and keeps its face."""
        old, end = piece.rest, self.top.until
        rest = replace(old, x=old.x + right, y=old.y + down)
        piece.then(end - seconds, Toss(floats(old.x, old.y), rest, end - seconds, end, 0, 0))

    def run(self, then=0.5):
        """The tray a little after the script ends."""
        self.top.wait(then)
        while self._now < self.top.until:
            self._now += 1 / self._fps
            picture = self.retouch(self._tray.picture(self.top.scene(self._now)), self._now)
            self.seen.append(self._tracker.see(picture, self._now))
        return self.seen[-1]

    def news(self):
        """The dice that have landed since the first throw, however briefly."""
        self.run()
        ever = {each.id: each for tray in self.seen for each in tray.dice}
        return [each for each in ever.values() if each.id > self.first[-1].id]
