"""The end of a game, for its winner or for whoever buys."""

import math

from pygame import FRect

from kiosk.present.ending import Ending
from kiosk.ui.art import flags, shapes
from kiosk.ui.painter import Painter, centred, columns, cut_top, eased
from kiosk.ui.theme import BRASS, CHALK, GREEN, OAK, TAR, Colour

_SHOWER_SECONDS, _HOIST_SECONDS, _SLIDE_SECONDS, _BETWEEN_DRINKS = 2.5, 0.6, 0.5, 0.14
_SHOWER_WIDTH = 56
"""The coins fall down each side, clear of the words."""


def prepare_ceremony(painter: Painter, area: FRect, colour: Colour) -> None:
    painter.prepare_ground(shapes.rays, area, colour, 12 / area.height)
    painter.prepare(shapes.bunting, _bunting_in(area))


def _bunting_in(area: FRect) -> FRect:
    return FRect(area.x + 10, area.y + 4, area.w - 20, (area.w - 20) * 0.09)


def _draw_shower(painter: Painter, area: FRect, age: float) -> None:
    painter.moving |= age < _SHOWER_SECONDS
    for n in range(14):
        fall = age / _SHOWER_SECONDS * 2 - n * 0.618 % 1
        if 0 < fall < 1:
            inset = _SHOWER_WIDTH / 2 + math.sin(fall * 5 + n) * 10
            x = area.left + inset if n % 2 else area.right - inset
            painter.art(shapes.coin, centred((x, area.y + 20 + (area.h - 40) * fall**1.6), 30))


def _draw_flags(painter: Painter, ending: Ending, area: FRect, age: float) -> None:
    """Each is hoisted up its own staff."""
    height = min(area.height - 30, area.width / len(ending.flags) / flags.ASPECT - 24)
    painter.moving |= age < _HOIST_SECONDS
    for own, room in zip(ending.flags, columns(area, len(ending.flags)), strict=True):
        flag = centred(room.center, height * flags.ASPECT, height)
        painter.box(FRect(flag.x - 9, flag.y - 14, 9, height + 40), BRASS, 4)
        painter.art(flags.flag, flag.move(0, 26 * (1 - eased(age / _HOIST_SECONDS))), own)


def _draw_drinks(painter: Painter, count: int, area: FRect, age: float) -> None:
    """They slide along the bar, one for each player."""
    side = min(area.height - 16, area.width / count / 0.7)
    painter.box(FRect(area.x, area.bottom - 16, area.w, 16), TAR, 6)
    painter.box(FRect(area.x, area.bottom - 16, area.w, 9), OAK, 4)
    for n in range(count):
        share = (age - n * _BETWEEN_DRINKS) / _SLIDE_SECONDS
        painter.moving |= share < 1
        if share > 0:
            start, end = area.x + side / 2, area.centerx + ((count - 1) / 2 - n) * side * 0.68
            place = start + (end - start) * eased(share), area.bottom - 16 - side / 2
            painter.art(shapes.pint, centred(place, side))


def draw_ceremony(painter: Painter, ending: Ending, area: FRect, age: float) -> None:
    age = age if painter.has_effects else math.inf
    colour = ending.flags[0].colour
    painter.ground(shapes.rays, area, colour, 12 / area.height)
    painter.art(shapes.bunting, _bunting_in(area))
    inside = centred((area.centerx, area.centery + 24), area.width - 2 * _SHOWER_WIDTH, 430)
    top, rest = cut_top(inside, 118 if ending.drinks else 170)
    _draw_flags(painter, ending, top, age)
    who, rest = cut_top(rest, 112)
    painter.text(ending.who, who, 112, colour, heavy=True)
    how, rest = cut_top(rest, 64 if ending.drinks else 84)
    painter.text(ending.how, how, 58, CHALK, heavy=True)
    if ending.drinks:
        bar, rest = cut_top(rest, rest.height - 38 * bool(ending.note) - 6)
        _draw_drinks(painter, ending.drinks, bar, age)
    else:
        _draw_shower(painter, area, age)
    painter.text(ending.note, rest, 36, GREEN)
