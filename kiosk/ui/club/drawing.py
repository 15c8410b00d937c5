"""A bracket, a grid of results, and the short forms that the idle screen shows."""

from datetime import date
from itertools import pairwise

from pygame import FRect

from kiosk.club.club import Club
from kiosk.club.competition import Competition
from kiosk.club.matches import Match
from kiosk.club.people import Roster
from kiosk.club.records import Finish
from kiosk.text import competitions as words
from kiosk.text.competitions import Namer
from kiosk.text.language import tr
from kiosk.text.league_tables import GridCell, mark_in, newcomer_mark, table_rows
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_right, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, CORAL, FADED, GREEN, INK, MIST, NIGHT, RAISED

_TWO_SIDES_FROM = 8
"""First-round matches. With this many, a wide screen has half of the draw on each side."""
FINISH_COLOURS = {Finish.WON: GREEN, Finish.DREW: MIST, Finish.LOST: CORAL}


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


def _draw_match(
    painter: Painter, competition: Competition, match: Match, name: Namer, box: FRect, lit: bool
) -> None:
    result = match.result
    painter.box(box, BRASS if lit else RAISED, 6)
    for entrant, line in zip(match[:2], rows(box.inflate(-10, -2), 2), strict=True):
        won = result is not None and entrant in result.winners
        ink = INK if lit else BRASS if won else MIST if result else CHALK
        text = words.how_it_went(match)
        if entrant:
            marks = mark_in(competition, match, entrant) + newcomer_mark(competition, entrant)
            text = name(entrant) + marks
        if result and result.totals and box.width > 140:
            line, score = cut_right(line, min(56, box.width / 4))
            painter.text(str(result.score_of(entrant)), score, min(line.h - 2, 32), ink, "right")
        painter.text(text, line, min(line.height - 2, 36), ink, "left", heavy=won or lit)


def draw_bracket(
    painter: Painter, competition: Competition, roster: Roster, area: FRect, lit: Match | None
) -> dict[Match, FRect]:
    boxes, name = _match_boxes(competition, area), words.namer(roster, competition)
    for earlier, later in pairwise(boxes):
        for place, box in enumerate(earlier):
            _draw_link(painter, box, later[place // 2])
    placed = list(
        zip(competition.matches, (box for column in boxes for box in column), strict=True)
    )
    for match, box in placed:
        _draw_match(painter, competition, match, name, box, match == lit)
    if competition.champions:
        final = boxes[-1][0]
        side = min(final.width, final.top - area.top - 8, 150)
        painter.art(shapes.tankard, centred((final.centerx, final.top - side / 2 - 6), side))
    return dict(placed)


def draw_results(
    painter: Painter, area: FRect, down: list[str], across: list[str], cells: list[list[GridCell]]
) -> None:
    heading, area = cut_top(area, 44)
    side = area.width * 0.2
    for name, box in zip(across, columns(cut_left(heading, side)[1], len(across), 3), strict=True):
        painter.text(name, box, 28, BRASS)
    for name, line, row in zip(down, cells, rows(area, len(down), 3, 84), strict=True):
        label, rest = cut_left(row, side)
        painter.text(name, label.inflate(-8, 0), 32, BRASS, "left")
        for (text, finish), box in zip(line, columns(rest, len(line), 3), strict=True):
            painter.box(box, FINISH_COLOURS[finish] if finish else RAISED if text else NIGHT, 6)
            painter.text(text, box.inflate(-6, 0), 32, INK if finish else MIST, heavy=bool(finish))


def _draw_lines(
    page: Page, title: str, state: str, lines: list[tuple[str, str]], area: FRect
) -> None:
    painter = page.painter
    heading, room = cut_top(page.panel(title, area), 56)
    painter.text(state, heading, 34, CHALK)
    for (who, points), line in zip(lines, rows(room, max(int(room.h // 54), 1), 4), strict=False):
        painter.box(line, RAISED, 8)
        left, right = cut_right(line.inflate(-24, 0), 70 * bool(points))
        painter.text(who, left, 36, CHALK, "left" if points else "centre")
        painter.text(points, right, 40, BRASS, "right", heavy=True)


def draw_standings(page: Page, competition: Competition, club: Club, area: FRect) -> None:
    """The top of a league's table, or a knock-out's champion."""
    name = words.namer(club.roster, competition)
    lines = [(row[0], row[-1]) for row in table_rows(competition, name)]
    _draw_lines(
        page, words.title(competition, club), words.state_of(competition, name), lines, area
    )


def draw_fixtures(
    page: Page, competition: Competition, club: Club, today: date, area: FRect
) -> None:
    name, due = words.namer(club.roster, competition), competition.due(today)
    stage = words.stage_of(competition, due[-1])
    is_tonight = (due[-1].week or 0) <= competition.week_on(today)
    when = tr("Tonight: {stage}", stage=stage) if is_tonight else tr("Next: {stage}", stage=stage)
    lines = [(words.pairing(match, name), "") for match in due]
    _draw_lines(page, words.title(competition, club), when, lines, area)
