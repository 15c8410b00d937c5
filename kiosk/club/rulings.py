"""What the landlord has decided about a competition. Each can be taken back."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class Verdict(StrEnum):
    """The values are stored, so they never change."""

    NO_SHOW = "no-show"
    OVERRULED = "overruled"
    DROP_OUT = "drop-out"
    ENDED = "ended"


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    entrants: frozenset[str] = frozenset()
    """The two in a match, the one who drops out, or nobody if the competition is ended."""
    winners: tuple[str, ...] = ()
    """Of that match. Both, for a draw."""
    day: date | None = None
    number: int = 0
    """Its id within the competition, given when it is made."""
