"""Records, the regulars' statistics, and the chart of faces."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from pygame import FRect

from hardware.buttons import Button
from kiosk.club.records import Period, RecordKind, Regular, board_rules
from kiosk.present.flags import own_flag
from kiosk.rules.events import Source
from kiosk.settings.games import NamedGame
from kiosk.table.view import View
from kiosk.text.language import tr
from kiosk.text.odds import explain_fairness
from kiosk.text.records import board_title, explain_board
from kiosk.text.settings import period_name
from kiosk.text.words import decimal, grouped, name_of
from kiosk.ui.art.dice import die
from kiosk.ui.board.lanes import draw_flag_before
from kiosk.ui.context import PlayContext, RecordSource
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns, cut_left, cut_top, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.theme import BRASS, CHALK, FADED, MIST, RAISED
from kiosk.ui.widgets.grid import draw_grid

_REGULARS_A_PAGE = 8


def _kinds_in_order(view: View) -> list[RecordKind]:
    """The dice in play come first."""
    real = RecordKind.ENTERED if view.source is Source.ENTERED else RecordKind.CAMERA
    first = RecordKind.SOFTWARE if view.rolls_for_people else real
    return sorted(RecordKind, key=lambda kind: kind is not first)


def boards_worth_showing(view: View, records: RecordSource) -> list[tuple[NamedGame, RecordKind]]:
    """Those with something on them, the best first, or else the one that ROLL plays for.

    Games on offer come before those that were played by earlier rules, which are not `offered`.
    """
    kinds, filled = _kinds_in_order(view), {(one.rules, one.kind): one for one in records.boards}
    on_offer = [
        (replace(game, offered=True), kind)
        for kind in kinds
        for game in view.settings.games
        if filled.pop((board_rules(game.rules), kind), None)
    ]
    earlier = [(NamedGame(one.name, one.rules, False), one.kind) for one in filled.values()]
    return on_offer + earlier or [(view.settings.games[0], kinds[0])]


def draw_board(
    page: Page, context: PlayContext, game: NamedGame, kind: RecordKind, area: FRect
) -> None:
    records, roster = context.records, context.view.roster
    painter, key = page.painter, (board_rules(game.rules), kind)
    board = next((one for one in records.boards if (one.rules, one.kind) == key), None)
    room = page.panel(board_title(game, board.last_played if board else None), area)
    boxes = columns(room, 3, 16) if room.width > 900 else rows(room, 3, 6)
    for period, box in zip(Period, boxes, strict=True):
        best, title = board.best[period] if board else (), period_name(period)
        if period is Period.TONIGHT and not records.clock_is_trusted:
            title = tr("Since switch-on")
        painter.box(box, RAISED)
        inside, roomy = box.inflate(-28, -8), box.height > 200
        heading, rest = cut_top(inside, 60 if roomy else 34)
        painter.text(title, heading, 34 if roomy else 26, MIST, "left")
        lines = rows(rest, 3 if roomy else 1, tallest=90)
        if not best:
            painter.text(tr("Yours for the taking"), lines[0], 32, FADED, "left")
        for place, (record, line) in enumerate(zip(best, lines, strict=False)):
            name, mark = cut_left(line, line.width - 100)
            name = draw_flag_before(painter, own_flag(record.holder.id, roster), name)
            painter.text(name_of(record.holder), name, 36 if place else 44, CHALK, "left")
            painter.text(str(record.mark), mark, 44 if place else 60, BRASS, "right", heavy=True)


def _figures(regular: Regular) -> tuple[str, ...]:
    turns = regular.turns or 1
    counts = regular.games, regular.wins
    return (
        *map(str, counts),
        decimal(regular.points / turns),
        f"{regular.crews / turns:.0%}",
        str(regular.midnights),
    )


def draw_regulars(page: Page, regulars: Sequence[Regular]) -> None:
    painter, area = page.painter, page.panel(tr("The regulars"))
    page.say(tr("Take a name or initials in a game, and the table keeps your figures."))
    if not regulars:
        painter.text(tr("Nobody has taken a name yet."), area, 40, MIST)
        return
    table: list[tuple[str, ...]] = [
        ("", tr("Games"), tr("Wins"), tr("Mean turn"), tr("Crews"), tr("Midnights"))
    ]
    table += [(regular.name, *_figures(regular)) for regular in regulars]
    draw_grid(painter, area, table)


def draw_fairness(page: Page, counts: Sequence[int]) -> None:
    painter, area = page.painter, page.panel(tr("Are these dice fair?"))
    area = centred(area.center, min(area.width, 900), min(area.height, 640))
    chart, faces = cut_top(cut_left(area, area.width - 70)[0], area.height - 84)
    unit = (chart.height - 40) / max(*counts, 1)
    for face, (count, column) in enumerate(zip(counts, columns(chart, 6, 24), strict=True), 1):
        bar = FRect(column.x, column.bottom - count * unit - 3, column.w, count * unit + 3)
        painter.box(bar, BRASS, 6)
        painter.text(grouped(count), FRect(bar.x, chart.y, bar.w, 34), 30)
        painter.art(die, centred((column.centerx, faces.centery), 66), face)
    if sum(counts):
        even = chart.bottom - 3 - sum(counts) / 6 * unit
        painter.box(FRect(chart.x - 8, even - 1, chart.w + 16, 3), CHALK, 0)
        painter.text(tr("Even"), FRect(chart.right + 12, even - 15, 58, 30), 24, MIST)
    page.say(explain_fairness(counts))


class RecordPages(Screen):
    timeout = 60.0

    def __init__(self, context: PlayContext) -> None:
        self._context, self._section, self._leaf = context, 0, 0

    @property
    def position(self) -> Hashable:
        return self._section, self._leaf

    def _turn_section(self, now: float) -> None:
        self._section, self._leaf = (self._section + 1) % 3, 0

    def _turn_leaf(self, now: float) -> None:
        self._leaf += 1

    def actions(self, now: float) -> Actions:
        following = (tr("The regulars"), tr("Fair dice?"), tr("Records"))[self._section]
        actions = {
            Button.ROLL: Action(following, self._turn_section),
            Button.FIX: self._context.screens.back,
        }
        view, records = self._context.view, self._context.records
        many_boards = len(boards_worth_showing(view, records)) > 1
        many_regulars = len(records.figures.regulars) > _REGULARS_A_PAGE
        if (many_boards, many_regulars, False)[self._section]:
            actions[Button.STAND] = Action(tr("Next page"), self._turn_leaf, repeats=True)
        return actions

    def draw(self, page: Page, now: float) -> None:
        view, records = self._context.view, self._context.records
        figures = records.figures
        if self._section == 0:
            boards = boards_worth_showing(view, records)
            game, kind = boards[self._leaf % len(boards)]
            draw_board(page, self._context, game, kind, page.body)
            page.say(explain_board(game, kind, view.settings))
        elif self._section == 1:
            starts = range(0, len(figures.regulars) or 1, _REGULARS_A_PAGE)
            draw_regulars(
                page, figures.regulars[starts[self._leaf % len(starts)] :][:_REGULARS_A_PAGE]
            )
        else:
            draw_fairness(page, figures.faces)
