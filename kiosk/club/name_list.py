"""A list of names, however a spreadsheet or an editor saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from kiosk.club import list_words
from kiosk.club.list_words import Column
from kiosk.settings.games import LONGEST_NAME
from kiosk.userfiles import BadInputError

MOST_NAMES = 500
_MOST_ROWS = 5 * MOST_NAMES  # leaves room for titles, headings and numbered rows with no name
_MOST_COLUMNS, _LONGEST_CELL = 256, 1000  # the rest is not looked at, which bounds the work
_DELIMITERS = "\t;|,"  # the comma is last, as it also turns up inside cells
_NUMBER_OR_BULLET = re.compile(r"^(\(?#?\d+ ?[.):\-\u2013º]+|#\d+|[-*+•·\u2013\u2014]\s|•)\s*")
_BARE_NUMBER = re.compile(r"^\d+ ")
_UNDERLINE = re.compile(r"[-=_*~:+\u2013\u2014 ]{3,}")
_ADDRESS_OR_FORMULA = re.compile(r"\S@\S+\.\w|://|^[#=]")
# What is left of an accented letter after a program has saved it in the wrong encoding.
_LOST_LETTER = re.compile(r"[?\ufffd\x80-\x9f\u201a‡†¤¢]|[a-z][ŽŸŠŒ]|[a-z]¡|\w[„”]\w|Ã[¡-¿]")


class ListFault(Enum):
    NO_NAMES = auto()
    NO_NAME_COLUMN = auto()
    TWO_NAME_COLUMNS = auto()
    BAD_QUOTES = auto()
    TOO_MANY_CELLS = auto()
    TITLE_OR_NAME = auto()
    TOTAL_OR_NAME = auto()
    ABOVE_HEADING = auto()
    NOT_A_NAME = auto()
    LOST_LETTER = auto()
    BAD_NAME = auto()
    SAME_NAME = auto()
    TOO_MANY = auto()
    NO_LIST = auto()


class BadListError(BadInputError):
    def __init__(
        self, code: ListFault, file: str, line: int = 0, given: str = "", earlier_line: int = 0
    ) -> None:
        """`given` is the text at fault, and `earlier_line` is where a repeated name first came."""
        super().__init__(code, file, line)
        self.code, self.file, self.line = code, file, line
        self.given, self.earlier_line = given, earlier_line


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_heading(self) -> bool:
        return any(list_words.columns_headed(self.cells))


class _Entry(NamedTuple):
    row: _Row
    name: str


def _tidied(cell: str) -> str:
    """With no invisible characters or spare spaces. A line break inside it is kept."""
    visible = "".join(letter for letter in cell if unicodedata.category(letter) != "Cf")
    return re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", visible)).strip()


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _could_be_name(cell: str) -> bool:
    return _has_letters(cell) and not (
        _ADDRESS_OR_FORMULA.search(cell) or list_words.has_date(cell)
    )


class _ListReader:
    def __init__(self, file: str) -> None:
        self._file = file

    def _refusal(self, code: ListFault, row: _Row, given: str = "") -> BadListError:
        return BadListError(code, self._file, row.line, given or " ".join(row.filled))

    def names(self, text: str) -> list[str]:
        found: dict[str, _Entry] = {}
        for row, name in _without_numbering(list(self._entries(self._table(text)))):
            self._check(row, name)
            first = found.setdefault(name.casefold(), _Entry(row, name)).row
            # A repeat does no harm, unless its other details show that it may be someone else.
            has_details = len(row.filled) > 1 and any(cell not in name for cell in row.filled)
            if has_details and first.cells != row.cells:
                raise BadListError(ListFault.SAME_NAME, self._file, row.line, name, first.line)
        if not 0 < len(found) <= MOST_NAMES:
            raise BadListError(ListFault.TOO_MANY if found else ListFault.NO_NAMES, self._file)
        return [entry.name for entry in found.values()]

    def _check(self, row: _Row, name: str) -> None:
        for code, is_at_fault in (
            (ListFault.BAD_QUOTES, "\n" in name),
            (ListFault.LOST_LETTER, _LOST_LETTER.search(name) and not name.startswith("#")),
            (ListFault.TOTAL_OR_NAME, list_words.may_be_total(name)),
            (ListFault.NOT_A_NAME, not _could_be_name(name)),
            (ListFault.BAD_NAME, len(name) > LONGEST_NAME or not name.isprintable()),
        ):
            if is_at_fault:
                raise self._refusal(code, row, name)

    def _rows(self, text: str, delimiter: str) -> list[_Row]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows: list[_Row] = []
        line = 1
        try:
            for cells in reader:
                row = _Row(line, [_tidied(cell[:_LONGEST_CELL]) for cell in cells[:_MOST_COLUMNS]])
                line = reader.line_num + 1
                is_underline = _UNDERLINE.fullmatch("".join(row.cells)) and (
                    len(rows) < 2 or rows[-1].is_heading
                )
                if row.filled and not is_underline:
                    rows.append(row)
                if len(rows) > _MOST_ROWS:
                    raise BadListError(ListFault.TOO_MANY, self._file)
        except csv.Error:
            raise BadListError(ListFault.BAD_QUOTES, self._file, line) from None
        return rows

    def _table(self, text: str) -> list[_Row]:
        """Split at the delimiter that gives a heading its columns, or else splits most rows."""

        def fit(rows: list[_Row]) -> tuple[bool, int]:
            split = [row for row in rows if len(row.cells) > 1]
            return any(row.is_heading for row in split), len(split)

        text = re.sub(r'^"?sep=.*', "", text, flags=re.IGNORECASE)  # a hint for Excel
        delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in text] or [","]
        return max((self._rows(text, delimiter) for delimiter in delimiters), key=fit)

    def _entries(self, rows: list[_Row]) -> Iterator[_Entry]:
        start = next((number for number, row in enumerate(rows) if row.is_heading), None)
        if start is None:
            yield from self._plain_list(rows)
            return
        heading = rows[start]
        self._check_titles(rows[:start], heading)
        for row in rows[start + 1 :]:
            if self._is_new_heading(row, heading):
                heading = row
            elif name := self._name_in(row, heading):
                yield _Entry(row, name)

    def _is_new_heading(self, row: _Row, heading: _Row) -> bool:
        """A row such as "Ann, Member" has a heading's word in it too, as one of its values."""
        if not row.is_heading:
            return False
        kinds = list_words.columns_headed(row.cells)
        in_name_columns = [kinds[n] for n in self._name_columns(heading) if n < len(kinds)]
        is_unmistakable = Column.NAME in kinds or Column.FIRST_NAME in kinds
        return is_unmistakable or all(in_name_columns) or len(heading.filled) == 1

    def _plain_list(self, rows: list[_Row]) -> Iterator[_Entry]:
        while rows and _is_title(rows[0]):
            rows = rows[1:]
        if _may_start_with_title(rows):
            raise self._refusal(ListFault.TITLE_OR_NAME, rows[0])
        for row in rows:
            if _is_label(row, row.filled[:1]):
                continue
            names = [cell for cell in row.filled if _could_be_name(cell)] or row.filled[-1:]
            if len(names) > 1:
                raise self._refusal(ListFault.NO_NAME_COLUMN, row)
            yield _Entry(row, names[0])

    def _check_titles(self, rows: list[_Row], heading: _Row) -> None:
        """One line above the heading may say anything. More could be names, which must not go."""
        unknown = [row for row in rows if not _is_title(row)]
        for row in unknown:
            is_like_a_name = row.line + 1 == heading.line and " " not in row.filled[0]
            is_like_an_entry = len(row.filled) >= len(heading.filled) and (
                len(row.filled) > 1 or is_like_a_name
            )
            if len(unknown) > 1 or is_like_an_entry:
                raise self._refusal(ListFault.ABOVE_HEADING, row)

    def _name_columns(self, heading: _Row) -> list[int]:
        """In the order in which their cells make up a name."""
        kinds = list_words.columns_headed(heading.cells)
        general = [Column.NAME, Column.SURNAME_COMMA_FIRST_NAME, Column.PLAYER]
        other = next((kind for kind in general if kind in kinds), None)
        first = Column.FIRST_NAME if Column.FIRST_NAME in kinds else other
        last = Column.SURNAME if Column.SURNAME in kinds else other
        used = [k for k in dict.fromkeys((first, last, Column.SECOND_SURNAME)) if k and k in kinds]
        if any(kinds.count(kind) > 1 for kind in used):
            raise self._refusal(ListFault.TWO_NAME_COLUMNS, heading)
        return list(map(kinds.index, used))

    def _name_in(self, row: _Row, heading: _Row) -> str:
        """Empty for a row that names nobody."""
        columns = self._name_columns(heading)
        parts = [row.cells[column] for column in columns if column < len(row.cells)]
        # "Total" may stand in an earlier column, with a count where the name would be.
        if _is_label(row, parts if any(map(_has_letters, parts)) else row.cells):
            return ""
        if any(row.cells[len(heading.cells) :]):
            raise self._refusal(ListFault.TOO_MANY_CELLS, row)
        kind = list_words.columns_headed(heading.cells)[columns[0]]
        if parts and kind is Column.SURNAME_COMMA_FIRST_NAME:
            parts = [part.strip() for part in reversed(parts[0].split(",", 1))]
        return _joined([part for part in parts if part])


def _is_title(row: _Row) -> bool:
    return list_words.is_title(row.filled[0])


def _may_start_with_title(rows: list[_Row]) -> bool:
    """Whether the first line of a list with no heading is unlike the names below it."""
    if len(rows) < 2 or len(rows[0].filled) > 1:
        return False
    first, *others = (" ".join(row.filled) for row in rows)
    if _NUMBER_OR_BULLET.match(first):
        return False
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    stands_apart = " " in first and gaps[0] > min(gaps)
    lacks_a_number = len(others) > 1 and all(map(_NUMBER_OR_BULLET.match, others))
    has_most_words = len(others) > 2 and all(first.count(" ") > one.count(" ") for one in others)
    return stands_apart or lacks_a_number or has_most_words or list_words.may_be_title(first)


def _is_label(row: _Row, telling_cells: list[str]) -> bool:
    """Whether it is a total, or a line such as "Team B" between two groups of names."""
    is_alone = len(row.filled) == 1
    return any(map(list_words.is_total, telling_cells)) or (
        is_alone and list_words.is_label(row.filled[0])
    )


def _joined(parts: list[str]) -> str:
    """A column headed Name may hold the whole name, though another column repeats part of it."""
    match parts:
        case [whole, surname] if whole.endswith(f" {surname}"):
            return whole
        case [first_name, whole] if whole.startswith(f"{first_name} "):
            return whole
    return " ".join(parts)


def _without_numbering(entries: list[_Entry]) -> Iterator[_Entry]:
    """A number with no dot after it is part of the name, as in 50 Cent, unless all have one."""
    all_numbered = len(entries) > 1 and all(_BARE_NUMBER.match(name) for _, name in entries)
    for row, name in entries:
        if rest := (_BARE_NUMBER if all_numbered else _NUMBER_OR_BULLET).sub("", name):
            yield _Entry(row, rest if _has_letters(rest) else name)


def names_in(text: str, file: str) -> list[str]:
    """In the list's own order. A line that could be read in two ways raises `BadListError`."""
    return _ListReader(file).names(text)
