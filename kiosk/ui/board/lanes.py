"""The standings: a lane for each player, lit in their colour when it is their turn."""

from typing import NamedTuple

from pygame import FRect

from kiosk.present.standings import Lane, Standings, Status
from kiosk.rules.contest import HORSES_TO_BUY
from kiosk.text.language import tr
from kiosk.ui.art import flags, shapes
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_right, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, FADED, GREEN, INK, MIST, NIGHT, PANEL, RAISED

_HEADING, _TWO_LINES, _TALLEST, _GAP = 28, 84, 170, 14
_LEAST_NAME, _CHANCE = 170, 76
_LIT = Status.PLAYING, Status.WINNER, Status.BUYER


class _Places(NamedTuple):
    rank: FRect
    flag: FRect
    name: FRect
    extras: FRect
    """For the rounds, or the horses."""
    chance: FRect
    standing: FRect


def _cell_width(standings: Standings) -> float:
    longest = max((len(cell.words) for lane in standings.lanes for cell in lane.rounds), default=0)
    return max(46, 17 * longest + 8)


def _laid_out(row: FRect, standings: Standings) -> _Places:
    lanes, is_tall = standings.lanes, row.height >= _TWO_LINES
    rank, rest = cut_left(row.inflate(-16, 0), 42 * any(lane.place for lane in lanes))
    height = min(row.height - 10, 54 if row.width > 400 else 32)
    flag, rest = cut_left(rest, height * flags.ASPECT + 10)
    flag = FRect(flag.x, flag.centery - height / 2, height * flags.ASPECT, height)
    longest = max(2, *(len(lane.standing) for lane in lanes))
    digit = min(row.height, 84 if row.width > 400 else 56) * 0.5
    rest, standing = cut_right(rest, min(digit * longest + 8, rest.width * 0.4))
    rest.width -= _GAP
    chance = _CHANCE * any(lane.chance for lane in lanes)
    horses = 84 * any(lane.horses is not None for lane in lanes)
    wanted = horses or len(standings.round_titles) * _cell_width(standings)
    if is_tall and (wanted or chance):
        rest = centred(rest.center, rest.width, min(row.height - 6, 124))
        name, under = cut_top(rest, rest.height * 0.58)
        return _Places(rank, flag, name, *cut_right(under, chance), standing)
    rest, odds = cut_right(rest, chance * (rest.width - chance > _LEAST_NAME * 0.8))
    name, extras = cut_right(rest, min(wanted, max(rest.width - _LEAST_NAME, horses)))
    name.width -= _GAP * bool(extras.width)
    return _Places(rank, flag, name, extras, odds, standing)


def _rounds_in(strip: FRect, standings: Standings) -> dict[int, FRect]:
    """As many as fit, by their place among the titles."""
    width = _cell_width(standings)
    count = min(int(strip.width // width + 0.01), len(standings.round_titles))
    first = max(standings.latest + 1 - count, 0)
    boxes = columns(cut_left(strip, min(strip.width, count * (width + 12)))[0], count or 1)
    return dict(zip(range(first, first + count), boxes, strict=False))


def _draw_lane(painter: Painter, lane: Lane, row: FRect, standings: Standings) -> None:
    places, is_lit = _laid_out(row, standings), lane.status in _LIT
    is_out = lane.status is Status.LEFT or (lane.status is Status.SAFE and not lane.place)
    painter.box(row, lane.flag.colour if is_lit else PANEL if is_out else RAISED, 10)
    ink, quiet = (INK, INK) if is_lit else (MIST, FADED) if is_out else (CHALK, MIST)
    painter.text(str(lane.place or ""), places.rank.inflate(-6, 0), 48, ink, heavy=True)
    painter.art(flags.flag, places.flag, lane.flag)
    name = places.name
    if lane.gold is not None:
        name, purse = cut_right(name, 62)
        painter.art(shapes.coin, centred((purse.x + 14, purse.centery), 24))
        painter.text(str(lane.gold), cut_left(purse, 28)[1], 32, ink, heavy=True)
    painter.text(lane.name, name, min(row.height * 0.86, 58), ink, "left", heavy=True)
    colour = GREEN if lane.status is Status.SAFE else ink
    size = 84 if lane.standing.strip("-?*").isdecimal() else 40
    painter.text(lane.standing, places.standing, size, colour, "right", heavy=True)
    if places.chance.width:
        painter.text(lane.chance, places.chance, 30, quiet, "right")
    if lane.horses is not None:
        side = min(places.extras.height - 2, 60, places.extras.width / HORSES_TO_BUY)
        for n in range(HORSES_TO_BUY):
            box = centred((places.extras.x + side * (n + 0.5), places.extras.centery), side - 4)
            painter.box(box, NIGHT, 8)
            painter.art(shapes.horse, box.inflate(-8, -8), BRASS if n < lane.horses else RAISED)
    for place, box in _rounds_in(places.extras, standings).items():
        cell, badge = lane.rounds[place], centred(box.center, box.w - 4, min(box.h - 6, 44))
        if cell.is_best:
            painter.box(badge, NIGHT, 9)
        painter.text(cell.words, badge.inflate(-2, 4), 34, BRASS if cell.is_best else ink)


def draw_lanes(painter: Painter, standings: Standings, area: FRect, shown: int = 99) -> None:
    """Only the last `shown` are drawn, so that a finish can be given from the bottom up."""
    heading, area = cut_top(area, _HEADING * bool(standings.caption))
    boxes = rows(area, len(standings.lanes), 5 if len(standings.lanes) < 7 else 3, _TALLEST)
    places = _laid_out(boxes[0], standings)
    titles = [
        *((standings.round_titles[n], b) for n, b in _rounds_in(places.extras, standings).items()),
        (tr("Win") * any(lane.chance for lane in standings.lanes), places.chance.move(10, 0)),
        (standings.caption, places.standing.inflate(_GAP, 0)),
    ]
    for words, box in titles:
        if box.width:
            painter.text(words, FRect(box.x, heading.y - 2, box.w, _HEADING), 24, MIST)
    for lane, row in [*zip(standings.lanes, boxes, strict=True)][::-1][:shown]:
        _draw_lane(painter, lane, row, standings)
