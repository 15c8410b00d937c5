"""Two ways for a table to watch a scripted tray: through pixels, or told what happened."""

import cmath
import random
from dataclasses import replace
from itertools import count

import numpy as np

from hardware.camera import Camera, Frame
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import Sight
from vision.dice import Die, Problem
from vision.simulator.tabletop import Act
from vision.simulator.tray import Tray
from vision.tracker.landings import Arrival, Landing, TrayState


class _Eyes(Camera):
    working, problem = True, None
    misread = None
    """A fault for the next die to land. Through pixels, the reader makes its own."""

    def poll(self, now):
        return []

    def close(self):
        pass


class ThroughPixels(_Eyes):
    FRAME_SECONDS = 1 / 15

    def __init__(self, top, seed):
        self._top, self._tray = top, Tray(np.random.default_rng(seed))
        self._eye, self.now = Eye(self), 0.0

    def run(self, table):
        while self.now < self._top.until:
            self.now += self.FRAME_SECONDS
            picture = self._tray.picture(self._top.scene(self.now))
            if sight := self._eye.look(Frame(picture, self.now)):
                table.send(sight, self.now)
            table.tick(self.now)

    def miss(self):
        """The camera sees nothing of what the script holds so far, and then starts afresh."""
        self._eye, self.now = Eye(self), self._top.until


class AsEvents(_Eyes):
    """Stands in for the tracker, with errors like its own. It never sees the rules' truth."""

    MISREADS = ("missed", "phantom", "doubtful", "doubtful and wrong")
    _PREVIEW = np.zeros((3, 4, 3), np.uint8)
    _SKINS = ((0.45, 0.55, 0.75), (0.45, 0.55, 0.75), (0.2, 0.25, 0.4))
    _DELAY, _SETTLING = 0.12, (0.3, 1.0)

    def __init__(self, top, seed):
        self._top, self._rng, self._ids = top, random.Random(seed), count()
        self._tray, self._lying, self._in_flight, self.now = TrayState(0), {}, set(), 0.0
        self._due, self._knocked, self._seed = [(0.01, lambda: None)], [], seed

    def run(self, table):
        top = self._top
        while top.happenings:
            self._schedule(top.happenings.popleft())
        self._due.sort(key=lambda each: each[0])
        while self._due and self._due[0][0] <= top.until:
            time, change = self._due.pop(0)
            self._tick_until(time, table)
            change()
            dice, rolling = tuple(self._lying.values()), bool(self._in_flight)
            self._tray = replace(self._tray, time=self.now, dice=dice, rolling=rolling)
            table.send(Sight(self._PREVIEW, self._tray), self.now)
        self._tick_until(top.until, table)

    def _tick_until(self, time, table):
        while time - self.now > 0.5:
            self.now += 0.5
            table.tick(self.now)
        self.now = max(self.now, time)

    def _schedule(self, happening):
        time, act, piece = happening.time, happening.act, happening.piece
        if act in (Act.REACHED_IN, Act.WITHDREW):
            self._due.append((time, lambda: self._set_hand(act is Act.REACHED_IN)))
        elif act is Act.LIFTED:
            self._due += [(time - 0.1, lambda: self._hide(piece)), (time + 0.15, self._forget)]
        elif piece:
            if happening.rolled:
                self._due.append((time - happening.rolled, lambda: self._set_off(piece)))
            self._due.append((time + self._DELAY, lambda: self._land(happening)))
            self._due += [(time + self._DELAY + wait, lambda: None) for wait in self._SETTLING]

    def _set_hand(self, hand):
        self._tray = replace(self._tray, hand=hand, reach=self._tray.reach + hand)

    def _hide(self, piece):
        if piece in self._lying:
            self._lying[piece] = replace(self._lying[piece], hidden=True)

    def _set_off(self, piece):
        if piece in self._lying and not self._lying[piece].hidden:
            self._knocked = [*self._knocked[-2:], (self._lying[piece], self.now)]
        self._in_flight.add(piece)
        self._hide(piece)

    def _forget(self):
        self._lying = {piece: each for piece, each in self._lying.items() if not each.hidden}

    def _read(self, pose, fault):
        tipped = abs(pose.rotation[2]).max() < 0.95
        die = Die(pose.face, pose.x, pose.y, pose.size, 0.99, Problem.COCKED if tipped else None)
        if fault not in ("doubtful", "doubtful and wrong"):
            return die
        best, second = (die.face, die.face % 6 + 1)[:: 1 if fault == "doubtful" else -1]
        sureness = self._rng.uniform(0.5, 0.9)
        chances = tuple({best: sureness, second: 1 - sureness}.get(n, 0) for n in range(1, 7))
        return replace(
            die, face=best, confidence=sureness, problem=Problem.UNCLEAR, chances=chances
        )

    def _looks(self, happening):
        """The hand is now and then not seen, or is seen badly, and the sleeve often is."""
        rng = random.Random(f"{self._seed} {self._tray.reach}")  # the same for one whole reach
        skin = random.Random(f"{self._seed} {happening.sleeve}").choice(self._SKINS)

        def seen(colour, unseen):
            spread = rng.choices([0.22, 1.0], [95, 5])[0]
            blurred = tuple(rng.gauss(5 * part, spread) for part in colour)
            return () if rng.random() < unseen else blurred

        return {"look": seen(skin, 0.08), "sleeve": seen(happening.sleeve or skin, 0.7)}

    def _perhaps_knocked(self, landing):
        """Like the tracker, it cannot tell a knocked die from another that stops nearby."""
        recent = [old for old, since in self._knocked if self.now - since < 1.2]
        old = min(recent, key=landing.widths_from, default=None)
        if not old or (apart := landing.widths_from(old)) > 4 or not landing.rolled:
            return landing
        return replace(landing, arrival=Arrival.KNOCKED, was=old.id, travelled=apart)

    def _land(self, happening):
        rng, piece, rolled = self._rng, happening.piece, happening.rolled
        fault, self.misread = self.misread, None
        self._in_flight.discard(piece)
        self._lying.pop(piece, None)
        if fault == "missed":
            return
        arrival = Arrival.TUMBLED if rolled else Arrival.PLACED
        too_near_the_hand = happening.act is Act.ROLLED_TO_REST and rng.random() < 0.08
        if rolled < 1 and too_near_the_hand:
            arrival, rolled = Arrival.PLACED, 0
        side = happening.side * cmath.rect(rng.uniform(0.6, 1), rng.gauss(0, 0.2))
        die = self._read(happening.pose, fault)
        landing = Landing(next(self._ids), die, happening.time, arrival, rolled, side)
        self._lying[piece] = self._perhaps_knocked(
            replace(landing, reach=self._tray.reach, **self._looks(happening))
        )
        if fault == "phantom":
            mark = Die(rng.randint(1, 6), 60, 60, die.size, rng.uniform(0.3, 0.6), Problem.UNCLEAR)
            self._lying["phantom"] = Landing(next(self._ids), mark, happening.time, Arrival.PLACED)

    def miss(self):
        top = self._top
        top.happenings.clear()
        self._due, self._ids, self.now = [], count(), top.until
        self._tray, self._in_flight = TrayState(self.now, started=self.now), set()
        self._lying = {
            piece: Landing(next(self._ids), self._read(piece.rest, None), self.now, Arrival.FOUND)
            for piece in top.pieces + top.spares
            if piece.rest
        }
        self._due = [(self.now + wait, lambda: None) for wait in (0.1, 0.5, 1.1)]
