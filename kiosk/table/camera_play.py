"""The table's side of the camera: the referee, its open question, and the countdown."""

from collections import deque
from dataclasses import replace

from kiosk.referee.questions import Ask, Reply
from kiosk.referee.referee import Decision, Referee
from kiosk.rules.events import Source, Stand, Throw
from kiosk.rules.state import State
from kiosk.sensing.sensor import Sight
from kiosk.table.inputs import CameraStatus
from kiosk.table.view import CameraView

COUNTDOWN_SECONDS = 8.0
_AFTER_MOTION_SECONDS = 1.5  # dice that are still rolling when time is up must be seen out


class CameraPlay:
    def __init__(self, source: Source | None, has_hand: bool, state: State) -> None:
        self.view = CameraView(source, has_hand)
        self.picture: bytes | None = None
        """Of the tray as the latest die landed."""
        self.referee = Referee.begin(state, source or Source.CAMERA)
        self._pictures: deque[tuple[Throw, bytes | None]] = deque(maxlen=6)

    def picture_of(self, throw: Throw) -> bytes | None:
        return next((picture for seen, picture in self._pictures if seen is throw), None)

    def set_status(self, status: CameraStatus) -> None:
        self.view = replace(self.view, status=status)

    def see(self, sight: Sight, counts: bool, now: float) -> Decision:
        """Unless it `counts`, dice are noted but mean nothing."""
        self.view, self.picture = replace(self.view, sight=sight), sight.picture or self.picture
        if not counts:
            self.referee = self.referee.only_noting(sight.tray)
            return Decision()
        bursts = self.referee.log.bursts
        self.referee, decision = self.referee.seen(sight.tray)
        if self.referee.log.bursts != bursts:  # it was about older dice
            self.view = replace(self.view, retraction=None)
        self._take_up(decision)
        referee, stands_at = self.referee, self.view.stands_at
        state = referee.shown.state
        nobody_throws_next = state.cargo_waiting and not state.after(Stand()).person_to_play
        if (
            decision.moves
            or not (nobody_throws_next and referee.tray_is_cleared)
            or sight.tray.blind
        ):
            stands_at = None
        elif sight.tray.hand or sight.tray.rolling or referee.is_undecided:
            stands_at = stands_at and max(stands_at, now + _AFTER_MOTION_SECONDS)
        else:
            stands_at = stands_at or now + COUNTDOWN_SECONDS
        self.view = replace(self.view, stands_at=stands_at)
        return decision

    def answer(self, reply: Reply) -> Decision:
        self.referee, decision = self.referee.answered(reply)
        self._take_up(decision)
        return decision

    def _take_up(self, decision: Decision) -> None:
        referee, sight = self.referee, self.view.sight
        throws = (move for move, _ in decision.moves if isinstance(move, Throw))
        self._pictures.extend((throw, self.picture) for throw in throws)
        blind = sight.tray.blind if sight and referee.shown.state.person_to_play else None
        self.view = replace(
            self.view,
            undecided=referee.is_undecided,
            may_expect_dice=referee.may_expect_dice,
            ask=referee.ask or (Ask(blind) if blind else None),
            retraction=decision.why or (None if decision.moves else self.view.retraction),
        )

    def stop_countdown(self) -> None:
        if self.view.stands_at:
            self.view = replace(self.view, stands_at=None)

    def is_following(self, state: State) -> bool:
        return self.referee.shown.state == state

    def follow(self, state: State, same_throw: bool = False, new_game: bool = False) -> None:
        """The game has changed by other means than a decision.

        With `same_throw`, dice that have landed and not been counted are weighed again.
        """
        referee = self.referee
        self.referee = (referee.reseated if same_throw else referee.restarted)(state, new_game)
        self.view = replace(self.view, stands_at=None, retraction=None)
        if same_throw and self.view.ask and self.view.sight:
            self.referee = self.referee.asking_again()
        self._take_up(Decision())

    def disregard_tray(self) -> None:
        self.follow(self.referee.shown.state)
        self.view = replace(self.view, ask=None)
