"""Tables and brackets as a spreadsheet, and as one page to print."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, tostring

from kiosk.club.club import Club
from kiosk.club.competition import Competition
from kiosk.club.matches import Match
from kiosk.store.history import as_text
from kiosk.text import competitions as words
from kiosk.text.competitions import Namer
from kiosk.text.language import language, tr
from kiosk.text.terms import rules_in_words

Line = dict[str, object]
_COLUMNS = (
    *("event", "competition", "kind", "started", "status", "champions", "place", "name", "played"),
    *(
        "won",
        "drawn",
        "lost",
        "scored",
        "conceded",
        "points",
        "dropped",
        "round",
        "first",
        "second",
    ),
    *("first_total", "second_total", "winners", "how"),
)
_STYLE = """
body { font: 11pt Georgia, serif; margin: 1.5em auto; max-width: 62em; color: #111 }
section { break-inside: avoid; margin-bottom: 2em }
h2 { border-bottom: 2px solid; margin-bottom: .2em } p { margin: .3em 0 } small { color: #444 }
table { border-collapse: collapse; width: 100% }
td, th { padding: .25em .6em; text-align: right; border-bottom: 1px solid #bbb }
td:first-child, th:first-child { text-align: left }
.bracket { display: flex; gap: .8em } .bracket h3 { font-size: 1em; margin: .4em 0 }
.bracket > div { flex: 1; display: flex; flex-direction: column; min-width: 0 }
.round { flex: 1; display: flex; flex-direction: column; justify-content: space-around; gap: .3em }
.match { border: 1px solid #555; border-radius: 4px; padding: 0 .4em; overflow-wrap: anywhere }
.match p { display: flex; justify-content: space-between; gap: .4em; margin: 0; min-height: 1.2em }
.match small { white-space: nowrap } .won { font-weight: bold }
"""


def _status(competition: Competition) -> str:
    return "ended" if competition.is_ended else "finished" if competition.is_over else "running"


def _lines_of(competition: Competition, name: Namer) -> Iterator[Line]:
    """The fields are a released format."""
    yield {
        "event": "competition",
        "competition": competition.id,
        "kind": competition.kind,
        "started": competition.started.isoformat(),
        "status": _status(competition),
        "champions": list(map(name, competition.champions)),
    }
    for row in competition.table:
        figures = {key: value for key, value in row._asdict().items() if key != "entrant"}
        who = {"name": name(row.entrant), "dropped": row.entrant in competition.dropped}
        yield {"event": "standing", "competition": competition.id, **who, **figures}
    for number, matches in enumerate(competition.rounds, 1):
        for first, second, result in matches:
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
            }


def as_lines(club: Club) -> Iterator[Line]:
    for competition in club.competitions:
        yield from _lines_of(competition, words.namer(club.roster))


def write_csv(club: Club, stream: TextIO) -> None:
    stream.write("\N{BYTE ORDER MARK}")  # or Excel garbles accents
    sheet = csv.DictWriter(stream, _COLUMNS)
    sheet.writeheader()
    for line in as_lines(club):
        for key in ("champions", "winners", "name", "first", "second"):
            text = ", ".join(value) if isinstance(value := line.get(key), list) else value
            line[key] = as_text(text) if isinstance(text, str) and text else None
        sheet.writerow(line)


def _add(parent: Element, tag: str, text: str = "", style: str = "") -> Element:
    element = SubElement(parent, tag, {"class": style} if style else {})
    element.text = text
    return element


def _add_table(parent: Element, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = _add(parent, "table")
    for tag, cells in (("th", headings), *(("td", row) for row in rows)):
        line = _add(table, "tr")
        for cell in cells:
            _add(line, tag, cell)


def _add_match(parent: Element, match: Match, name: Namer) -> None:
    box, result = _add(parent, "div", style="match"), match.result
    for entrant in match[:2]:
        won = result is not None and entrant in result.winners
        line = _add(box, "p", style="won" * won)
        _add(line, "span", name(entrant) if entrant else "")
        if result and result.totals:
            _add(line, "span", str(result.total_of(entrant)))
        elif not won:
            _add(line, "small", words.how_it_went(match))


def as_html(club: Club, pub_name: str) -> str:
    """The newest first. It needs no other file, and the library escapes every name."""
    page, heading = Element("html", lang=language()), pub_name or tr("Ship, Captain and Crew")
    head, body = _add(page, "head"), _add(page, "body")
    SubElement(head, "meta", charset="utf-8")
    _add(head, "title", heading)
    _add(head, "style", _STYLE)
    _add(body, "h1", heading)
    if not club.competitions:
        _add(body, "p", tr("No league or knock-out has been played yet."))
    name = words.namer(club.roster)
    for competition in reversed(club.competitions):
        section = _add(body, "section")
        _add(section, "h2", words.title(competition, club))
        _add(section, "p", words.state_of(competition, name), "won")
        _add(_add(section, "p"), "small", " ".join(rules_in_words(competition.rules)))
        if competition.table:
            _add_table(section, ("", *words.table_headings()), words.table_rows(competition, name))
            _add(_add(section, "p"), "small", words.tie_breaks())
            continue
        bracket = _add(section, "div", style="bracket")
        for number, matches in enumerate(competition.rounds):
            _add(column := _add(bracket, "div"), "h3", words.round_name(competition, number))
            boxes = _add(column, "div", style="round")
            for match in matches:
                _add_match(boxes, match, name)
    return f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n"
