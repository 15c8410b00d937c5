"""The standings: a lane for each player, lit in their colour when it is their turn."""

from itertools import accumulate
from typing import NamedTuple

from pygame import FRect

from kiosk.present.flags import Flag
from kiosk.present.standings import Lane, Standings, Status
from kiosk.rules.contest import HORSES_TO_BUY
from kiosk.text.language import tr
from kiosk.ui.art import flags, shapes
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_right, cut_top
from kiosk.ui.theme import BRASS, CHALK, FADED, GREEN, INK, MIST, NIGHT, PANEL, RAISED, RED

_HEADING, _TWO_LINES, _TALLEST, _GAP = 28, 84, 170, 14
_LEAST_NAME, _CHANCE, _PURSE, _HORSE = 180, 76, 80, 56
_LIT = Status.PLAYING, Status.WINNER, Status.BUYER


class _Places(NamedTuple):
    rank: FRect
    flag: FRect
    name: FRect
    purse: FRect
    extras: FRect
    """For the rounds, or the horses."""
    chance: FRect
    standing: FRect


def _is_out(lane: Lane) -> bool:
    return lane.status is Status.LEFT or (lane.status is Status.SAFE and not lane.place)


def _cell_width(standings: Standings) -> float:
    longest = max((len(cell.words) for lane in standings.lanes for cell in lane.rounds), default=0)
    return max(46, 17 * longest + 8)


def _laid_out(lane: Lane, row: FRect, standings: Standings) -> _Places:
    """Lanes with rounds all get the same places, so that their columns line up."""
    peers = standings.lanes if lane.rounds else (lane,)
    is_wide = row.width > 400
    rank, rest = cut_left(row.inflate(-16, 0), (42 if is_wide else 30) * bool(lane.place))
    height = min(row.height - 8, 46 if is_wide else 30)
    flag, rest = cut_left(rest, height * flags.ASPECT + 12)
    flag = FRect(flag.x, flag.centery - height / 2, height * flags.ASPECT, height)
    digit = min(row.height, 84 if is_wide else 56) * 0.5
    longest = max(2, *(len(each.standing) for each in peers))
    rest, standing = cut_right(rest, min(digit * longest + 8, 130, rest.width * 0.4))
    rest.width -= _GAP
    chance, purse = _CHANCE * any(each.chance for each in peers), _PURSE * (lane.purse is not None)
    horses = HORSES_TO_BUY * min(_HORSE, row.height) * (lane.horses is not None)
    wanted = horses or len(lane.rounds) * _cell_width(standings)
    if row.height >= _TWO_LINES and (wanted or chance or purse):
        rest = centred(rest.center, rest.width, min(row.height - 6, 124))
        name, under = cut_top(rest, rest.height * (0.5 if horses else 0.58))
        coins, under = cut_left(under, purse)
        extras, odds = cut_right(under, chance * (under.width - chance >= horses * 0.7))
        return _Places(rank, flag, name, coins, extras, odds, standing)
    # What does not fit beside the name is left out: first the rounds, then the chance.
    spare = rest.width - _LEAST_NAME * (1 if is_wide else 0.6) - horses
    purse *= spare >= purse * 0.8
    chance *= spare - purse >= chance * 0.6
    rest, odds = cut_right(rest, chance)
    cells = max(spare - purse - chance, 0) // _cell_width(standings) * _cell_width(standings)
    rest, extras = cut_right(rest, horses or min(wanted, cells))
    name, coins = cut_right(rest, purse)
    name.width -= _GAP * bool(extras.width or purse or chance)
    return _Places(rank, flag, name, coins, extras, odds, standing)


def _rounds_in(strip: FRect, standings: Standings) -> dict[int, FRect]:
    """As many as fit, by their place among the titles."""
    width = _cell_width(standings)
    count = min(int(strip.width // width + 0.01), len(standings.round_titles))
    first = max(standings.latest + 1 - count, 0)
    boxes = columns(cut_left(strip, min(strip.width, count * (width + 12)))[0], count or 1)
    return dict(zip(range(first, first + count), boxes, strict=False))


def _one_line(box: FRect, size: float) -> FRect:
    """So that a name gets a second line only once it is much smaller than usual."""
    return centred(box.center, box.width, min(box.height, size * 1.2))


def _rows_for(lanes: tuple[Lane, ...], area: FRect) -> list[FRect]:
    """Those who are still in get more room than those who are out."""
    shares = [1.8 if not (_is_out(lane) or lane.rounds) else 1 for lane in lanes]
    gap = 5 if len(lanes) < 7 else 3
    unit = min((area.height + gap) / sum(shares), _TALLEST / max(shares))
    tops = accumulate(shares, lambda top, share: top + share * unit, initial=area.y)
    return [FRect(area.x, y, area.w, n * unit - gap) for y, n in zip(tops, shares, strict=False)]


def _draw_lane(painter: Painter, lane: Lane, row: FRect, standings: Standings) -> None:
    places, is_lit = _laid_out(lane, row, standings), lane.status in _LIT
    is_out = _is_out(lane)
    painter.box(row, lane.flag.colour if is_lit else PANEL if is_out else RAISED, 10)
    ink, quiet = (INK, INK) if is_lit else (MIST, FADED) if is_out else (CHALK, MIST)
    painter.text(str(lane.place or ""), places.rank.inflate(-6, 0), 48, ink, heavy=True)
    painter.art(flags.flag, places.flag, lane.flag)
    if purse := places.purse:
        painter.art(shapes.coin, centred((purse.x + 13, purse.centery), 26))
        painter.text(str(lane.purse), cut_left(purse, 30)[1], 32, ink, "left", heavy=True)
    size = min(row.height * 0.86, 58 if row.height >= _TWO_LINES else 48)
    painter.text(lane.name, _one_line(places.name, size), size, ink, "left", heavy=True)
    colour = GREEN if lane.status is Status.SAFE else ink
    size = 84 if lane.standing.strip("-?*").isdecimal() else 40
    painter.text(lane.standing, _one_line(places.standing, size), size, colour, "right", heavy=True)
    if places.chance.width:
        painter.text(lane.chance, places.chance, 30, quiet, "right")
    if lane.horses is not None:
        side = min(places.extras.height - 2, _HORSE + 8, places.extras.width / HORSES_TO_BUY)
        for n in range(HORSES_TO_BUY):
            box = centred((places.extras.x + side * (n + 0.5), places.extras.centery), side - 4)
            is_on = n < lane.horses
            painter.box(box, RED if is_on else quiet, 8, 0 if is_on else 1.5)
            if is_on:
                painter.art(shapes.horse, box.inflate(-6, -6), CHALK)
    for place, box in _rounds_in(places.extras, standings).items():
        cell, badge = lane.rounds[place], centred(box.center, box.w - 4, min(box.h - 6, 44))
        if cell.is_best:
            painter.box(badge, NIGHT, 9)
        painter.text(cell.words, badge.inflate(-2, 4), 34, BRASS if cell.is_best else ink)


def draw_flag_before(painter: Painter, flag: Flag | None, line: FRect) -> FRect:
    """Gives the rest of the line, for a name."""
    if not flag:
        return line
    height = min(line.height - 8, line.width / 9, 40)
    painter.art(
        flags.flag, FRect(line.x, line.centery - height / 2, height * flags.ASPECT, height), flag
    )
    return cut_left(line, height * flags.ASPECT + 12)[1]


def draw_lanes(painter: Painter, standings: Standings, area: FRect, shown: int = 99) -> None:
    """Only the last `shown` are drawn, so that a finish can be given from the bottom up."""
    heading, area = cut_top(area, _HEADING * bool(standings.caption))
    boxes = _rows_for(standings.lanes, area)
    first = next((n for n, lane in enumerate(standings.lanes) if not _is_out(lane)), 0)
    places = _laid_out(standings.lanes[first], boxes[first], standings)
    titles = [
        *((standings.round_titles[n], b) for n, b in _rounds_in(places.extras, standings).items()),
        (tr("Win") * any(lane.chance for lane in standings.lanes), places.chance.move(10, 0)),
        (standings.caption, places.standing.inflate(_GAP, 0)),
    ]
    for words, box in titles:
        if box.width:
            painter.text(words, FRect(box.x, heading.y - 2, box.w, _HEADING), 24, MIST)
    for lane, row in [*zip(standings.lanes, boxes, strict=True)][-shown:]:
        _draw_lane(painter, lane, row, standings)
