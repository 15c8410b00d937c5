"""Words set to fit a box."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import Surface

from kiosk.ui.theme import Colour
from kiosk.ui.typeface import Typeface

Align = Literal["left", "centre", "right"]
ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_LEADING, _CAPITALS = 1.12, 0.67  # of the type's size
_SMALLEST, _GAUGE = 0.4, 48
OVERHANG = 0.25
"""How far accents and tails may reach outside the box, as a share of the type's size."""


def _wrapped(font: Typeface, words: str, width: float) -> list[str]:
    if font.width(words) <= width:
        return [words]
    lines: list[str] = []
    for word in words.split():
        if lines and font.width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(font: Typeface, line: str, width: int) -> str:
    while len(line) > 1 and font.width(line) > width:
        line = line.removesuffix(ELLIPSIS)[:-1].rstrip() + ELLIPSIS
    return line


def _lines_at(font: Typeface, words: str, width: float, room: int) -> list[str] | None:
    """None if they do not fit."""
    lines = _wrapped(font, words, width)
    fits = len(lines) <= room and all(font.width(line) <= width for line in lines)
    return lines if fits else None


@lru_cache(1000)
def fitted(words: str, width: int, height: int, pixels: int, heavy: bool) -> tuple[int, list[str]]:
    """The largest type that fits, and its lines. Words are cut sooner than shrunk too far."""
    size = pixels = max(min(pixels, height), 4)
    least, gauge = (
        max(pixels * _SMALLEST * any(map(str.isalpha, words)), 4),
        Typeface(_GAUGE, heavy),
    )
    while True:
        room = max(int(height / size / _LEADING + 0.1), 1)
        # Opening a font is slow, so sizes that are plainly too large are ruled out in proportion.
        may_fit = _lines_at(gauge, words, width * _GAUGE / size * 1.03, room) is not None
        if may_fit and (lines := _lines_at(Typeface(size, heavy), words, width, room)) is not None:
            return size, lines
        if size <= least:
            lines = _wrapped(font := Typeface(size, heavy), words, width)
            lines[room - 1 :] = [" ".join(lines[room - 1 :])] * (len(lines) >= room)
            return size, [_cut(font, line, width) for line in lines]
        size -= max(size // 12, 1)


def lettering(
    size: tuple[int, int], words: str, pixels: int, colour: Colour, align: Align, heavy: bool
) -> tuple[Surface, tuple[int, int]]:
    """The words, and where they go from the box's corner."""
    (width, height), (pixels, lines) = size, fitted(words, *size, pixels, heavy)
    font, pitch = Typeface(pixels, heavy), round(pixels * _LEADING)
    share = {"left": 0, "centre": 0.5, "right": 1}[align]
    pictures = [font.draw(line, colour) for line in lines]
    block = pictures[0]
    if len(lines) > 1:
        extent = max(p.width for p in pictures), pitch * (len(lines) - 1) + block.height
        block = Surface(extent, pygame.SRCALPHA)
        for row, picture in enumerate(pictures):
            block.blit(picture, ((block.width - picture.width) * share, row * pitch))
    baseline = (height - pitch * (len(lines) - 1) + pixels * _CAPITALS) / 2
    return block, (round((width - block.width) * share), round(baseline - font.ascent))
