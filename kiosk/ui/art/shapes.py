"""The backdrop, and small emblems."""

import pygame
from pygame import Surface

from kiosk.ui.art.sketch import CLEAR, Size, Sketch, around, curve
from kiosk.ui.theme import BRASS, CHALK, GREEN, INK, MIST, NIGHT, OAK, RED, Colour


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


def pint(size: Size) -> Surface:
    sketch = Sketch(size)
    sketch.shape(MIST, (22, 14), (78, 14), (70, 98), (30, 98))
    sketch.shape((232, 150, 30), (26, 24), (74, 24), (67, 92), (33, 92))
    sketch.line((255, 206, 110), 4, (36, 38), (40, 82))
    for x, y, radius in ((30, 18, 10), (43, 13, 12), (58, 13, 12), (70, 18, 10), (50, 21, 10)):
        sketch.disc(CHALK, (x, y), radius)
    return sketch.finish()


def horse(size: Size, colour: Colour = CHALK) -> Surface:
    sketch = Sketch(size)
    neck = curve((52, 12), (92, 26), (86, 96))
    throat = curve((30, 96), (34, 70), (52, 52))
    muzzle = (36, 56), (24, 66), (12, 62), (8, 52), (30, 22), (34, 3), (43, 14), (49, 2)
    sketch.shape(colour, *neck, *throat, *muzzle)
    sketch.disc(CLEAR, (35, 31), 3.6)
    sketch.line(CLEAR, 2.6, *curve((54, 22), (78, 36), (75, 86)))
    return sketch.finish()


def chest(size: Size) -> Surface:
    sketch = Sketch(size)
    for x, y in ((24, 42), (38, 33), (52, 28), (66, 34), (77, 43), (46, 42), (60, 44)):
        sketch.disc((190, 134, 30), (x, y), 12)
        sketch.disc(BRASS, (x, y), 10)
    sketch.block(OAK, 8, 46, 84, 46, 5)
    for x, y, width, height in ((6, 45, 88, 8), (18, 46, 8, 46), (74, 46, 8, 46), (42, 52, 16, 20)):
        sketch.block(BRASS, x, y, width, height, 2)
    sketch.disc(INK, (50, 62), 3.6)
    return sketch.finish()


def finish_flag(size: Size) -> Surface:
    sketch = Sketch(size)
    for row in range(4):
        for column in range(6):
            ink = CHALK if (row + column) % 2 else INK
            sketch.block(ink, 18 + column * 12.5, 10 + row * 12.5 + column % 3 * 2, 13, 13)
    sketch.line(BRASS, 6, (15, 6), (15, 96))
    return sketch.finish()


def rays(size: Size, colour: Colour, radius: float) -> Surface:
    """A sunburst in a dark shade of the colour. `radius` is a share of the height."""
    middle = size[0] / 2, size[1] * 0.34
    dark, light = (pygame.Color(NIGHT).lerp(colour, share) for share in (0.2, 0.32))
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill(dark)
    for degrees in range(0, 360, 24):
        ray = middle, around(middle, sum(size), degrees), around(middle, sum(size), degrees + 12)
        pygame.draw.polygon(picture, light, ray)
        pygame.draw.aalines(picture, light, True, ray)
    return with_round_corners(picture, radius)


def with_round_corners(picture: Surface, radius: float) -> Surface:
    reach = round(radius * picture.height)
    disc = rounded((2 * reach + 2, 2 * reach + 2), (255, 255, 255))
    for x, across in ((0, 0), (picture.width - reach, reach + 2)):
        for y, down in ((0, 0), (picture.height - reach, reach + 2)):
            picture.blit(disc, (x, y), (across, down, reach, reach), pygame.BLEND_RGBA_MULT)
    return picture
