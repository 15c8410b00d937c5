"""A knock-out or a league. Who is winning follows from its results and its rulings."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from kiosk.club import knock_out, league
from kiosk.club.matches import Adjournment, How, Match, Pair, Result, in_pair_order, pair_in
from kiosk.club.refusals import Refusal, require
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.game import Game
from kiosk.rules.options import Rules, Tie

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 32


class Kind(StrEnum):
    """The values are stored and printed, so they never change."""

    KNOCK_OUT = "knock-out"
    LEAGUE = "league"


@dataclass(frozen=True)
class Competition:
    id: str
    kind: Kind
    started: date
    rules: Rules
    entrants: tuple[str, ...]
    """People's ids, in the order of the draw, and then any latecomers."""
    played: tuple[Result, ...] = ()
    adjourned: tuple[Adjournment, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    """Those in force, the latest last."""

    @classmethod
    def drawn(
        cls, kind: Kind, rules: Rules, entrants: Sequence[str], today: date, rng: random.Random
    ) -> "Competition":
        require(len(set(entrants)) == len(entrants), Refusal.ALREADY_ENTERED)
        require(FEWEST_ENTRANTS <= len(entrants) <= MOST_ENTRANTS, Refusal.WRONG_NUMBER_OF_ENTRANTS)
        if kind is Kind.KNOCK_OUT and rules.tie is Tie.DRAW:
            rules = replace(rules, tie=Tie.ROLL_OFF)
        draw = tuple(rng.sample(entrants, len(entrants)))
        return cls(f"c{rng.getrandbits(40)}", kind, today, rules, draw)

    def _rulings_of(self, verdict: Verdict) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.verdict is verdict]

    @cached_property
    def dropped(self) -> frozenset[str]:
        return frozenset().union(*(one.entrants for one in self._rulings_of(Verdict.DROP_OUT)))

    @property
    def is_ended(self) -> bool:
        """By the landlord, before it was played out."""
        return bool(self._rulings_of(Verdict.ENDED))

    def _results(self) -> Mapping[Pair, Result]:
        """A game that was played outranks a no-show, and an overrule outranks both."""
        no_shows, overrules = (
            [Result(one.entrants, one.winners, How(verdict)) for one in self._rulings_of(verdict)]
            for verdict in (Verdict.NO_SHOW, Verdict.OVERRULED)
        )
        return {result.pair: result for result in (*no_shows, *self.played, *overrules)}

    @cached_property
    def rounds(self) -> tuple[knock_out.Round, ...]:
        """A league has one, which is played in any order."""
        if self.kind is Kind.KNOCK_OUT:
            return knock_out.bracket(self.entrants, self._results())
        return (league.fixtures(self.entrants, self.dropped, self._results()),)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return tuple(match for matches in self.rounds for match in matches)

    @cached_property
    def ready(self) -> tuple[Match, ...]:
        """Those that can be played now. In a knock-out, the first is up next."""
        return () if self.is_ended else tuple(match for match in self.matches if match.is_ready)

    def ready_match(self, pair: Pair) -> Match | None:
        return next((match for match in self.ready if match.pair == pair), None)

    def adjournment(self, pair: Pair) -> Adjournment | None:
        return next((one for one in self.adjourned if one.pair == pair), None)

    @property
    def is_over(self) -> bool:
        return not self.ready

    @cached_property
    def table(self) -> tuple[league.Standing, ...]:
        is_league = self.kind is Kind.LEAGUE
        return league.table(self.entrants, self.dropped, self.matches) if is_league else ()

    @cached_property
    def champions(self) -> tuple[str, ...]:
        """A league that is ended early goes to its leaders. Such a knock-out has no champion."""
        if not self.is_over:
            return ()
        if self.kind is Kind.KNOCK_OUT:
            return tuple(filter(None, [knock_out.winner_of(self.matches[-1])]))
        leaders = (row.entrant for row in self.table if row.place == 1 and row.points)
        return tuple(entrant for entrant in leaders if entrant not in self.dropped)

    def following(self, game: Game) -> "Competition":
        """With the match on the table as it now stands: finished, adjourned or under way."""
        state, pair = game.state, pair_in(game.state)
        played = tuple(result for result in self.played if result.pair != pair)
        adjourned = tuple(one for one in self.adjourned if one.pair != pair)
        if state.finished:
            played = in_pair_order((*played, Result.of(state)))
        elif state.abandoned:
            adjourned = in_pair_order((*adjourned, Adjournment(pair, game.events[:-1])))
        if (played, adjourned) == (self.played, self.adjourned) or not pair <= set(self.entrants):
            return self
        return replace(self, played=played, adjourned=adjourned)

    def _allows(self, ruling: Ruling) -> bool:
        about, winners = ruling.entrants, set(ruling.winners)
        match ruling.verdict:
            case Verdict.NO_SHOW:
                return bool(self.ready_match(about)) and len(winners) == 1 and winners < about
            case Verdict.OVERRULED:
                is_a_match = len(about) == 2 and any(one.pair == about for one in self.matches)
                is_a_draw = winners == about and self.kind is Kind.LEAGUE
                return is_a_match and bool(winners) and (winners < about or is_a_draw)
            case Verdict.DROP_OUT:
                is_in = len(about) == 1 and about <= set(self.entrants) - self.dropped
                return is_in and self.kind is Kind.LEAGUE and not self.is_over
            case Verdict.ENDED:
                return not self.is_over

    def ruled(self, ruling: Ruling) -> "Competition":
        require(self._allows(ruling))
        number = max((earlier.number for earlier in self.rulings), default=0) + 1
        return replace(self, rulings=(*self.rulings, replace(ruling, number=number)))

    def without_ruling(self, number: int) -> "Competition":
        kept = tuple(ruling for ruling in self.rulings if ruling.number != number)
        require(kept != self.rulings)
        return replace(self, rulings=kept)

    @property
    def takes_latecomers(self) -> bool:
        return self.kind is Kind.LEAGUE and not self.is_over and len(self.entrants) < MOST_ENTRANTS

    def joined_by(self, person_id: str) -> "Competition":
        require(person_id not in self.entrants, Refusal.ALREADY_ENTERED)
        require(self.takes_latecomers)
        return replace(self, entrants=(*self.entrants, person_id))

    def with_id_changed(self, old: str, new: str) -> "Competition":
        """After a merge. If both ids were entered, they stay as two entrants."""
        if old not in self.entrants or new in self.entrants:
            return self

        def ids(some: Iterable[str]) -> tuple[str, ...]:
            return tuple(new if one == old else one for one in some)

        def result(one: Result) -> Result:
            totals = tuple((new if who == old else who, total) for who, total in one.totals)
            return Result(frozenset(ids(one.pair)), ids(one.winners), one.how, totals)

        return replace(
            self,
            entrants=ids(self.entrants),
            played=in_pair_order(map(result, self.played)),
            adjourned=in_pair_order(
                replace(one, pair=frozenset(ids(one.pair))) for one in self.adjourned
            ),
            rulings=tuple(
                replace(one, entrants=frozenset(ids(one.entrants)), winners=ids(one.winners))
                for one in self.rulings
            ),
        )
