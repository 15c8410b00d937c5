"""The throws that get a cheer or a groan."""

from enum import Enum, auto

from kiosk.rules.turn import MIDNIGHT, PAIR_BONUS, STRAIGHT_BONUS, Turn


class Moment(Enum):
    FIVE_OF_A_KIND = auto()
    STRAIGHT = auto()
    PAIR = auto()
    MIDNIGHT = auto()
    RESCUE = auto()
    """The crew came on the last throw."""
    MINIMUM = auto()
    SINKING = auto()
    """The turn has ended with no crew."""


_BY_SCORE = {STRAIGHT_BONUS: Moment.STRAIGHT, PAIR_BONUS: Moment.PAIR, MIDNIGHT: Moment.MIDNIGHT}


def moment_of(before: Turn, after: Turn) -> Moment | None:
    """For a whole turn that was reported at once, give it as both."""
    if after.five_alike:
        return Moment.FIVE_OF_A_KIND
    if after.score in _BY_SCORE:
        return _BY_SCORE[after.score]
    if not after.has_crew:
        return None if after.throws_left and before is not after else Moment.SINKING
    if not before.has_crew and 1 < after.throws == after.limit:
        return Moment.RESCUE
    return Moment.MINIMUM if after.score == 2 else None
