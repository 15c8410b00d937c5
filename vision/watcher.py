"""Reports each rest of the tray: as soon as it is sure, and again once the rest has lasted."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from vision.dice import Die, Problem, Reading
from vision.motion import Motion
from vision.outline import Outline
from vision.pixels import Image
from vision.snapshot import Activity, Snapshot
from vision.tracking import Tracker

_FIRST_LOOK = 0.12  # seconds of stillness before reading. Real dice may rest for only 0.3 s
_SECOND_LOOK = 0.06
_LATER_LOOKS = 0.2
LASTED = 0.9  # a doubt is reported only after this, as a hand may be passing or a die still to come
_WHILE_IN_DOUBT = 1.5  # a light that is switched on moves nothing, so the watcher looks again
_WHOLE_PICTURE = ("dark", "blurred")


class Watcher:
    def __init__(
        self,
        read: Callable[[Image, float | None], Reading],
        mid_game: bool,
        tray: Outline | None = None,
    ) -> None:
        """Dice at rest from the start are only a baseline; `mid_game`, so is any first rest."""
        self.latest: Snapshot | None = None
        """The report of the present stillness, if it has had one."""
        self._read, self._mid_game, self._tray = read, mid_game, tray or Outline()
        self._tracker = Tracker()
        self._motion: Motion | None = None
        self._baseline = True
        self._still_since = self._next_look = 0.0
        self._last_look: Reading | None = None
        self._die_size: float | None = None
        self._before: tuple[Die, ...] = ()

    @property
    def activity(self) -> Activity:
        if self._motion and self._motion.hand_in_view:
            return Activity.HAND
        return Activity.READY if self.latest else Activity.READING

    def see(self, picture: Image, time: float) -> Snapshot | None:
        """Places in the snapshot are pixels of `tray.crop(picture)`."""
        image, motion = self._tray.crop(picture), self._motion
        if motion is None or motion.shape != image.shape:
            self._baseline |= motion is not None
            motion = self._motion = Motion(image)
            self._stirred(time)
        elif motion.moves(image):
            self._baseline &= self._mid_game
            self._stirred(time)
        if time < self._next_look:
            return None
        lasted = time - self._still_since >= LASTED
        if self.latest and not self.latest.lasted:
            return self._announce(replace(self.latest, time=time, lasted=True), motion)
        before, reading = self._last_look, self._look(image, motion)
        self._last_look = reading
        self._next_look = time + (_LATER_LOOKS if before else _SECOND_LOOK)
        if before is None:
            return None
        problem = reading.problem if reading.problem in _WHOLE_PICTURE else None
        agree = self._news(reading, motion) == self._news(before, motion)
        sure = agree and not problem and not any(doubt for _, doubt in self._news(reading, motion))
        if not (sure or lasted):
            return None
        obstructed = motion.is_obstructed(reading.dice + self._before)
        dice = self._tracker.follow(reading.dice + reading.maybes, motion)
        self._before = tuple(seen.die for seen in dice)
        motion.begin_again(self._die_size)
        baseline, self._baseline = self._baseline, False
        problem = problem or (None if agree else Problem.UNCLEAR)
        return self._announce(Snapshot(time, dice, problem, baseline, obstructed, lasted), motion)

    def _stirred(self, time: float) -> None:
        self.latest = self._last_look = None
        self._still_since, self._next_look = time, time + _FIRST_LOOK

    def _announce(self, snapshot: Snapshot, motion: Motion) -> Snapshot:
        self.latest, self._next_look = snapshot, self._still_since + LASTED
        if snapshot.lasted:
            in_doubt = snapshot.problem or any(seen.die.problem for seen in snapshot.dice)
            self._next_look = snapshot.time + (_WHILE_IN_DOUBT if in_doubt else float("inf"))
            if snapshot.obstructed:
                motion.accept_obstruction()
        return snapshot

    @staticmethod
    def _news(reading: Reading, motion: Motion) -> list[tuple[int, bool]]:
        """Each face, and whether it is in doubt, where something has moved since the last rest."""
        dice = reading.dice + reading.maybes
        return sorted((die.face, bool(die.problem)) for die in dice if motion.disturbed(die))

    def _look(self, image: Image, motion: Motion) -> Reading:
        reading = self._read(image, self._die_size)
        if self._die_size and not reading.dice and motion.anything_rolled and self._last_look:
            reading = self._read(image, None)  # the dice may have been swapped for another size
        reading = self._tray.within(reading, image)
        if sizes := [die.size for die in reading.dice if not die.problem]:
            self._die_size = median(sizes)
        return reading
