"""A knock-out or a league. Who is winning follows from its results and its rulings.

An entrant is a place in the draw, known by the id of the person who first had it. `holder` gives
whoever has it now.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from kiosk.club import knock_out, league
from kiosk.club.matches import (
    Adjournment,
    How,
    Match,
    Meeting,
    Pair,
    Result,
    Scores,
    in_pair_order,
)
from kiosk.club.refusals import Refusal, require
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.game import Game
from kiosk.rules.options import Rules, Tie

FEWEST_ENTRANTS, FEWEST_SEEDS, MOST_ENTRANTS = 3, 2, 32
LONGEST_NAME = 30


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
    """In the order of the draw or the seeding, and then a league's latecomers."""
    played: tuple[Result, ...] = ()
    adjourned: tuple[Adjournment, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    """Those in force, the latest last."""
    name: str = ""
    legs: int = 1
    """How often each pair in a league meets."""
    is_seeded: bool = False

    @classmethod
    def drawn(
        cls,
        kind: Kind,
        rules: Rules,
        entrants: Sequence[str],
        today: date,
        rng: random.Random,
        legs: int = 1,
        is_seeded: bool = False,
    ) -> "Competition":
        """Seeded `entrants` are given the best first."""
        fewest = FEWEST_SEEDS if is_seeded else FEWEST_ENTRANTS
        require(len(set(entrants)) == len(entrants), Refusal.ALREADY_ENTERED)
        require(fewest <= len(entrants) <= MOST_ENTRANTS, Refusal.WRONG_NUMBER_OF_ENTRANTS)
        require(legs in (1, 2) and not is_seeded if kind is Kind.LEAGUE else legs == 1)
        if kind is Kind.KNOCK_OUT and rules.tie is Tie.DRAW:
            rules = replace(rules, tie=Tie.ROLL_OFF)
        draw = tuple(entrants if is_seeded else rng.sample(entrants, len(entrants)))
        new = cls(f"c{rng.getrandbits(40)}", kind, today, rules, draw)
        return replace(new, legs=legs, is_seeded=is_seeded)

    def named(self, name: str) -> "Competition":
        name = " ".join(name.split())
        require(len(name) <= LONGEST_NAME and name.isprintable(), Refusal.BAD_NAME)
        return replace(self, name=name)

    def rulings_of(self, *verdicts: Verdict) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.verdict in verdicts]

    @cached_property
    def dropped(self) -> frozenset[str]:
        return frozenset().union(*(one.entrants for one in self.rulings_of(Verdict.DROP_OUT)))

    @property
    def is_ended(self) -> bool:
        """By the landlord, before it was played out."""
        return bool(self.rulings_of(Verdict.ENDED))

    @cached_property
    def _late_opponents(self) -> Mapping[str, str]:
        """By the entrant whose bye they took."""
        late = self.rulings_of(Verdict.LATE_ENTRY)
        return {had_bye: one.newcomer for one in late for had_bye in one.entrants if one.newcomer}

    @property
    def all_entrants(self) -> tuple[str, ...]:
        return *self.entrants, *self._late_opponents.values()

    @property
    def people(self) -> frozenset[str]:
        """Everyone who has a place, or has had one."""
        return frozenset([*self.entrants, *(one.newcomer for one in self.rulings if one.newcomer)])

    def holder(self, entrant: str, before: float = float("inf")) -> str:
        """The person who has that place, or who had it `before` that result or ruling."""
        changes = (one for one in reversed(self.rulings) if one.verdict is Verdict.REPLACED)
        own = (one.newcomer for one in changes if entrant in one.entrants and one.number < before)
        return next(own, None) or entrant

    def places_of(self, people: Iterable[str]) -> tuple[str, ...]:
        """Anyone who has no place now is left out."""
        places = {self.holder(entrant): entrant for entrant in self.all_entrants}
        return tuple(places[person] for person in people if person in places)

    def _results(self) -> Mapping[Meeting, Result]:
        """A game that was played outranks a no-show, and any other ruling outranks both."""
        no_shows = (
            Result(one.entrants, one.winners, How.NO_SHOW, leg=one.leg, number=one.number)
            for one in self.rulings_of(Verdict.NO_SHOW)
        )
        results = {(one.pair, one.leg): one for one in (*no_shows, *self.played)}
        for one in self.rulings_of(Verdict.OVERRULED, Verdict.ENTERED):
            blank = Result(one.entrants, (), leg=one.leg, number=one.number)
            result = results.get((one.entrants, one.leg), blank)
            if one.totals is not None:
                result = replace(result, totals=one.totals, rounds=one.rounds)
            ruled = replace(result, winners=one.winners, how=How(one.verdict))
            results[one.entrants, one.leg] = ruled
        return results

    @cached_property
    def rounds(self) -> tuple[knock_out.Round, ...]:
        """A league has one for each leg."""
        results = self._results()
        if self.kind is Kind.LEAGUE:
            legs = range(1, self.legs + 1)
            return tuple(league.fixtures(self.entrants, self.dropped, results, n) for n in legs)
        draw = knock_out.seeded_opening if self.is_seeded else knock_out.drawn_opening
        opening = [(a, b or self._late_opponents.get(a)) for a, b in draw(self.entrants)]
        return knock_out.bracket(opening, results, self.entrants * self.is_seeded)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return tuple(match for matches in self.rounds for match in matches)

    @cached_property
    def weeks(self) -> Mapping[int, tuple[Match, ...]]:
        """A league's matches by their week, in order."""
        weeks: dict[int, tuple[Match, ...]] = {}
        for match in self.matches:
            if match.week:
                weeks[match.week] = *weeks.get(match.week, ()), match
        return dict(sorted(weeks.items()))

    @cached_property
    def ready(self) -> tuple[Match, ...]:
        """Those that can be played now, the soonest due first."""
        ready = (match for match in self.matches if match.is_ready and not self.is_ended)
        return tuple(sorted(ready, key=lambda match: match.week or 0))

    def due(self, today: date) -> tuple[Match, ...]:
        """This week's and any that are overdue, or else those of the next week that has any."""
        first = self.ready[0].week or 0 if self.ready else 0
        week = max(self.week_on(today), first)
        return tuple(match for match in self.ready if (match.week or 0) <= week)

    def week_on(self, day: date) -> int:
        return (day - self.started).days // 7 + 1

    def match(self, pair: Pair, leg: int = 1) -> Match | None:
        found = (one for one in self.matches if one.first in pair and one.meeting == (pair, leg))
        return next(found, None) if len(pair) == 2 else None

    def ready_match(self, pair: Pair, leg: int = 1) -> Match | None:
        match = self.match(pair, leg)
        return match if match and match.is_ready and not self.is_ended else None

    def match_in(self, game: Game) -> Match | None:
        places = self.places_of(player.id for player in game.state.players)
        return self.match(frozenset(places), game.leg)

    def adjournment(self, match: Match) -> Adjournment | None:
        return next((one for one in self.adjourned if (one.pair, one.leg) == match.meeting), None)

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

    @property
    def next_number(self) -> int:
        numbers = (*(one.number for one in self.played), *(one.number for one in self.rulings))
        return max(numbers, default=0) + 1

    def following(self, game: Game) -> "Competition":
        """With the match on the table as it now stands: finished, adjourned or under way."""
        state, places = game.state, self.places_of(player.id for player in game.state.players)
        pair, meeting = frozenset(places), (frozenset(places), game.leg)
        results = {(one.pair, one.leg): one for one in self.played}
        adjourned = tuple(one for one in self.adjourned if (one.pair, one.leg) != meeting)
        earlier = results.pop(meeting, None)
        if len(pair) < 2:
            return self
        if state.finished:
            number = earlier.number if earlier else self.next_number
            results[meeting] = Result.of(state, places, game.leg, number)
        elif state.abandoned:
            adjourned = in_pair_order((*adjourned, Adjournment(pair, game.events[:-1], game.leg)))
        if (results.get(meeting), adjourned) == (earlier, self.adjourned):
            return self
        return replace(self, played=in_pair_order(results.values()), adjourned=adjourned)

    @property
    def takes_latecomers(self) -> bool:
        return self.kind is Kind.LEAGUE and not self.is_over and len(self.entrants) < MOST_ENTRANTS

    def joined_by(self, person_id: str) -> "Competition":
        require(person_id not in self.people, Refusal.ALREADY_ENTERED)
        require(self.takes_latecomers)
        return replace(self, entrants=(*self.entrants, person_id))

    def with_id_changed(self, old: str, new: str) -> "Competition":
        """After a merge. If both ids were entered, they stay as two entrants."""
        if old not in self.people or new in self.people:
            return self

        def ids(some: Iterable[str]) -> tuple[str, ...]:
            return tuple(new if one == old else one for one in some)

        def scores(some: Scores) -> Scores:
            return tuple((new if who == old else who, score) for who, score in some)

        def result(one: Result) -> Result:
            one = replace(one, pair=frozenset(ids(one.pair)), winners=ids(one.winners))
            return replace(one, totals=scores(one.totals), rounds=scores(one.rounds))

        def ruling(one: Ruling) -> Ruling:
            one = replace(one, entrants=frozenset(ids(one.entrants)), winners=ids(one.winners))
            one = replace(one, totals=one.totals and scores(one.totals), rounds=scores(one.rounds))
            return replace(one, newcomer=new) if one.newcomer == old else one

        return replace(
            self,
            entrants=ids(self.entrants),
            played=in_pair_order(map(result, self.played)),
            adjourned=in_pair_order(
                replace(one, pair=frozenset(ids(one.pair))) for one in self.adjourned
            ),
            rulings=tuple(map(ruling, self.rulings)),
        )
