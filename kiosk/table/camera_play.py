"""The table's side of the camera: the referee's memory, any open question, and the countdown."""

from collections import deque
from dataclasses import replace

from kiosk.referee import Memory, Ruling, judge
from kiosk.rules.events import Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.sensing.sensor import Sight
from kiosk.table.inputs import CameraStatus
from kiosk.table.view import CameraView
from vision.snapshot import Activity

COUNTDOWN_SECONDS = 8.0
_AFTER_MOTION_SECONDS = 1.5  # dice that are still rolling when time is up must be seen out


class CameraPlay:
    def __init__(self, source: Source | None, has_hand: bool) -> None:
        self.view = CameraView(source, has_hand)
        self.picture: bytes | None = None
        """Of the tray's latest rest."""
        self._memory = Memory()
        self._pictures: deque[tuple[Throw, bytes | None]] = deque(maxlen=6)

    def picture_of(self, throw: Throw) -> bytes | None:
        return next((picture for seen, picture in self._pictures if seen is throw), None)

    def set_status(self, status: CameraStatus) -> None:
        self.view = replace(self.view, status=status)

    def see(self, sight: Sight, state: State | None, now: float) -> Ruling | None:
        """With no state, dice are noted but mean nothing."""
        stands_at = self.view.stands_at
        if stands_at and sight.activity is not Activity.READY:
            stands_at = max(stands_at, now + _AFTER_MOTION_SECONDS)
        self.view = replace(self.view, sight=sight, stands_at=stands_at)
        if not (snapshot := sight.snapshot):
            return None
        self.view = replace(self.view, tray=snapshot)
        self.picture = sight.picture or self.picture
        if state is None:
            self._memory = (Memory() if snapshot.baseline else self._memory).settled(snapshot)
            return None
        ruling = judge(state, snapshot, self._memory, self.view.source or Source.CAMERA)
        self._memory = ruling.memory
        self._pictures.extend((m, self.picture) for m in ruling.moves if isinstance(m, Throw))
        undecided = bool(ruling.ask) and not snapshot.lasted
        nobody_throws_next = state.cargo_waiting and not state.after(Stand()).person_to_play
        counting_down = ruling.cleared and nobody_throws_next
        self.view = replace(
            self.view,
            undecided=undecided,
            ask=self.view.ask if undecided else ruling.ask,
            stands_at=(stands_at or now + COUNTDOWN_SECONDS) if counting_down else None,
        )
        return ruling

    def stop_countdown(self) -> None:
        if self.view.stands_at:
            self.view = replace(self.view, stands_at=None)

    def disregard_tray(self) -> None:
        """The turn has moved on by other means, so what lies in the tray belongs to the past."""
        self._memory = replace(self._memory.settled(self.view.tray), latest=frozenset())
        self.view = replace(self.view, ask=None, stands_at=None, undecided=False)
