"""Each player's side, vigour and way with banked dice, as learned during the game."""

from typing import NamedTuple

from kiosk.referee import costs
from kiosk.referee.bursts import Burst, Dice, ramp, side_of, vigour

_ALIKE_COSINE, _UNLIKE_COSINE = 0.7, 0.1  # of the angle between two arms: 45 and 85 degrees
_CLEAR_SIDE = 0.2, 0.7


def _clearness(one: complex, other: complex) -> float:
    return ramp(min(abs(one), abs(other)), *_CLEAR_SIDE)


def unlikeness(one: complex, other: complex) -> float:
    """From 0 to 1: how plainly two arms came from different sides."""
    if not (clearness := _clearness(one, other)):
        return 0
    cosine = (one * other.conjugate()).real / abs(one * other)
    return clearness * ramp(cosine, _ALIKE_COSINE, _UNLIKE_COSINE)


class Manner(NamedTuple):
    """How one handful of dice came."""

    side: complex
    vigour: float
    haste: float
    is_lone: bool
    """One die says little about how its player throws a handful."""
    crew_in_tray: bool | None
    """None if no die is banked."""

    @classmethod
    def of(cls, dice: Dice, burst: Burst, crew_in_tray: bool | None = None) -> "Manner":
        return cls(side_of(dice), vigour(dice), burst.haste, len(dice) == 1, crew_in_tray)


class Habit(NamedTuple):
    usual_side: complex = 0
    latest_side: complex = 0
    vigour: float | None = None
    leaves_crew: bool = False

    def cost(self, manner: Manner, last_arm: complex, mid_turn: bool) -> float:
        """That this player threw in this manner, after a throw that came from `last_arm`."""
        side, gentleness = manner.side, 1 - manner.vigour
        if self.usual_side:
            away = min(unlikeness(side, self.usual_side), unlikeness(side, self.latest_side))
            cost = away * (costs.OTHER_SIDE if mid_turn else costs.OTHER_SIDE_TO_BEGIN)
        else:
            cost = costs.SHARED_SIDE * (_clearness(side, last_arm) - unlikeness(side, last_arm))
        cost += costs.UNSHAKEN * manner.haste * gentleness
        cost += costs.CREW_CLEARED * (self.leaves_crew and manner.crew_in_tray is False)
        if self.vigour is None:
            return cost + costs.GENTLE * gentleness
        harder = manner.vigour - self.vigour
        return cost + max(
            -harder * costs.GENTLER_THAN_USUAL, harder * costs.HARDER_THAN_USUAL * mid_turn
        )

    def after(self, manner: Manner) -> "Habit":
        side, vigour = manner.side, self.vigour if manner.is_lone else manner.vigour
        leaves_crew = self.leaves_crew if manner.crew_in_tray is None else manner.crew_in_tray
        if not _clearness(side, side):
            return self._replace(vigour=vigour, leaves_crew=leaves_crew)
        # One throw from elsewhere may be a friend's. Two in a row mean that the player has moved.
        moved = unlikeness(side, self.latest_side) < 0.5
        return Habit(side if moved else self.usual_side, side, vigour, leaves_crew)
