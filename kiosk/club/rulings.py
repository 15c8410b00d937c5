"""What the landlord has decided about a competition. Each can be taken back."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from kiosk.club.matches import Scores


class Verdict(StrEnum):
    """The values are stored, so they never change."""

    NO_SHOW = "no-show"
    OVERRULED = "overruled"
    ENTERED = "entered"
    """A result with its score, from paper or in place of a wrong one."""
    DROP_OUT = "drop-out"
    REPLACED = "replaced"
    LATE_ENTRY = "late-entry"
    """A newcomer plays someone who had a bye."""
    ENDED = "ended"


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    entrants: frozenset[str] = frozenset()
    """The two in a match; the one who drops out, is replaced or had the bye; or else nobody."""
    winners: tuple[str, ...] = ()
    """Of that match. Both for a draw, and neither if both were absent."""
    day: date | None = None
    number: int = 0
    """Its id within the competition, given when it is made."""
    leg: int = 1
    totals: Scores | None = None
    """With None, the match keeps the score that it had."""
    rounds: Scores = ()
    newcomer: str | None = None
