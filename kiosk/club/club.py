"""All that a pub keeps about its people, apart from their games."""

from dataclasses import dataclass, field, replace

from kiosk.club.competition import Competition, Kind
from kiosk.club.people import Roster
from kiosk.club.refusals import Refusal, RefusedError, require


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

    def running(self, kind: Kind) -> tuple[Competition, ...]:
        """Taking a ruling back can reopen an old one, so there may be several."""
        return tuple(one for one in self.competitions if one.kind is kind and not one.is_over)

    def current(self, kind: Kind) -> tuple[Competition, ...]:
        """Those that are running, or else the latest."""
        return self.running(kind) or tuple(c for c in self.competitions if c.kind is kind)[-1:]

    def number_that_day(self, competition: Competition) -> int:
        """From 1, among those of its kind that were drawn on the same day."""
        day = competition.kind, competition.started
        alike = [one.id for one in self.competitions if (one.kind, one.started) == day]
        return alike.index(competition.id) + 1

    def with_roster(self, roster: Roster) -> "Club":
        return self if roster is self.roster else replace(self, roster=roster)

    def with_competition(self, changed: Competition) -> "Club":
        if changed is self.find(changed.id):
            return self
        by_id = {competition.id: competition for competition in (*self.competitions, changed)}
        return replace(self, competitions=tuple(by_id.values()))

    def merged(self, duplicate: str, into: str) -> "Club":
        shared = (one for one in self.competitions if {duplicate, into} <= set(one.entrants))
        require(all(one.is_over for one in shared), Refusal.BOTH_COMPETING)
        competitions = tuple(one.with_id_changed(duplicate, into) for one in self.competitions)
        return replace(self, roster=self.roster.merged(duplicate, into), competitions=competitions)
