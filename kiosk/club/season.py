"""Each entrant's form in a competition, its bests and its seeds."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from kiosk.club.competition import Competition
from kiosk.club.matches import How, Result
from kiosk.club.people import Roster
from kiosk.club.records import Finish
from kiosk.rules.events import Player

_NOT_THROWN = How.BYE, How.DROP_OUT, How.NO_SHOW


class Best(NamedTuple):
    figure: int
    people: tuple[str, ...]
    """Those who made it, even if they have been replaced since."""


class Bests(NamedTuple):
    total: Best | None
    margin: Best | None
    """In whatever the matches are decided by."""
    run: Best | None
    """Of wins in a row."""


def _in_order(competition: Competition, left_out: Iterable[How]) -> list[Result]:
    results = (match.result for match in competition.matches if match.result)
    return sorted((one for one in results if one.how not in left_out), key=lambda one: one.number)


def finish_of(result: Result, entrant: str) -> Finish:
    if entrant not in result.winners:
        return Finish.LOST
    return Finish.WON if len(result.winners) == 1 else Finish.DREW


def form(competition: Competition) -> dict[str, list[Finish]]:
    """By entrant, the latest last."""
    finishes: dict[str, list[Finish]] = {entrant: [] for entrant in competition.all_entrants}
    for result in _in_order(competition, (How.BYE, How.DROP_OUT)):
        for entrant in result.pair:
            finishes[entrant].append(finish_of(result, entrant))
    return finishes


def _best(marks: list[tuple[int, str]], least: int = 1) -> Best | None:
    top = max((figure for figure, _ in marks), default=0)
    people = dict.fromkeys(person for figure, person in marks if figure == top)
    return Best(top, tuple(people)) if top >= least else None


def bests(competition: Competition) -> Bests:
    totals, margins = [], []
    wins: dict[str, list[bool]] = {}
    for result in _in_order(competition, _NOT_THROWN):
        for entrant in sorted(result.pair):
            person, (other,) = competition.holder(entrant, result.number), result.pair - {entrant}
            has_won = result.winners == (entrant,)
            totals.append((result.total_of(entrant) or 0, person))
            margin = (result.score_of(entrant) or 0) - (result.score_of(other) or 0)
            margins.append((margin * has_won, person))
            wins.setdefault(person, []).append(has_won)
    runs = [(sum(run), person) for person, own in wins.items() for _, run in groupby(own)]
    return Bests(_best(totals), _best(margins), _best(runs, least=2))


def seeds_of(league: Competition, roster: Roster) -> tuple[Player, ...]:
    """In the order of its table, without anyone who has dropped out or been banned."""
    stayed = (row.entrant for row in league.table if row.entrant not in league.dropped)
    people = dict.fromkeys(roster.person(league.holder(entrant)) for entrant in stayed)
    return tuple(person.player for person in people if person and not person.is_banned)
