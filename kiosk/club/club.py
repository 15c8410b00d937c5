"""All that a pub keeps about its people, apart from their games."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from kiosk.club.competition import Competition
from kiosk.club.matches import Match
from kiosk.club.people import Roster
from kiosk.club.refusals import Refusal, RefusedError, require

MOST_RUNNING = 8


@dataclass(frozen=True)
class Club:
    roster: Roster = field(default_factory=Roster)
    competitions: tuple[Competition, ...] = ()
    """In the order that they were drawn."""
    record_resets: int = 0
    """How often the records have been reset. The journal notes which game each came after."""

    def find(self, competition_id: str | None) -> Competition | None:
        return next((one for one in self.competitions if one.id == competition_id), None)

    def competition(self, competition_id: str) -> Competition:
        if found := self.find(competition_id):
            return found
        raise RefusedError(Refusal.OUT_OF_DATE)

    @property
    def running(self) -> tuple[Competition, ...]:
        return tuple(one for one in self.competitions if not one.is_over)

    @property
    def current(self) -> tuple[Competition, ...]:
        """Those that are running, and the latest of any kind that has none running."""
        latest = {one.kind: one for one in self.competitions}
        running = self.running
        ended = (one for kind, one in latest.items() if all(r.kind is not kind for r in running))
        return *running, *ended

    def number_among_namesakes(self, competition: Competition) -> int:
        """From 1. One with no name is known by its kind and its date."""

        def known_as(one: Competition) -> object:
            return one.name.casefold() or (one.kind, one.started)

        alike = [one.id for one in self.competitions if known_as(one) == known_as(competition)]
        return alike.index(competition.id) + 1

    def matches_between(self, people: Iterable[str]) -> list[tuple[Competition, Match]]:
        """The next that is ready in each competition."""
        people, found = tuple(people), []
        for one in self.running if len(people) == 2 else ():
            pair = frozenset(one.places_of(people))
            legs = (one.ready_match(pair, leg) for leg in range(1, one.legs + 1))
            found += [(one, match) for match in legs if match][:1]
        return found

    def with_roster(self, roster: Roster) -> "Club":
        return self if roster is self.roster else replace(self, roster=roster)

    def with_competition(self, changed: Competition) -> "Club":
        if changed is self.find(changed.id):
            return self
        by_id = {competition.id: competition for competition in (*self.competitions, changed)}
        return replace(self, competitions=tuple(by_id.values()))

    def merged(self, duplicate: str, into: str) -> "Club":
        shared = (one for one in self.competitions if {duplicate, into} <= one.people)
        require(all(one.is_over for one in shared), Refusal.BOTH_COMPETING)
        competitions = tuple(one.with_id_changed(duplicate, into) for one in self.competitions)
        return replace(self, roster=self.roster.merged(duplicate, into), competitions=competitions)
