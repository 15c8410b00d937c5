"""The ship, which gains her captain and crew as they bank, and the sea that she sails on."""

import math
import random

import pygame
from pygame import Surface

from kiosk.ui.art.shapes import gradient
from kiosk.ui.art.sketch import Ink, Point, Size, Sketch, around, curve
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST, OAK, RED, TAR, WATER

WIDTH, KEEL = 720, 396
_HULL = [
    (26, 230),
    (196, 238),
    (202, 250),
    *curve((560, 250), (640, 248), (690, 222)),
    *curve((690, 222), (680, 350), (610, KEEL)),
    *curve((84, KEEL), (36, 350), (26, 230)),
]
_MASTS = ((420, 22, 74), (566, 50, 58))  # where each stands, its top, and half its main yard
_SKIN, _GHOST = (238, 190, 150), (62, 98, 132)


def sky(size: Size, sea: float, radius: float) -> Surface:
    """`sea` and `radius` are shares of the height."""
    width, height = size
    picture, stars = gradient(size, (12, 28, 58), (44, 92, 132)), random.Random(6)
    for _ in range(46):
        place = stars.uniform(0.42, 0.99) * width, stars.uniform(0.02, 0.42) * height
        pygame.draw.aacircle(picture, MIST, place, stars.uniform(0.5, 1.5) * width / WIDTH)
    picture.fill(WATER, (0, round(height * (1 - sea)), width, height))
    corners = Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(corners, "white", corners.get_rect(), border_radius=round(radius * height))
    picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def waves(size: Size) -> Surface:
    width = size[0] * 24 / size[1]
    sketch = Sketch(size, width)
    crest = [(x, 12 - 9 * (1 - abs(math.sin(x / 19)))) for x in range(-2, round(width) + 4, 2)]
    sketch.shape(WATER, *crest, (width + 4, 25), (-2, 25))
    sketch.line((150, 208, 222), 2.4, *crest)
    return sketch.finish()


def _sails(x: float, top: float, yard: float) -> list[list[Point]]:
    """The topsail and the mainsail of one mast, full of wind."""
    split = top + (196 - top) * 0.46
    return [
        [
            (x - half * 0.84, head),
            *curve((x + half * 0.84, head), (x + half * 1.2, (head + foot) / 2), (x + half, foot)),
            *curve((x + half, foot), (x, foot - 20), (x - half, foot)),
            *curve((x - half, foot), (x - half * 0.7, (head + foot) / 2), (x - half * 0.84, head)),
        ]
        for head, foot, half in ((top + 20, split, yard * 0.74), (split + 6, 196, yard))
    ]


def _rigging(sketch: Sketch, aboard: int) -> None:
    spar: Ink = (170, 116, 66) if aboard else _GHOST
    sketch.line(spar, 6, (660, 240), (715, 200))
    sketch.line(FADED if aboard else _GHOST, 1.4, (300, 250), (420, 30), (566, 56), (713, 201))
    for x, top, yard in _MASTS:
        sketch.line(spar, 7, (x, top), (x, 250))
        for sail in _sails(x, top, yard):
            (left, head), (right, _) = sail[:2]
            if aboard == 3:
                sketch.shape(CHALK, *sail)
                sketch.line((214, 200, 172), 3, *sail[16:31])
            elif aboard:
                for furl in (left + (right - left) * n / 3 for n in range(3)):
                    end = furl + (right - left) / 3
                    sketch.shape(
                        CHALK, *curve((furl, head), ((furl + end) / 2, head + 30), (end, head))
                    )
            else:
                sketch.line(_GHOST, 1.6, *sail)
            sketch.line(spar, 5, (left - 6, head), (right + 6, head))
        if aboard >= 2:
            sketch.shape(
                RED,
                (x, top - 14),
                (x + 54, top - 8),
                (x + 38, top - 3),
                (x + 54, top + 6),
                (x, top + 6),
            )
            sketch.line(spar, 3, (x, top - 15), (x, top))
    if aboard == 3:
        sketch.shape(CHALK, (622, 112), (706, 197), *curve((640, 204), (652, 160), (622, 112)))
        sketch.shape(RED, *(around((426, 143), 9 if n % 2 else 27, n * 45) for n in range(8)))


def _person(sketch: Sketch, x: float, feet: float, coat: Ink, waving: bool) -> Point:
    """Gives the middle of the head."""
    head = x, feet - 44
    sketch.line(coat, 7, (x + 9, feet - 28), (x + 22, feet - (48 if waving else 26)))
    sketch.disc(_SKIN, (x + 23, feet - (51 if waving else 26)), 4.4)
    sketch.block(coat, x - 13, feet - 34, 26, 40, 8)
    sketch.disc(_SKIN, head, 11)
    for eye in (-2, 5):
        sketch.disc(INK, (x + eye, feet - 44), 1.4)
    return head


def _captain(sketch: Sketch) -> None:
    x, y = _person(sketch, 92, 234, RED, waving=False)
    sketch.shape(CHALK, *curve((x - 11, y + 3), (x, y + 30), (x + 11, y + 3)))
    brim = curve((x - 23, y - 6), (x, y - 38), (x + 23, y - 6))
    sketch.shape(INK, *brim)
    sketch.line(BRASS, 2.4, *brim, brim[0])
    for button in (22, 31):
        sketch.disc(BRASS, (x, y + button), 2)
    hub = 134, 212
    sketch.line(TAR, 7, hub, (134, 238))
    sketch.line(BRASS, 3.4, *(around(hub, 14, turn) for turn in range(0, 361, 20)))
    for spoke in range(0, 360, 45):
        sketch.line(BRASS, 3, hub, around(hub, 20, spoke))


def _crew(sketch: Sketch) -> None:
    for place, scarf in ((236, RED), (292, BRASS), (348, RED), (488, BRASS)):
        x, y = _person(sketch, place, 252, CHALK, waving=True)
        for stripe in (18, 26, 34):
            sketch.block((40, 84, 150), x - 13, y + stripe, 26, 4)
        sketch.shape(scarf, *curve((x - 12, y - 4), (x, y - 24), (x + 12, y - 4)), (x - 19, y + 1))


def ship(size: Size, aboard: int) -> Surface:
    """With nothing aboard she is only a plan."""
    sketch = Sketch(size, WIDTH)
    _rigging(sketch, aboard)
    if aboard >= 2:
        _captain(sketch)
    if aboard == 3:
        _crew(sketch)
    sketch.shape(OAK if aboard else (22, 52, 84), *_HULL)
    if aboard:
        for y, left, right in ((284, 33, 680), (318, 42, 668), (352, 56, 648)):
            sketch.line((104, 60, 32), 2, (left, y), (right, y))
        sketch.line(TAR, 3, *_HULL)
    sketch.line(BRASS if aboard else FADED, 5 if aboard else 2, *(_HULL[:18] if aboard else _HULL))
    picture = sketch.finish()
    picture.set_alpha(255, pygame.RLEACCEL)  # she is mostly clear or solid, so this is quicker
    return picture
