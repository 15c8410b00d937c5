"""Measures and draws one line, in our font and in system fonts for any letters that it lacks."""

import unicodedata
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Font, Surface

from kiosk.ui.fonts import Run, our_font, runs_of
from kiosk.ui.theme import Colour

_SCRIPTS = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "THAI": "Thai"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr"},
    **{"ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu", "KANNADA": "Knda", "LAO": "Laoo"},
    **{"MALAYALAM": "Mlym", "SINHALA": "Sinh", "KHMER": "Khmr", "MYANMAR": "Mymr"},
    "TIBETAN": "Tibt",
}
"""The ISO 15924 codes of scripts whose letters join or change places, by their Unicode names."""
_SYSTEM_SHARE = 0.9  # of our type's size, as most other scripts are taller than Latin capitals


@lru_cache(64)
def _our_font(pixels: int, heavy: bool) -> Font:
    pygame.font.init()
    return Font(our_font(heavy), pixels)


@lru_cache(16)
def _system_font(file: Path, pixels: int, script: str | None, right_to_left: bool) -> Font:
    font = Font(file, pixels)
    if script:
        font.set_script(script)
    font.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return font


class Typeface:
    def __init__(self, pixels: int, heavy: bool) -> None:
        self._pixels, self._ours = pixels, _our_font(pixels, heavy)

    def _font_of(self, run: Run) -> Font:
        if not run.system_font:
            return self._ours
        first = run.text[0]
        script = _SCRIPTS.get(unicodedata.name(first, "").partition(" ")[0])
        right_to_left = unicodedata.bidirectional(first) in ("R", "AL")
        pixels = round(self._pixels * _SYSTEM_SHARE)
        return _system_font(run.system_font, pixels, script, right_to_left)

    @property
    def ascent(self) -> int:
        """From the top of a drawn line to its baseline."""
        return self._ours.get_ascent()

    def width(self, line: str) -> int:
        return sum(self._font_of(run).size(run.text)[0] for run in runs_of(line))

    def draw(self, line: str, colour: Colour) -> Surface:
        fonts = [(self._font_of(run), run.text) for run in runs_of(line)]
        # SDL refuses to draw text that has no width.
        pieces = [(f, f.render(text, True, colour)) for f, text in fonts if f.size(text)[0]]
        if len(pieces) == 1 and pieces[0][0] is self._ours:
            return pieces[0][1]
        size = sum(piece.width for _, piece in pieces), self._ours.get_height()
        picture, left = Surface(size, pygame.SRCALPHA), 0
        for font, piece in pieces:
            picture.blit(piece, (left, self.ascent - font.get_ascent()))
            left += piece.width
        return picture
