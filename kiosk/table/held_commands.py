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


class _Held(NamedTuple):
    command: Command
    at: float
    game: Game | None
    """As it stood when the player pressed."""


def _still_applies(held: _Held, game: Game | None) -> bool:
    if not (isinstance(held.command, TurnCommand) and game and held.game):
        return True
    then, now = held.game.state, game.state
    same_turn = (then.scores, then.openings, then.seat) == (now.scores, now.openings, now.seat)
    # A stand is meant for the cargo that the player sees in the tray, which the table may not have.
    return same_turn and (isinstance(held.command, commands.StandOnCargo) or then.turn == now.turn)


class HeldCommands:
    def __init__(self) -> None:
        self._queue: deque[_Held] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def hold(self, command: Command, view: View, now: float) -> bool:
        """Whether it has to wait, in which case `release` will give it back."""
        if waits := isinstance(command, _WAITING) and bool(self._queue or view.throw_in_progress):
            self._queue.append(_Held(command, now, view.evening.game))
        return waits

    def release(self, view: View, now: float) -> Command | None:
        """The next command that need wait no longer. One that a throw has outdated is dropped."""
        while self._queue:
            longest = LONGEST_WAIT[view.camera.state] if view.throw_in_progress else 0
            if now - self._queue[0].at < longest:
                break
            held = self._queue.popleft()
            if _still_applies(held, view.evening.game):
                return held.command
        return None

    def clear(self) -> None:
        self._queue.clear()
