"""Every competition as one web page, for a phone or for paper. It needs no other file."""

from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from kiosk.club import season
from kiosk.club.alphabet import alphabetical
from kiosk.club.club import Club
from kiosk.club.competition import Competition
from kiosk.club.matches import Match
from kiosk.text import competitions as words
from kiosk.text import league_tables as tables
from kiosk.text.club import ruling_in_words
from kiosk.text.language import language, tr
from kiosk.text.terms import rules_in_words
from kiosk.text.words import dated

_STYLE = Path(__file__).with_suffix(".css")
_FORM, _GRID_COLUMNS = 5, 8


def _add(parent: Element, tag: str, text: str = "", style: str = "", **details: str) -> Element:
    element = SubElement(parent, tag, {"class": style, **details} if style else details)
    element.text = text
    return element


class _Section:
    def __init__(self, parent: Element, competition: Competition, club: Club) -> None:
        self._one, self._roster = competition, club.roster
        self._name = words.namer(club.roster, competition)
        self._section = section = _add(parent, "section", id=competition.id)
        _add(section, "h2", words.title(competition, club))
        _add(section, "p", words.state_of(competition, self._name), "state")

    def _part(self, heading: str, style: str = "") -> Element:
        part = _add(self._section, "div", style=style)
        _add(part, "h3", heading)
        return part

    def add_table(self) -> None:
        one, table = self._one, _add(self._section, "table", style="standings")
        heading, body, form = (
            _add(_add(table, "thead"), "tr"),
            _add(table, "tbody"),
            season.form(one),
        )
        _add(heading, "th", tr("Name"), scope="col")
        for letters, whole in zip(tables.short_headings(), tables.table_headings(), strict=True):
            _add(_add(heading, "th", scope="col"), "abbr", letters, title=whole)
        _add(heading, "th", tr("Form"), scope="col")
        for row, (who, *figures) in zip(one.table, tables.table_rows(one, self._name), strict=True):
            line = _add(body, "tr", style="leader" * (row.place == 1 and bool(row.points)))
            _add(line, "th", who, scope="row")
            for figure in figures:
                _add(line, "td", figure)
            recent = _add(line, "td", style="form")
            for finish in form[row.entrant][-_FORM:]:
                _add(recent, "span", tr(tables.LETTERS[finish]), finish.name.lower())
        self._add_note(tables.tie_breaks())

    def _add_note(self, first: str = "") -> None:
        lines = first, " ".join(rules_in_words(self._one.rules)), tables.key_to_marks(self._one)
        _add(self._section, "p", " ".join(filter(None, lines)), "note")

    def add_still_to_play(self) -> None:
        if not self._one.ready:
            return
        weeks = _add(self._part(tr("Still to play")), "div", style="weeks")
        for week, matches in self._one.weeks.items():
            if left := [match for match in matches if match.is_ready]:
                _add(box := _add(weeks, "div"), "h4", words.week_name(week))
                items = _add(box, "ul")
                for match in left:
                    _add(items, "li", words.pairing(match, self._name))

    def add_grid(self) -> None:
        """In blocks of columns, so that it fits a phone and a sheet of paper alike."""
        one, part = self._one, self._part(tr("Results"), "results")
        _add(part, "p", tables.how_to_read_the_grid(one), "note")
        entrants = sorted(one.entrants, key=lambda entrant: alphabetical(self._name(entrant)))
        cells, blocks = tables.grid(one, entrants), _add(part, "div", style="blocks")
        for start in range(0, len(entrants), _GRID_COLUMNS):
            shown = range(start, min(start + _GRID_COLUMNS, len(entrants)))
            table = _add(blocks, "table", style="grid")
            heading, body = _add(_add(table, "thead"), "tr"), _add(table, "tbody")
            _add(heading, "td")
            for column in shown:
                label = self._name(entrants[column])
                _add(_add(heading, "th", scope="col"), "span", label)
            for place, (entrant, row) in enumerate(zip(entrants, cells, strict=True)):
                _add(line := _add(body, "tr"), "th", self._name(entrant), scope="row")
                for column in shown:
                    cell = row[column]
                    style = cell.finish.name.lower() if cell.finish else "later"
                    _add(line, "td", cell.words, "self" if column == place else style)

    def _add_match(self, parent: Element, match: Match) -> None:
        box, result = _add(parent, "div", style="match"), match.result
        for entrant in (match.first, match.second):
            has_won = result is not None and entrant in result.winners
            line = _add(box, "p", style="winner" * has_won)
            if not entrant:
                _add(line, "small", words.how_it_went(match))
                continue
            marks = tables.mark_in(self._one, match, entrant)
            marks += tables.newcomer_mark(self._one, entrant)
            _add(line, "span", self._name(entrant) + marks)
            _add(line, "b", str(result.score_of(entrant)) if result and result.totals else "")

    def add_bracket(self) -> None:
        bracket = _add(self._section, "div", style="bracket")
        for number, matches in enumerate(self._one.rounds):
            _add(column := _add(bracket, "div"), "h3", words.round_name(self._one, number))
            boxes = _add(column, "div", style="round")
            for match in matches:
                self._add_match(boxes, match)
        self._add_note()

    def add_bests(self) -> None:
        if bests := list(tables.bests(self._one, self._roster)):
            cards = _add(self._part(tr("The season's bests"), "whole"), "div", style="bests")
            for title, figure, who in bests:
                card = _add(cards, "p")
                for tag, text in (("small", title), ("b", figure), ("span", who)):
                    _add(card, tag, text)

    def add_rulings(self) -> None:
        if self._one.rulings:
            items = _add(self._part(tr("Rulings")), "ul", style="rulings")
            for ruling in self._one.rulings:
                _add(item := _add(items, "li"), "small", dated(ruling.day) if ruling.day else "")
                _add(item, "span", ruling_in_words(ruling, self._one, self._roster))


def _add_competition(parent: Element, competition: Competition, club: Club, in_full: bool) -> None:
    section = _Section(parent, competition, club)
    if competition.table:
        section.add_table()
    else:
        section.add_bracket()
    if in_full:
        section.add_bests()
    if in_full and competition.table:
        section.add_still_to_play()
        section.add_grid()
    section.add_rulings()


def league_page(club: Club, pub_name: str, made: datetime) -> str:
    """Earlier competitions have only their table or bracket. The library escapes every name."""
    page, heading = Element("html", lang=language()), pub_name or tr("Ship, Captain and Crew")
    head, body = _add(page, "head"), _add(page, "body")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    _add(head, "title", heading)
    _add(head, "style", _STYLE.read_text("utf-8"))
    _add(top := _add(body, "header"), "h1", heading)
    day, time = dated(made.date()), f"{made:%H:%M}"
    _add(top, "p", tr("Made on {date} at {time}", date=day, time=time))
    competitions = sorted(club.competitions, key=lambda one: not one.is_over)[::-1]
    current = {one.id for one in club.current}
    links = _add(top, "nav") if len(competitions) > 1 else Element("nav")
    for one in competitions:
        _add(links, "a", words.title(one, club), href=f"#{one.id}")
    main = _add(body, "main")
    if not competitions:
        _add(main, "p", tr("No league or knock-out has been played yet."))
    for one in competitions:
        _add_competition(main, one, club, one.id in current)
    return f"<!DOCTYPE html>\n{tostring(page, 'unicode', method='html')}\n"
