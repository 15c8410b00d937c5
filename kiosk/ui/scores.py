"""The table of every player's rounds and total."""

from pygame import FRect

from kiosk.rules.state import State
from kiosk.ui.painter import BRASS, CHALK, INK, MIST, PANEL, RAISED, Painter

_MOST_COLUMNS = 7
_HEADING, _NAME, _TOTAL, _TALLEST_ROW = 40, 170, 88, 76


def _rounds_shown(state: State) -> range:
    """All of them, or in a long game the latest few."""
    end = max(state.round + 1, min(state.rules.rounds, _MOST_COLUMNS))
    return range(max(end - _MOST_COLUMNS, 0), end)


def draw_scores(painter: Painter, state: State, area: FRect) -> FRect:
    """Gives the room left under the last row."""
    painter.box(area, PANEL)
    area = area.inflate(-16, -12)
    rounds = _rounds_shown(state)
    width = (area.width - _NAME - _TOTAL) / len(rounds)
    height = min((area.height - _HEADING) / len(state.players), _TALLEST_ROW)
    points = {(score.round, score.seat): score.points for score in state.scores}
    round_winners = dict(enumerate(state.round_winners))

    def cell(number: int, row: FRect) -> FRect:
        return FRect(row.left + _NAME + rounds.index(number) * width, row.top, width, row.height)

    def total_cell(row: FRect) -> FRect:
        return FRect(row.right - _TOTAL, row.top, _TOTAL, row.height)

    heading = FRect(area.topleft, (area.width, _HEADING))
    painter.text("Round", FRect(area.left + 22, area.top, 100, _HEADING), 28, MIST, "left")
    painter.text("Total", total_cell(heading), 28, MIST)
    for number in rounds:
        painter.text(str(number + 1), cell(number, heading), 28, MIST)
    for seat, (player, total) in enumerate(zip(state.players, state.totals, strict=True)):
        row = FRect(area.left, heading.bottom + seat * height, area.width, height - 2)
        marked = seat in state.winners if state.over else seat == state.seat
        if marked:
            painter.box(row, RAISED, 8)
            x, y = row.left + 6, row.centery
            painter.stroke([(x, y - 8), (x + 8, y), (x, y + 8)], BRASS, 4)
        name = FRect(row.left + 22, row.top, _NAME - 26, min(row.height, 44))
        name.centery = row.centery
        painter.text(player.name, name, 44, BRASS if marked else CHALK, "left")
        painter.text(str(total), total_cell(row), 76, BRASS if marked else CHALK)
        for number in rounds:
            box, score = cell(number, row), points.get((number, seat))
            if score is None:
                painter.disc(box.center, 2.5, MIST)
                continue
            badge = FRect(0, 0, min(width - 4, 56), min(height - 6, 52))
            badge.center = box.center
            best = len(state.players) > 1 and seat in round_winners.get(number, ())
            if best:
                painter.box(badge, BRASS, 10)
            painter.text(str(score), badge, 48, INK if best else CHALK)
    used = _HEADING + height * len(state.players) + 6
    return FRect(area.left, area.top + used, area.width, area.height - used - 6)
