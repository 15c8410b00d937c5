"""A bracket, a league table, and the short form of either for attract mode."""

from itertools import pairwise

from pygame import FRect

from kiosk.club.competition import Competition
from kiosk.club.matches import How, Match
from kiosk.club.people import Roster
from kiosk.text import competitions as words
from kiosk.text.competitions import Namer
from kiosk.text.language import tr
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST, RAISED

_TWO_SIDES_FROM = 8
"""First-round matches. With this many, a wide screen has half of the draw on each side."""
_MARKS = {How.NO_SHOW: "\N{DAGGER}", How.OVERRULED: "*"}


def _match_boxes(competition: Competition, area: FRect) -> list[list[FRect]]:
    rounds = competition.rounds
    sides = 2 if area.width > area.height and len(rounds[0]) >= _TWO_SIDES_FROM else 1
    strips = columns(area, sides * (len(rounds) - 1) + 1, 12)
    height = min(area.height * sides / len(rounds[0]) - 4, 104)
    boxes = []
    for number, matches in enumerate(rounds):
        both = [strips[number], strips[-1 - number]][: min(sides, len(matches))]
        cells = [cell for strip in both for cell in rows(strip, len(matches) // len(both), 0, 9999)]
        boxes.append([centred(cell.center, cell.width, height) for cell in cells])
    return boxes


def _draw_link(painter: Painter, start: FRect, end: FRect) -> None:
    near, far = (start.right, end.left) if start.x < end.x else (start.left, end.right)
    middle = (near + far) / 2
    for x, y in ((near, start.centery), (far, end.centery)):
        painter.box(FRect(min(x, middle), y - 1, abs(x - middle) + 1, 2), FADED, 0)
    top, bottom = sorted((start.centery, end.centery))
    painter.box(FRect(middle - 1, top - 1, 2, bottom - top + 2), FADED, 0)


def _draw_match(painter: Painter, match: Match, name: Namer, box: FRect, lit: bool) -> None:
    result = match.result
    painter.box(box, BRASS if lit else RAISED, 6)
    for entrant, line in zip(match[:2], rows(box.inflate(-10, -2), 2), strict=True):
        won = result is not None and entrant in result.winners
        ink = INK if lit else BRASS if won else MIST if result else CHALK
        text = name(entrant) if entrant else words.how_it_went(match)
        if result and won:
            text += _MARKS.get(result.how, "")
        if result and result.totals and box.width > 200:
            line, total = cut_left(line, line.width - 56)
            painter.text(str(result.total_of(entrant)), total, 32, ink, "right")
        painter.text(text, line, min(line.height - 2, 36), ink, "left", heavy=won or lit)


def draw_bracket(
    painter: Painter, competition: Competition, roster: Roster, area: FRect, lit: Match | None
) -> dict[Match, FRect]:
    boxes, name = _match_boxes(competition, area), words.namer(roster)
    for earlier, later in pairwise(boxes):
        for place, box in enumerate(earlier):
            _draw_link(painter, box, later[place // 2])
    placed = list(
        zip(competition.matches, (box for column in boxes for box in column), strict=True)
    )
    for match, box in placed:
        _draw_match(painter, match, name, box, match == lit)
    if competition.champions:
        final = boxes[-1][0]
        side = min(final.width, final.top - area.top - 8, 150)
        painter.art(shapes.tankard, centred((final.centerx, final.top - side / 2 - 6), side))
    return dict(placed)


def draw_summary(page: Page, competition: Competition, name: Namer, area: FRect) -> None:
    """The top of a league's table, or a knock-out's next matches."""
    painter, room = page.painter, page.panel(words.kind_name(competition.kind), area)
    state, room = cut_top(room, 56)
    painter.text(words.state_of(competition, name), state, 32, CHALK)
    lines = [(row[0], row[-1]) for row in words.table_rows(competition, name)]
    lines = lines or [(words.pairing(match, name), "") for match in competition.ready[1:]]
    for (who, points), line in zip(lines, rows(room, max(int(room.h // 54), 1), 4), strict=False):
        painter.box(line, RAISED, 8)
        left, right = cut_left(line.inflate(-24, 0), line.width - 24 - 70 * bool(points))
        painter.text(who, left, 34, CHALK, "left")
        painter.text(points, right, 40, BRASS, "right", heavy=True)


def key_to_marks(competition: Competition) -> str:
    hows = {match.result.how for match in competition.matches if match.result}
    notes = {How.NO_SHOW: tr("no-show"), How.OVERRULED: tr("overruled")}
    return " · ".join(f"{_MARKS[how]} {note}" for how, note in notes.items() if how in hows)
