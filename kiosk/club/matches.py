"""One match of a competition, and what became of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from kiosk.rules.events import Event
from kiosk.rules.state import State

Pair = frozenset[str]
"""Two entrants' ids."""


class How(StrEnum):
    """The values are stored and printed, so they never change."""

    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no-show"
    DROP_OUT = "drop-out"
    OVERRULED = "overruled"


def pair_in(state: State) -> Pair:
    return frozenset(player.id for player in state.players)


@dataclass(frozen=True)
class Result:
    pair: Pair
    winners: tuple[str, ...]
    """Both, for a draw."""
    how: How = How.PLAYED
    totals: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, finished: State) -> "Result":
        ids = [player.id for player in finished.players]
        winners = tuple(ids[seat] for seat in finished.winners)
        return cls(frozenset(ids), winners, totals=tuple(zip(ids, finished.totals, strict=True)))

    def total_of(self, entrant: str | None) -> int | None:
        return dict(self.totals).get(entrant or "")


@dataclass(frozen=True)
class Adjournment:
    """A match that was ended half-way. It goes on from there, so nobody escapes a bad start."""

    pair: Pair
    events: tuple[Event, ...]


_OfAPair = TypeVar("_OfAPair", Result, Adjournment)


def in_pair_order(some: Iterable[_OfAPair]) -> tuple[_OfAPair, ...]:
    """So that two competitions with the same results are equal, however those came in."""
    return tuple(sorted(some, key=lambda one: sorted(one.pair)))


class Match(NamedTuple):
    first: str | None
    """The entrant who throws first. None is a bye, or someone who is not known yet."""
    second: str | None
    result: Result | None = None

    @property
    def pair(self) -> Pair:
        return frozenset(filter(None, (self.first, self.second)))

    @property
    def is_ready(self) -> bool:
        return bool(self.first and self.second and not self.result)
