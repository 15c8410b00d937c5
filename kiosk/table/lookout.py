"""The table's side of the camera: what it last saw, any open question, and the countdown."""

from collections import deque
from dataclasses import replace

from kiosk.referee import Ask, Memory, Ruling, judge
from kiosk.rules.events import Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.sensing.sensor import Sight
from vision.snapshot import Activity, Snapshot

COUNTDOWN_SECONDS = 8.0
_AFTER_MOTION_SECONDS = 1.5  # dice that are still rolling when time is up must be seen out


class Lookout:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.sight: Sight | None = None
        self.tray: Snapshot | None = None
        self.picture: bytes | None = None
        """Of the tray's latest rest."""
        self.ask: Ask | None = None
        self.stands_at: float | None = None
        """When the countdown to stand runs out."""
        self._memory = Memory()
        self._pictures: deque[tuple[Throw, bytes | None]] = deque(maxlen=6)

    def picture_of(self, throw: Throw) -> bytes | None:
        return next((picture for seen, picture in self._pictures if seen is throw), None)

    def see(self, sight: Sight, state: State | None, now: float) -> Ruling | None:
        """With no state, dice are noted but mean nothing."""
        self.sight = sight
        if self.stands_at and sight.activity is not Activity.READY:
            self.stands_at = max(self.stands_at, now + _AFTER_MOTION_SECONDS)
        if not (snapshot := sight.snapshot):
            return None
        self.tray, self.picture = snapshot, sight.picture or self.picture
        if state is None:
            self._memory = (Memory() if snapshot.baseline else self._memory).settled(snapshot)
            return None
        ruling = judge(state, snapshot, self._memory, self.source)
        self._memory = ruling.memory
        self._pictures.extend((m, self.picture) for m in ruling.moves if isinstance(m, Throw))
        if snapshot.lasted or not ruling.ask:
            self.ask = ruling.ask
        nobody_throws_next = state.cargo_waiting and not state.after(Stand()).person_to_play
        if not (ruling.cleared and nobody_throws_next):
            self.stands_at = None
        elif self.stands_at is None:
            self.stands_at = now + COUNTDOWN_SECONDS
        return ruling

    def forget(self) -> None:
        """The game has moved on by other means, so what lies in the tray belongs to the past."""
        self._memory = replace(self._memory.settled(self.tray), latest=frozenset())
        self.ask = self.stands_at = None
