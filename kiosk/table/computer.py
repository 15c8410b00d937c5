"""When the computer moves, and what it chooses."""

from kiosk.odds.advice import RETHROW, STAND, Advice, Choice
from kiosk.rules.events import Brain
from kiosk.rules.house import house_stands
from kiosk.rules.state import State

COMPUTER_SECONDS = 2.0
PATIENCE_SECONDS = 6.0
"""How much longer the perfect computer may wait for an exact answer."""


def choose(state: State, advice: Advice | None, waited: float) -> Choice | None:
    """None while it is not yet time to move."""
    if waited < COMPUTER_SECONDS:
        return None
    if state.cargo_waiting and state.player.brain is Brain.PERFECT:
        out_of_patience = waited >= COMPUTER_SECONDS + PATIENCE_SECONDS
        if advice and (advice.final or out_of_patience):
            return advice.options[0].choice
        if not out_of_patience:
            return None
    return STAND if house_stands(state) else RETHROW
