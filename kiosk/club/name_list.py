"""A list of names, however a spreadsheet or an editor saved it."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

from kiosk.settings.games import LONGEST_NAME
from kiosk.userfiles import BadInputError

MOST_NAMES = 500
_DELIMITERS = ",;\t|"
_HEADINGS = (("name",), ("names", "player", "players", "player name", "full name", "nombre"))
"""The best first, since a title above the heading may well be "Players"."""
Row = tuple[int, list[str]]
"""A line's number, and its cells."""


class ListFault(Enum):
    NO_NAMES = auto()
    NO_NAME_COLUMN = auto()
    TWO_NAME_COLUMNS = auto()
    BAD_QUOTES = auto()
    BAD_NAME = auto()
    TOO_MANY = auto()
    NO_LIST = auto()


class BadListError(BadInputError):
    def __init__(self, code: ListFault, file: str, line: int = 0) -> None:
        super().__init__(code, file, line)
        self.code, self.file, self.line = code, file, line


def _tidied(cell: str) -> str:
    visible = unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "")
    return " ".join(visible.split())


def _rows(text: str, delimiter: str, file: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader]
    except csv.Error:
        raise BadListError(ListFault.BAD_QUOTES, file, reader.line_num) from None
    return [(line, cells) for line, cells in rows if "".join(cells).strip()]


def _heading_cells(cells: list[str], headings: tuple[str, ...]) -> list[int]:
    return [n for n, cell in enumerate(cells) if _tidied(cell).casefold().strip(" :") in headings]


def _under_heading(rows: list[Row], headings: tuple[str, ...], file: str) -> list[tuple[int, str]]:
    start = next(n for n, (_, cells) in enumerate(rows) if _heading_cells(cells, headings))
    line, heading = rows[start]
    column, *others = _heading_cells(heading, headings)
    if others:
        raise BadListError(ListFault.TWO_NAME_COLUMNS, file, line)
    found = []
    for line, cells in rows[start + 1 :]:
        if "".join(cells[len(heading) :]).strip():  # an unquoted comma has shifted the columns
            raise BadListError(ListFault.BAD_QUOTES, file, line)
        if column < len(cells) and column not in _heading_cells(cells, headings):
            found.append((line, cells[column]))
    return found


def _name_cells(text: str, file: str) -> Iterator[tuple[int, str]]:
    tables = [_rows(text, delimiter, file) for delimiter in _DELIMITERS if delimiter in text]
    tables = tables or [_rows(text, ",", file)]
    for headings in _HEADINGS:
        widths = [
            next((len(cells) for _, cells in rows if _heading_cells(cells, headings)), 0)
            for rows in tables
        ]
        if any(widths):
            yield from _under_heading(tables[widths.index(max(widths))], headings, file)
            return
    for line, cells in max(tables, key=lambda rows: sum(len(cells) for _, cells in rows)):
        name, *others = filter(str.strip, cells)
        if others:
            raise BadListError(ListFault.NO_NAME_COLUMN, file, line)
        yield line, name


def names_in(text: str, file: str) -> list[str]:
    """Each name once, as it was first spelt."""
    names: dict[str, str] = {}
    for line, cell in _name_cells(text, file):
        if "\n" in cell.strip():
            raise BadListError(ListFault.BAD_QUOTES, file, line)
        name = _tidied(cell)
        is_only_signs = name and not any(map(str.isalnum, name))
        if len(name) > LONGEST_NAME or not name.isprintable() or is_only_signs:
            raise BadListError(ListFault.BAD_NAME, file, line)
        if name:
            names.setdefault(name.casefold(), name)
        if len(names) > MOST_NAMES:
            raise BadListError(ListFault.TOO_MANY, file)
    if not names:
        raise BadListError(ListFault.NO_NAMES, file)
    return list(names.values())
