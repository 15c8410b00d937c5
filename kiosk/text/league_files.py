"""What `shipcrew league` prints for programs. Its fields and columns are a released format."""

import csv
from collections.abc import Iterator
from typing import TextIO

from kiosk.club.club import Club
from kiosk.club.competition import Competition
from kiosk.rules.options import Format
from kiosk.store.history import as_text
from kiosk.text import competitions as words
from kiosk.text.language import in_english

Line = dict[str, object]
_COLUMNS = (
    *("event", "competition", "kind", "started", "status", "champions", "place", "name", "played"),
    *("won", "drawn", "lost", "scored", "conceded", "points", "dropped", "round", "first"),
    *("second", "first_total", "second_total", "winners", "how", "first_rounds", "second_rounds"),
    *("week", "competition_name"),
)


def _status(competition: Competition) -> str:
    return "ended" if competition.is_ended else "finished" if competition.is_over else "running"


def _lines_of(competition: Competition, club: Club) -> Iterator[Line]:
    name, is_best_of = (
        words.namer(club.roster, competition),
        competition.rules.format is Format.BEST_OF,
    )
    with in_english():
        title = str(words.title(competition, club))
    yield {
        "event": "competition",
        "competition": competition.id,
        "kind": competition.kind,
        "started": competition.started.isoformat(),
        "status": _status(competition),
        "champions": list(map(name, competition.champions)),
        "name": title,
    }
    for row in competition.table:
        figures = {key: value for key, value in row._asdict().items() if key != "entrant"}
        who = {"name": name(row.entrant), "dropped": row.entrant in competition.dropped}
        yield {"event": "standing", "competition": competition.id, **who, **figures}
    for number, matches in enumerate(competition.rounds, 1):
        for first, second, result, _, week in matches:
            yield {
                "event": "match",
                "competition": competition.id,
                "round": number,
                "first": first and name(first),
                "second": second and name(second),
                "first_total": result and result.total_of(first),
                "second_total": result and result.total_of(second),
                "winners": list(map(name, result.winners)) if result else [],
                "how": result and result.how,
                "first_rounds": result.rounds_of(first) if result and is_best_of else None,
                "second_rounds": result.rounds_of(second) if result and is_best_of else None,
                "week": week,
            }


def as_lines(club: Club) -> Iterator[Line]:
    for competition in club.competitions:
        yield from _lines_of(competition, club)


def write_csv(club: Club, stream: TextIO) -> None:
    stream.write("\N{BYTE ORDER MARK}")  # or Excel garbles accents
    sheet = csv.DictWriter(stream, _COLUMNS)
    sheet.writeheader()
    for line in as_lines(club):
        if line["event"] == "competition":  # the column `name` is for people
            line["competition_name"] = line.pop("name")
        for key in ("champions", "winners", "name", "first", "second", "competition_name"):
            text = ", ".join(value) if isinstance(value := line.get(key), list) else value
            line[key] = as_text(text) if isinstance(text, str) and text else None
        sheet.writerow(line)
