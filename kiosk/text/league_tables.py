"""A competition's table, grid, marks and bests as rows of words, for the screen and the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kiosk.club import season
from kiosk.club.competition import Competition
from kiosk.club.matches import How, Match
from kiosk.club.people import Roster
from kiosk.club.records import Finish
from kiosk.club.rulings import Verdict
from kiosk.text.competitions import Namer, person_name, score_line
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.words import listed

ABSENT, RULED, NEWCOMER = "\N{DAGGER}", "*", "\N{DOUBLE DAGGER}"
LETTERS = {Finish.WON: for_tr("W"), Finish.DREW: for_tr("D"), Finish.LOST: for_tr("L")}
_KEY = {ABSENT: for_tr("absent"), RULED: for_tr("by a ruling"), NEWCOMER: for_tr("came in later")}


def mark_in(competition: Competition, match: Match, entrant: str | None) -> str:
    """An absence is marked on whoever was absent, and a result that was given on who got it."""
    if not (entrant and (result := match.result)):
        return ""
    if competition.holder(entrant, result.number) != competition.holder(entrant):
        return ""  # it was about the person whom they replaced
    if entrant in result.winners:
        return RULED * (result.how in (How.OVERRULED, How.ENTERED))
    return ABSENT * (result.how is How.NO_SHOW)


def newcomer_mark(competition: Competition, entrant: str) -> str:
    arrivals = competition.rulings_of(Verdict.REPLACED, Verdict.LATE_ENTRY)
    return NEWCOMER * any(one.newcomer == competition.holder(entrant) for one in arrivals)


def _marks(competition: Competition) -> dict[str, str]:
    found = {one: {newcomer_mark(competition, one)} for one in competition.all_entrants}
    for match in competition.matches:
        for entrant in (
            match.entrants if match.result and match.result.how is not How.PLAYED else ()
        ):
            found[entrant].add(mark_in(competition, match, entrant))
    return {entrant: "".join(sorted(marks)) for entrant, marks in found.items()}


def key_to_marks(competition: Competition) -> str:
    used = "".join(_marks(competition).values())
    return " · ".join(
        f"{mark}\N{NO-BREAK SPACE}{tr(words)}" for mark, words in _KEY.items() if mark in used
    )


def table_headings() -> tuple[str, ...]:
    return tr("Played"), tr("Won"), tr("Drawn"), tr("Lost"), tr("Cargo +/-"), tr("Points")


def short_headings() -> tuple[str, ...]:
    return tr("P"), tr("W"), tr("D"), tr("L"), "+/-", tr("Pts")


def table_rows(competition: Competition, name: Namer) -> list[tuple[str, ...]]:
    marks, rows = _marks(competition), list[tuple[str, ...]]()
    for row in competition.table:
        who = name(row.entrant) + marks[row.entrant]
        if row.entrant in competition.dropped:
            who = tr("{name} (left)", name=who)
        counts = map(str, (row.played, row.won, row.drawn, row.lost))
        difference = row.scored - row.conceded
        signed = f"{difference:+}" if difference else "0"
        rows.append((f"{row.place}. {who}", *counts, signed, str(row.points)))
    return rows


def tie_breaks() -> str:
    return tr(
        "A win is 2 points and a draw 1. Ties go by the matches between those tied, then cargo "
        "difference, then cargo scored."
    )


class GridCell(NamedTuple):
    words: str = ""
    finish: Finish | None = None
    """For the row's player. None if the match is still to play."""


def _cell(competition: Competition, match: Match | None, own: str) -> GridCell:
    if not match:
        return GridCell()
    if not (result := match.result):
        return GridCell("" if competition.is_ended else tr("wk {number}", number=match.week))
    finish = season.finish_of(result, own)
    words = score_line(match, own) or tr(LETTERS[finish])
    return GridCell(words + mark_in(competition, match, own), finish)


def grid(competition: Competition, entrants: Sequence[str]) -> list[list[GridCell]]:
    """A row and a column for each. If pairs meet twice, a row has the matches that it starts."""
    by_order = {(match.first, match.second): match for match in competition.matches}
    if competition.legs == 1:
        by_order |= {(second, first): match for (first, second), match in by_order.items()}
    return [
        [_cell(competition, by_order.get((own, other)), own) for other in entrants]
        for own in entrants
    ]


def how_to_read_the_grid(competition: Competition) -> str:
    if competition.legs == 1:
        return tr("Read along a row: that player's score comes first.")
    return tr("Read along a row: that player threw first, and their score comes first.")


def bests(competition: Competition, roster: Roster) -> Iterator[tuple[str, str, str]]:
    """What each is for, its figure, and who holds it."""
    titles = tr("Highest total"), tr("Biggest win"), tr("Most wins in a row")
    for title, best in zip(titles, season.bests(competition), strict=True):
        if best:
            names = [person_name(roster, person) for person in best.people]
            many = tr_plural("{n} player", "{n} players", len(names))
            yield title, str(best.figure), listed(names) if len(names) <= 3 else many
