"""The tables, matches and games that go on a stick, as a person's spreadsheet expects them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from kiosk.club.club import Club
from kiosk.club.matches import rounds_won
from kiosk.rules.game import Game
from kiosk.settings.declaration import Language
from kiosk.store.history import PastGame, Status, as_text
from kiosk.text import competitions as words
from kiosk.text.language import for_tr, language, tr
from kiosk.text.settings import game_name

Row = Sequence[object]
_STATUSES = {
    Status.FINISHED: for_tr("finished"),
    Status.UNFINISHED: for_tr("unfinished"),
    Status.ABANDONED: for_tr("abandoned"),
    Status.UNREADABLE: for_tr("unreadable"),
}


def write_sheet(rows: Iterable[Row], stream: TextIO) -> None:
    """Where decimals take a comma, Excel splits columns only at semicolons."""
    stream.write("\N{BYTE ORDER MARK}")  # or Excel garbles accents
    csv.writer(stream, delimiter="," if language() is Language.ENGLISH else ";").writerows(rows)


def tables(club: Club) -> Iterator[Row]:
    counts = tr("Played"), tr("Won"), tr("Drawn"), tr("Lost"), tr("Cargo for"), tr("Cargo against")
    yield tr("Competition"), tr("Place"), tr("Name"), *counts, tr("Points"), tr("Note")
    for one in club.competitions:
        title, name = as_text(words.title(one, club)), words.namer(club.roster, one)
        for place, entrant, *figures in one.table:
            note = tr("dropped out") * (entrant in one.dropped)
            yield title, place, as_text(name(entrant)), *figures, note


def matches(club: Club) -> Iterator[Row]:
    """Each score has a column of its own, as a spreadsheet would read 3-2 as a date."""
    yield (
        *(tr("Competition"), tr("Stage"), tr("First player"), tr("Second player")),
        *(tr("First player's rounds"), tr("Second player's rounds")),
        *(tr("First player's cargo"), tr("Second player's cargo"), tr("Winner"), tr("Note")),
    )
    for one in club.competitions:
        title, name = as_text(words.title(one, club)), words.namer(club.roster, one)
        for match in one.matches:
            sides, result = (match.first, match.second), match.result
            row: list[object] = [title, words.stage_of(one, match)]
            row += (side and as_text(name(side)) for side in sides)
            if result:
                row += (*map(result.rounds_of, sides), *map(result.total_of, sides))
                winners = [as_text(name(winner)) for winner in result.winners]
                note = words.how_it_went(match._replace(result=result.without_score))
                row += (tr("A draw") if len(winners) > 1 else "".join(winners), note)
            yield [*row, *[""] * (10 - len(row))]


def _round_by_round(game: Game | None, seat: int) -> tuple[object, str]:
    if not game:
        return "", ""
    won = rounds_won(game.state)
    scores = (str(score.points) for score in game.state.scores if score.seat == seat)
    return won[seat] if won else "", " | ".join(scores)


def games(past: Iterable[PastGame], club: Club) -> Iterator[Row]:
    """A row for each seat."""
    yield (
        *(tr("Number"), tr("Date and time"), tr("Game"), tr("Competition"), tr("Status")),
        *(tr("Seat"), tr("Name"), tr("Total"), tr("Won"), tr("Rounds won"), tr("Round by round")),
    )
    titles = {one.id: as_text(words.title(one, club)) for one in club.competitions}
    for each in past:
        started = each.started and each.started.astimezone().strftime("%Y-%m-%d %H:%M")
        title = titles.get(each.played.competition or "") if each.played else ""
        about = each.id, started, as_text(game_name(each.name)), title, tr(_STATUSES[each.status])
        for seat, own in enumerate(each.seats):
            result = as_text(own.name), own.total, int(own.won)
            yield *about, seat + 1, *result, *_round_by_round(each.played, seat)
        if not each.seats:
            yield *about, *[""] * 6
