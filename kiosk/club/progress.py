"""How far a competition has got."""

from dataclasses import dataclass
from functools import cached_property

from kiosk.club import knock_out, league
from kiosk.club.competition import Competition, Kind, Match, Result


@dataclass(frozen=True)
class Progress:
    competition: Competition
    games: tuple[Result, ...] = ()
    """Its finished games, the oldest first."""

    @property
    def _ids(self) -> list[str]:
        return [player.id for player in self.competition.entrants]

    @cached_property
    def rounds(self) -> tuple[knock_out.Round, ...]:
        """A league has one, which is played in any order."""
        competition, results = self.competition, self.competition.results(self.games)
        if competition.kind is Kind.KNOCK_OUT:
            return knock_out.bracket(self._ids, results)
        return (league.fixtures(self._ids, competition.dropped, results),)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return tuple(match for matches in self.rounds for match in matches)

    @cached_property
    def ready(self) -> tuple[Match, ...]:
        """Those that can be played now. In a knock-out, the first is up next."""
        if self.competition.is_ended:
            return ()
        return tuple(match for match in self.matches if match.is_ready)

    @property
    def is_over(self) -> bool:
        return not self.ready

    @cached_property
    def table(self) -> tuple[league.Standing, ...]:
        if self.competition.kind is not Kind.LEAGUE:
            return ()
        return league.table(self._ids, self.competition.dropped, self.matches)

    @cached_property
    def champions(self) -> tuple[str, ...]:
        """A league that is ended early goes to its leaders. Such a knock-out has no champion."""
        if not self.is_over:
            return ()
        if self.competition.kind is Kind.KNOCK_OUT:
            return tuple(filter(None, [knock_out.winner_of(self.matches[-1])]))
        leaders = (row.entrant for row in self.table if row.place == 1 and row.points)
        return tuple(entrant for entrant in leaders if entrant not in self.competition.dropped)
