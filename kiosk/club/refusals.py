"""Why a change to a person or a competition cannot be made. `text/club.py` puts it into words."""

from enum import Enum, auto


class Refusal(Enum):
    OUT_OF_DATE = auto()
    """The person, competition, match or ruling is no longer as the command supposes."""
    NAME_TAKEN = auto()
    BOTH_AT_THE_TABLE = auto()
    BOTH_COMPETING = auto()
    ALREADY_ENTERED = auto()
    WRONG_NUMBER_OF_ENTRANTS = auto()
    TOO_MANY_RUNNING = auto()
    BAD_NAME = auto()


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def require(condition: object, otherwise: Refusal = Refusal.OUT_OF_DATE) -> None:
    if not condition:
        raise RefusedError(otherwise)
