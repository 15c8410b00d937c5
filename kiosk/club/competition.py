"""What is stored about a competition. Who is winning is never stored: it follows from the games."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from kiosk.rules.events import Player
from kiosk.rules.options import Rules, Tie
from kiosk.rules.roster import Roster

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 32
Pair = frozenset[str]
"""Two entrants' ids."""


# The values of these enums are stored and printed, so they never change.
class Kind(StrEnum):
    KNOCK_OUT = "knock-out"
    LEAGUE = "league"


class How(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    NO_SHOW = "no-show"
    DROP_OUT = "drop-out"
    OVERRULED = "overruled"


class Result(NamedTuple):
    pair: Pair
    winners: tuple[str, ...]
    """Both, for a draw."""
    how: How = How.PLAYED
    totals: tuple[tuple[str, int], ...] = ()

    def total_of(self, entrant: str | None) -> int | None:
        return dict(self.totals).get(entrant or "")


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


@dataclass(frozen=True)
class Competition:
    id: str
    kind: Kind
    started: date
    rules: Rules
    entrants: tuple[Player, ...]
    """In the order of the draw, and then any latecomers."""
    rulings: tuple[Result, ...] = ()
    """No-shows and overruled results, the latest last."""
    dropped: frozenset[str] = frozenset()
    is_ended: bool = False
    """By the landlord, before it was played out."""

    @classmethod
    def drawn(
        cls, kind: Kind, rules: Rules, entrants: Sequence[Player], today: date, rng: random.Random
    ) -> "Competition":
        if not FEWEST_ENTRANTS <= len({player.id for player in entrants}) <= MOST_ENTRANTS:
            raise ValueError(len(entrants))
        if kind is Kind.KNOCK_OUT and rules.tie is Tie.DRAW:
            rules = replace(rules, tie=Tie.ROLL_OFF)
        draw = tuple(rng.sample(entrants, len(entrants)))
        return cls(f"c{rng.getrandbits(40)}", kind, today, rules, draw)

    def entrant(self, entrant_id: str) -> Player:
        return next(player for player in self.entrants if player.id == entrant_id)

    def results(self, games: Iterable[Result]) -> Mapping[Pair, Result]:
        """A pair's first game counts. It outranks a no-show, and only the landlord outranks it."""
        found = {ruling.pair: ruling for ruling in self.rulings}
        for game in reversed(list(games)):
            if (known := found.get(game.pair)) is None or known.how is not How.OVERRULED:
                found[game.pair] = game
        return found

    def ruled(self, pair: Pair, winners: tuple[str, ...], how: How) -> "Competition":
        return replace(self, rulings=(*self.unruled(pair).rulings, Result(pair, winners, how)))

    def unruled(self, pair: Pair) -> "Competition":
        return replace(self, rulings=tuple(old for old in self.rulings if old.pair != pair))

    def joined_by(self, player: Player) -> "Competition":
        """A latecomer, or someone who had dropped out."""
        is_new = all(player.id != entrant.id for entrant in self.entrants)
        entrants = self.entrants + (player,) * is_new
        return replace(self, entrants=entrants, dropped=self.dropped - {player.id})

    def left_by(self, entrant_id: str) -> "Competition":
        return replace(self, dropped=self.dropped | {entrant_id})


@dataclass(frozen=True)
class Club:
    """All that the pub has set up, apart from its settings."""

    roster: Roster = field(default_factory=Roster)
    competitions: tuple[Competition, ...] = ()

    def with_competition(self, new: Competition) -> "Club":
        by_id = {competition.id: competition for competition in (*self.competitions, new)}
        return replace(self, competitions=tuple(by_id.values()))
