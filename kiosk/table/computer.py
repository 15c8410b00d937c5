"""When the computer moves, and what it chooses."""

from kiosk.odds.advice import RETHROW, STAND, Choice
from kiosk.rules.events import Brain
from kiosk.rules.house import house_stands
from kiosk.table.view import View

COMPUTER_SECONDS = 2.0
"""The pause before each move, so that people can follow it."""
SOLVER_SECONDS = 6.0
"""How much longer the perfect computer may wait for an exact answer."""
QUESTION_SECONDS = 8.0
"""How much longer it waits while the camera is in doubt, as its move makes the last turn final."""


class ComputerPlayer:
    def __init__(self) -> None:
        self._waiting_since: float | None = None

    def choice(self, view: View, now: float) -> Choice | None:
        """None unless it is time for the computer to move."""
        if not (view.is_running and view.state.computer_to_play):
            self._waiting_since = None
            return None
        if self._waiting_since is None or self._waiting_since < view.changed_at:
            self._waiting_since = now
        state, advice, waited = view.state, view.advice, now - self._waiting_since
        camera = view.camera
        has_choice = camera.ask is not None and len(camera.ask.replies) > 1
        in_question = has_choice or camera.undecided or camera.may_expect_dice
        if waited < COMPUTER_SECONDS + QUESTION_SECONDS * in_question:
            return None
        if state.cargo_waiting and state.player.brain is Brain.PERFECT:
            out_of_time = waited >= COMPUTER_SECONDS + SOLVER_SECONDS
            if advice and (advice.final or out_of_time):
                return advice.options[0].choice
            if not out_of_time:
                return None
        return STAND if house_stands(state) else RETHROW
