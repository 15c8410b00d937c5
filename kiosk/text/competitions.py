"""Knock-outs and leagues in words."""

from collections.abc import Callable

from kiosk.club.club import Club
from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import How, Match
from kiosk.club.people import Roster
from kiosk.rules.events import Player
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.words import dated, listed, name_of

Namer = Callable[[str], str]
"""Gives an entrant's name from their id."""

_KINDS = {Kind.KNOCK_OUT: for_tr("Knock-out"), Kind.LEAGUE: for_tr("League")}
_LAST_ROUNDS = (for_tr("Final"), for_tr("Semi-finals"), for_tr("Quarter-finals"))
_HOW = {
    How.BYE: for_tr("bye"),
    How.NO_SHOW: for_tr("no-show"),
    How.DROP_OUT: for_tr("dropped out"),
    How.OVERRULED: for_tr("overruled"),
}


def namer(roster: Roster) -> Namer:
    return lambda entrant: name_of(Player(entrant, roster.name_for(entrant)))


def kind_name(kind: Kind) -> str:
    return tr(_KINDS[kind])


def title(competition: Competition, club: Club) -> str:
    """No two of a club's are the same."""
    kind, number = kind_name(competition.kind), club.number_that_day(competition)
    words = tr("{kind} of {date}", kind=kind, date=dated(competition.started))
    return words if number == 1 else f"{words} ({number})"


def round_name(competition: Competition, number: int) -> str:
    from_end = len(competition.rounds) - 1 - number
    if from_end < len(_LAST_ROUNDS):
        return tr(_LAST_ROUNDS[from_end])
    return tr("Round {number}", number=number + 1)


def pairing(match: Match, name: Namer) -> str:
    first, second = (name(one) if one else "?" for one in match[:2])
    return tr("{first} v {second}", first=first, second=second)


def how_it_went(match: Match) -> str:
    """The score, or else why there is none."""
    if not (result := match.result):
        return ""
    if result.how is How.PLAYED:
        return f"{result.total_of(match.first)}\N{EN DASH}{result.total_of(match.second)}"
    return tr(_HOW[result.how])


def table_headings() -> tuple[str, ...]:
    return tr("Played"), tr("Won"), tr("Drawn"), tr("Lost"), tr("Cargo +/-"), tr("Points")


def table_rows(competition: Competition, name: Namer) -> list[tuple[str, ...]]:
    """A star marks someone with an overruled result."""
    results = (match.result for match in competition.matches if match.result)
    starred = {one for result in results if result.how is How.OVERRULED for one in result.pair}
    rows: list[tuple[str, ...]] = []
    for row in competition.table:
        who = name(row.entrant) + "*" * (row.entrant in starred)
        if row.entrant in competition.dropped:
            who = tr("{name} (left)", name=who)
        counts = map(str, (row.played, row.won, row.drawn, row.lost))
        rows.append(
            (f"{row.place}. {who}", *counts, f"{row.scored - row.conceded:+}", str(row.points))
        )
    return rows


def tie_breaks() -> str:
    return tr(
        "A win is 2 points and a draw 1. Ties go by the matches between those tied, then cargo "
        "difference, then cargo scored. * overruled"
    )


def state_of(competition: Competition, name: Namer) -> str:
    names = list(map(name, competition.champions))
    if names and competition.is_ended:
        return tr("Ended early, with {names} on top", names=listed(names))
    if names:
        return tr_plural("Champion: {names}", "Champions: {names}", len(names), names=listed(names))
    if competition.is_over:
        return tr("Ended with no champion")
    if competition.kind is Kind.KNOCK_OUT:
        return tr("Up next: {match}", match=pairing(competition.ready[0], name))
    return tr_plural("{n} match to play", "{n} matches to play", len(competition.ready))
