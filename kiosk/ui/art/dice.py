"""A die, square on or tumbling."""

from functools import lru_cache

import pygame
from pygame import Surface

from kiosk.ui.art.sketch import Size, Sketch
from kiosk.ui.theme import CHALK, INK, Colour

_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
"""For each face, the cells of a three by three grid that hold a pip."""
TURNING_ROOM = 1.3


@lru_cache(32)
def die(size: Size, face: int, colour: Colour = CHALK) -> Surface:
    sketch = Sketch(size)
    sketch.block(tuple(round(part * 0.7) for part in colour), 0, 2, 100, 98, 18)
    sketch.block(colour, 0, 0, 100, 95, 18)
    for row, column in (divmod(int(cell), 3) for cell in _PIPS[face]):
        sketch.disc(INK, (24 + column * 26, 22.5 + row * 25), 13 if face == 1 else 9.6)
    return sketch.finish()


def tumbling_die(size: Size, face: int, degrees: int) -> tuple[Surface, Size]:
    """Its box is TURNING_ROOM times the die's width."""
    width = round(size[0] / TURNING_ROOM)
    turned = pygame.transform.rotozoom(die((width, width), face), degrees, 1)
    middle = (
        pygame.Rect((0, 0), size).move_to(center=turned.get_rect().center).clip(turned.get_rect())
    )
    return turned.subsurface(middle), ((size[0] - middle.w) // 2, (size[1] - middle.h) // 2)
