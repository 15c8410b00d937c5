"""The backdrop, and small emblems."""

import pygame
from pygame import Surface

from kiosk.ui.art.sketch import CLEAR, Size, Sketch, around, curve
from kiosk.ui.theme import BRASS, CHALK, GREEN, INK, MIST, OAK, RED, Colour


def gradient(size: Size, top: Colour, bottom: Colour) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    for row in range(size[1]):
        picture.fill(pygame.Color(top).lerp(bottom, row / size[1]), (0, row, size[0], 1))
    return picture


def rounded(size: Size, colour: Colour, outline: int = 0) -> Surface:
    sketch, radius = Sketch(size, size[0]), size[0] / 2
    sketch.block((*colour, 0), 0, 0, *size)
    sketch.disc(colour, (radius, radius), radius)
    if outline:
        sketch.disc((*colour, 0), (radius, radius), radius - outline)
    return sketch.finish()


def rope(size: Size) -> Surface:
    sketch = Sketch(size, size[0] * 10 / size[1])
    for x in range(-10, round(size[0] * 10 / size[1]) + 10, 9):
        sketch.line((168, 130, 76), 4.6, (x, 7.4), (x + 7, 2.6))
    return sketch.finish()


def anchor(size: Size, colour: Colour = BRASS) -> Surface:
    sketch = Sketch(size)
    sketch.line(colour, 9, (50, 22), (50, 88))
    sketch.disc(colour, (50, 15), 13)
    sketch.disc(CLEAR, (50, 15), 6)
    sketch.line(colour, 8, (30, 37), (70, 37))
    sketch.line(colour, 9, *curve((15, 64), (50, 116), (85, 64)))
    sketch.shape(colour, (8, 50), (30, 66), (6, 76))
    sketch.shape(colour, (92, 50), (70, 66), (94, 76))
    return sketch.finish()


def helm(size: Size, colour: Colour = BRASS) -> Surface:
    sketch, hub = Sketch(size), (50, 50)
    sketch.disc(colour, hub, 35)
    sketch.disc(CLEAR, hub, 25)
    for spoke in range(0, 360, 45):
        sketch.line(colour, 8, hub, around(hub, 45, spoke))
    sketch.disc(colour, hub, 13)
    return sketch.finish()


def tick(size: Size) -> Surface:
    sketch = Sketch(size)
    sketch.disc(INK, (50, 50), 50)
    sketch.disc(GREEN, (50, 50), 43)
    sketch.line(INK, 12, (28, 52), (44, 68), (72, 34))
    return sketch.finish()


def arrow(size: Size, colour: Colour, degrees: int) -> Surface:
    sketch = Sketch(size)
    sketch.line(
        colour, 16, *(around((50, 50), r, degrees + d) for r, d in ((42, -115), (20, 0), (42, 115)))
    )
    return sketch.finish()


def coin(size: Size) -> Surface:
    sketch = Sketch(size)
    for colour, radius in ((BRASS, 50), ((190, 134, 30), 39), (BRASS, 32)):
        sketch.disc(colour, (50, 50), radius)
    return sketch.finish()


def moon(size: Size) -> Surface:
    sketch = Sketch(size)
    sketch.disc(CHALK, (48, 52), 44)
    sketch.disc(CLEAR, (68, 40), 38)
    sketch.shape(BRASS, *(around((72, 38), 8 if n % 2 else 20, n * 36) for n in range(10)))
    return sketch.finish()


def lifebuoy(size: Size) -> Surface:
    sketch, middle = Sketch(size), (50, 50)
    sketch.disc(CHALK, middle, 48)
    for start in range(25, 360, 90):
        sketch.shape(RED, middle, *(around(middle, 48, start + n) for n in range(0, 41, 5)))
    sketch.disc(CLEAR, middle, 25)
    return sketch.finish()


def tankard(size: Size) -> Surface:
    """The winner's cup."""
    sketch = Sketch(size)
    sketch.block(BRASS, 56, 38, 38, 42, 14)
    sketch.block(CLEAR, 60, 47, 25, 24, 7)
    sketch.shape(BRASS, (17, 26), (69, 26), (72, 92), (14, 92))
    for y in (40, 78):
        sketch.block(OAK, 15, y, 56, 4)
    sketch.block(BRASS, 9, 89, 68, 8, 4)
    sketch.shape(OAK, *(around((43, 62), 5 if n % 2 else 12, n * 36) for n in range(10)))
    for centre, radius in (
        ((21, 23), 11),
        ((36, 16), 13),
        ((53, 17), 12),
        ((66, 23), 10),
        ((44, 25), 10),
    ):
        sketch.disc(CHALK, centre, radius)
    return sketch.finish()


def star(size: Size) -> Surface:
    sketch = Sketch(size)
    sketch.shape(BRASS, *(around((50, 50), 14 if n % 2 else 50, n * 45) for n in range(8)))
    return sketch.finish()


def bubble(size: Size) -> Surface:
    sketch = Sketch(size)
    sketch.disc(MIST, (50, 50), 50)
    sketch.disc(CLEAR, (50, 50), 40)
    sketch.line(CHALK, 9, *curve((28, 48), (30, 30), (48, 28)))
    return sketch.finish()


def bunting(size: Size) -> Surface:
    sketch = Sketch(size, 700)
    for swag in range(2):
        cord = curve((swag * 350, 3), (swag * 350 + 175, 44), (swag * 350 + 350, 3))
        for n in range(0, 14, 2):
            (x1, y1), (x2, y2) = cord[n], cord[n + 2]
            colour = (RED, CHALK, BRASS, GREEN)[(n // 2 + swag * 3) % 4]
            sketch.shape(colour, (x1 + 6, y1), (x2 - 6, y2), ((x1 + x2) / 2, (y1 + y2) / 2 + 34))
        sketch.line(CHALK, 2, *cord)
    return sketch.finish()
