"""Keeps a press from overtaking a throw.

The camera knows a throw only some time after the dice have left the hand. A command that arrives
in between waits here, and is then obeyed only if it still means what the player meant.
"""

from collections import deque
from typing import NamedTuple

from kiosk.rules.game import Game
from kiosk.table import commands
from kiosk.table.commands import Command, TurnCommand
from kiosk.table.view import CameraState, View

LONGEST_WAIT = {CameraState.HAND: 3.0, CameraState.READING: 10.0}
"""In seconds. A hand may just be resting in the tray, but a spinning die takes its time."""
_WAITING = (
    TurnCommand | commands.RemovePlayer | commands.ChooseDice | commands.Start | commands.StartMatch
)


class HeldCommand(NamedTuple):
    command: Command
    at: float
    game: Game | None
    """As it stood when the player pressed."""

    def still_applies(self, game: Game | None) -> bool:
        """False if a throw has outdated it."""
        if not (isinstance(self.command, TurnCommand) and game and self.game):
            return True
        then, now = self.game.state, game.state
        same_turn = (then.scores, then.openings, then.seat) == (now.scores, now.openings, now.seat)
        # A stand is meant for the cargo that the player sees, which the table may not have yet.
        is_a_stand = isinstance(self.command, commands.StandOnCargo)
        return same_turn and (is_a_stand or then.turn == now.turn)


class HeldCommands:
    def __init__(self) -> None:
        self._queue: deque[HeldCommand] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def hold(self, command: Command, view: View, now: float) -> bool:
        """Whether it has to wait, in which case `release` will give it back."""
        if waits := isinstance(command, _WAITING) and bool(self._queue or view.throw_in_progress):
            self._queue.append(HeldCommand(command, now, view.evening.game))
        return waits

    def release(self, view: View, now: float) -> HeldCommand | None:
        """The next command, if it need wait no longer."""
        longest = LONGEST_WAIT[view.camera.state] if view.throw_in_progress else 0
        return self._queue.popleft() if self._queue and now - self._queue[0].at >= longest else None

    def clear(self) -> None:
        self._queue.clear()
