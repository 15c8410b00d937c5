"""The ship, which gains her captain and crew as they bank, and the sea that she sails on."""

import math
import random

import pygame
from pygame import Surface

from kiosk.ui.art.shapes import gradient, with_round_corners
from kiosk.ui.art.sketch import Ink, Point, Size, Sketch, around, curve
from kiosk.ui.theme import BRASS, CHALK, FADED, INK, MIST, OAK, RED, TAR, WATER, Colour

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
_SKIN, _LIPS, _GHOST = (238, 190, 150), (120, 50, 40), (150, 176, 202)
_NIGHT_SKY = (10, 22, 48)
# An arm is its elbow and its hand, outwards and down from the head.
_RAISED, _ON_HIP, _ON_RAIL = ((21, 10), (22, -6)), ((23, 27), (13, 36)), ((18, 29), (19, 39))
_SAILORS = (
    ((238, 208), RED, _SKIN, (_ON_RAIL, _RAISED)),
    ((298, 206), BRASS, (160, 104, 68), (_RAISED, _RAISED)),
    ((358, 209), RED, (214, 160, 112), (_ON_HIP, _ON_RAIL)),
    ((492, 208), BRASS, _SKIN, (_RAISED, _ON_HIP)),
)


def sky(size: Size, glow: Colour, sea: float, radius: float) -> Surface:
    """It glows at the horizon. `sea` and `radius` are shares of the height."""
    (width, height), stars = size, random.Random(6)
    horizon = pygame.Color(_NIGHT_SKY).lerp(glow, 0.72)
    picture = gradient(size, _NIGHT_SKY, (horizon.r, horizon.g, horizon.b))
    for _ in range(46):
        place = stars.uniform(0.42, 0.99) * width, stars.uniform(0.02, 0.42) * height
        pygame.draw.aacircle(picture, MIST, place, stars.uniform(0.5, 1.5) * width / WIDTH)
    picture.fill(WATER, (0, round(height * (1 - sea)), width, height))
    return with_round_corners(picture, radius)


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
        sketch.line(spar, 7, (x, top - 14), (x, 250))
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
    if aboard == 3:
        sketch.shape(CHALK, (622, 112), (706, 197), *curve((640, 204), (652, 160), (622, 112)))


def _arm(sketch: Sketch, sleeve: Ink, *points: Point) -> None:
    """From the shoulder, by the elbow, to the hand."""
    sketch.line(INK, 8.6, *points)
    sketch.line(sleeve, 6.4, *points)
    sketch.disc(_SKIN, points[-1], 4)


def _head(sketch: Sketch, x: float, y: float, skin: Ink = _SKIN) -> None:
    sketch.block(skin, x - 3.5, y + 6, 7, 8)
    sketch.disc(skin, (x, y), 10)
    for side in (-1, 1):
        sketch.disc(skin, (x + side * 10, y + 1), 2.4)
        sketch.disc(INK, (x + side * 3.6, y), 1.3)
    sketch.line(_LIPS, 1.3, *curve((x - 3.6, y + 4.4), (x, y + 7.6), (x + 3.6, y + 4.4)))


def _torso(sketch: Sketch, ink: Ink, x: float, y: float) -> None:
    """Under a head at this place. The hull hides it from the waist down."""
    shoulders = curve((x - 13, y + 17), (x, y + 7), (x + 13, y + 17))
    sketch.shape(ink, *shoulders, (x + 11, y + 52), (x - 11, y + 52))


def _captain(sketch: Sketch) -> None:
    x, y, hub = 96, 190, (140, 213)
    sketch.line(TAR, 7, hub, (140, 238))
    sketch.line(BRASS, 3.4, *(around(hub, 14, turn) for turn in range(0, 361, 20)))
    for spoke in range(0, 360, 45):
        sketch.line(BRASS, 3, hub, around(hub, 20, spoke))
    _arm(sketch, RED, (x - 11, y + 18), (x - 24, y + 28), (x - 13, y + 36))
    _arm(sketch, RED, (x + 11, y + 18), (x + 21, y + 26), around(hub, 18, -60))
    _torso(sketch, RED, x, y)
    for side in (-1, 1):
        sketch.line(BRASS, 3.4, (x + side * 8, y + 14), (x + side * 15, y + 17))
        for button in (26, 33):
            sketch.disc(BRASS, (x + side * 4, y + button), 1.6)
    _head(sketch, x, y)
    sketch.shape(CHALK, *curve((x - 10, y + 3), (x, y + 32), (x + 10, y + 3)), (x, y + 6))
    brim = curve((x - 23, y - 5), (x, y - 38), (x + 23, y - 5))
    sketch.shape(INK, *brim)
    sketch.line(BRASS, 2.2, *brim, brim[0])


def _crew(sketch: Sketch) -> None:
    for (x, y), scarf, skin, arms in _SAILORS:
        for side, (elbow, hand) in zip((-1, 1), arms, strict=True):
            joints = ((x + side * across, y + down) for across, down in ((11, 18), elbow, hand))
            _arm(sketch, CHALK, *joints)
            sketch.disc(skin, (x + side * hand[0], y + hand[1]), 4)
        _torso(sketch, CHALK, x, y)
        for stripe in (21, 28, 35):
            sketch.block((40, 84, 150), x - 12, y + stripe, 24, 3.4)
        _head(sketch, x, y, skin)
        sketch.shape(scarf, *curve((x - 11, y - 3), (x, y - 23), (x + 11, y - 3)))
        sketch.shape(scarf, (x - 10, y - 5), (x - 19, y - 4), (x - 15, y + 3))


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
    return sketch.finish()


def wreck(size: Size, aboard: int) -> Surface:
    """Going down by the bow."""
    tilted = pygame.transform.rotozoom(ship(size, aboard), -12, 0.9)
    picture = Surface(size, pygame.SRCALPHA)
    picture.blit(tilted, tilted.get_rect(center=(size[0] / 2, size[1] * 0.6)))
    return picture
