"""One match of a competition, and what became of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from kiosk.rules.events import Event
from kiosk.rules.options import Format
from kiosk.rules.state import State

Pair = frozenset[str]
"""Two entrants' ids."""
Meeting = tuple[Pair, int]
"""A pair and their leg, which is 2 for the second time that they meet."""
Scores = tuple[tuple[str, int], ...]
"""Each entrant's id with their number."""


class How(StrEnum):
    """The values are stored and printed, so they never change."""

    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no-show"
    DROP_OUT = "drop-out"
    OVERRULED = "overruled"
    ENTERED = "entered"


def rounds_won(finished: State) -> tuple[int, ...]:
    """By seat, for a match that is won by rounds and not by cargo."""
    if finished.rules.format is Format.WHO_BUYS:
        return finished.contest.horses[::-1]
    return finished.contest.rounds_won if finished.rules.format is Format.BEST_OF else ()


@dataclass(frozen=True)
class Result:
    pair: Pair
    winners: tuple[str, ...]
    """Both for a draw, and neither if both were absent."""
    how: How = How.PLAYED
    totals: Scores = ()
    rounds: Scores = ()
    leg: int = 1
    number: int = 0
    """Results and rulings are numbered together, in the order that they came."""

    @classmethod
    def of(cls, finished: State, entrants: Sequence[str], leg: int, number: int) -> "Result":
        """`entrants` are by seat."""
        winners = tuple(entrants[seat] for seat in finished.winners)
        totals = tuple(zip(entrants, finished.totals, strict=True))
        rounds = tuple(zip(entrants, rounds_won(finished), strict=False))
        return cls(frozenset(entrants), winners, How.PLAYED, totals, rounds, leg, number)

    @property
    def without_score(self) -> "Result":
        return replace(self, totals=(), rounds=())

    def total_of(self, entrant: str | None) -> int | None:
        return dict(self.totals).get(entrant or "")

    def rounds_of(self, entrant: str | None) -> int | None:
        return dict(self.rounds).get(entrant or "")

    def score_of(self, entrant: str | None) -> int | None:
        """What the match was decided by."""
        return self.rounds_of(entrant) if self.rounds else self.total_of(entrant)


@dataclass(frozen=True)
class Adjournment:
    """A match that was ended half-way. It goes on from there, so nobody escapes a bad start."""

    pair: Pair
    events: tuple[Event, ...]
    leg: int = 1


_OfAPair = TypeVar("_OfAPair", Result, Adjournment)


def in_pair_order(some: Iterable[_OfAPair]) -> tuple[_OfAPair, ...]:
    """So that two competitions with the same results are equal, however those came in."""
    return tuple(sorted(some, key=lambda one: (sorted(one.pair), one.leg)))


class Match(NamedTuple):
    first: str | None
    """The entrant who throws first. None is a bye, or someone who is not known yet."""
    second: str | None
    result: Result | None = None
    leg: int = 1
    week: int | None = None
    """From 1, in a league."""

    @property
    def entrants(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.first, self.second)))

    @property
    def pair(self) -> Pair:
        return frozenset(self.entrants)

    @property
    def meeting(self) -> Meeting:
        return self.pair, self.leg

    @property
    def is_ready(self) -> bool:
        return bool(self.first and self.second and not self.result)
