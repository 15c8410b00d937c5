"""A match before its first throw: what it is, and who plays."""

from pygame import FRect

from kiosk.present.poster import Poster
from kiosk.text.language import tr
from kiosk.ui.art import flags, shapes
from kiosk.ui.painter import Painter, centred, columns, cut_top
from kiosk.ui.theme import BRASS, CHALK, MIST


def draw_poster(painter: Painter, poster: Poster, area: FRect) -> None:
    painter.ground(shapes.rays, area, BRASS, 12 / area.height)
    inside = centred(area.center, area.width - 40, min(area.height - 20, 470))
    title, rest = cut_top(inside, 52)
    painter.text(poster.competition, title, 42, CHALK)
    stage, rest = cut_top(rest, 110)
    painter.text(poster.stage, stage, 104, BRASS, heavy=True)
    players, aim = cut_top(rest, rest.height - 70)
    painter.text(tr("v"), centred((players.centerx, players.y + 80), 60), 54, CHALK, heavy=True)
    for (name, flag), side in zip(poster.sides, columns(players, 2, 60), strict=True):
        picture, label = cut_top(side, 160)
        height = min(120, side.width / flags.ASPECT - 8)
        painter.art(flags.flag, centred(picture.center, height * flags.ASPECT, height), flag)
        painter.text(name, label, 60, flag.colour, heavy=True)
    painter.text(poster.aim, aim, 32, MIST)
