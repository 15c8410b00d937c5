"""What happens to a table that nobody is touching."""

from enum import Enum, auto

from kiosk.table.inputs import Cover
from kiosk.table.view import Phase, View

OFFER_BACK_SECONDS = 600.0
"""With no play and no press for this long, a game stops and waits to be carried on."""
KEEP_SECONDS = 1800.0
"""How long the table then holds it, and how long it shows tokens that nobody has settled."""
CLEAR_SECONDS = 300.0
"""How long a game stays up that is over or has hardly begun, if nobody has tokens."""


class IdleStep(Enum):
    OFFER_BACK = auto()
    END_EVENING = auto()
    SETTLE_UP = auto()


def _is_worth_keeping(view: View) -> bool:
    """One throw may be only the dice being tossed back into the tray."""
    state = view.state
    played = state.scores or state.turn.throws > 1 or state.cargo_waiting
    return not state.over and bool(played or view.balances)


class IdleTimer:
    def __init__(self) -> None:
        self._since: float | None = None

    def restart(self, now: float) -> None:
        self._since = now

    def due(self, view: View, now: float) -> IdleStep | None:
        if self._since is None:
            self._since = now
        if view.cover is not Cover.NONE or view.phase is Phase.EMPTY:
            return None
        if view.phase is Phase.SETTLING:
            step, seconds = IdleStep.SETTLE_UP, KEEP_SECONDS
        elif view.phase is Phase.OFFERED_BACK:
            step, seconds = IdleStep.END_EVENING, KEEP_SECONDS
        elif _is_worth_keeping(view):
            step, seconds = IdleStep.OFFER_BACK, OFFER_BACK_SECONDS
        else:
            step, seconds = IdleStep.END_EVENING, KEEP_SECONDS if view.balances else CLEAR_SECONDS
        if now - max(self._since, view.changed_at) <= seconds:
            return None
        self._since = now
        return step
