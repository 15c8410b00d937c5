"""How the `house` computer plays."""

from kiosk.rules.state import State
from kiosk.rules.turn import MIDNIGHT

_GOOD_CARGO = 7


def house_stands(state: State) -> bool:
    """Whether it stands now. If not, it throws."""
    if not state.cargo_waiting:
        return False
    cargo = state.turn.score
    if cargo < MIDNIGHT and state.round == state.rules.rounds - 1 and len(state.players) > 1:
        rivals = list(state.totals)
        if rivals.pop(state.seat) + cargo < max(rivals):
            return False
        if state.seat == len(state.players) - 1:
            return True
    return cargo >= _GOOD_CARGO
