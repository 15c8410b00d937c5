"""Logos and numerals in shapes and typefaces that the simulator never draws for training."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
import PIL.ImageFont

from vision.simulator.emblems import fitted, typeset

_SERIFS = ("Regular", "Semibold", "Bold", "Black", "BoldIt")
# Drawings on a grid of 100. A part is a width of line (0 fills it) and its points, x then y.
_SHAPES = {
    "anchor": [(9, 50, 8, 50, 88), (8, 30, 28, 70, 28),
               (9, 12, 58, 24, 80, 50, 90, 76, 80, 88, 58)],
    "crown": [(0, 18, 70, 6, 22, 32, 48, 50, 12, 68, 48, 94, 22, 82, 70), (8, 20, 82, 80, 82)],
    "tankard": [(0, 16, 14, 62, 14, 66, 90, 12, 90), (8, 62, 30, 88, 32, 88, 66, 64, 74)],
    "ship": [(0, 6, 68, 94, 68, 78, 90, 22, 90), (0, 46, 6, 46, 60, 12, 60),
             (0, 55, 20, 86, 60, 55, 60)],
    "key": [(8, 34, 8, 66, 8, 66, 36, 34, 36, 34, 8), (9, 50, 36, 50, 92, 74, 92),
            (8, 50, 72, 70, 72)],
    "horseshoe": [(14, 30, 10, 16, 44, 22, 74, 50, 88, 78, 74, 84, 44, 70, 10)],
    "bottle": [(0, 43, 4, 57, 4, 58, 30, 72, 46, 72, 96, 28, 96, 28, 46, 42, 30)],
    "castle": [(0, 12, 12, 28, 12, 28, 30, 42, 30, 42, 12, 58, 12, 58, 30, 72, 30, 72, 12, 88, 12,
                88, 90, 62, 90, 62, 58, 38, 58, 38, 90, 12, 90)],
    "barley": [(6, 50, 6, 50, 96), *((8, 26, y, 50, y + 16, 74, y) for y in (14, 36, 58))],
    "barrel": [(7, 28, 8, 72, 8, 84, 50, 72, 92, 28, 92, 16, 50, 28, 8), (7, 22, 32, 78, 32),
               (7, 22, 68, 78, 68)],
    "fish": [(0, 4, 50, 30, 24, 56, 30, 72, 46, 96, 22, 96, 78, 72, 54, 56, 70, 30, 76)],
    "bolt": [(0, 62, 4, 18, 56, 44, 56, 34, 96, 82, 38, 54, 38)],
    "swords": [(8, 10, 10, 88, 88), (8, 90, 10, 12, 88), (7, 62, 86, 86, 62), (7, 14, 62, 38, 86)],
    "goblet": [(0, 18, 8, 82, 8, 72, 44, 50, 58, 28, 44), (8, 50, 56, 50, 88), (8, 28, 90, 72, 90)],
}  # fmt: skip


@cache
def _typefaces():
    serifs = files("font_source_serif_pro") / "files"
    paths = [serifs / f"SourceSerifPro-{weight}.ttf" for weight in _SERIFS]
    paths.append(files("pygame") / "freesansbold.ttf")
    return [PIL.ImageFont.truetype(str(path), 56) for path in paths]


def _typeface(rng):
    return _typefaces()[rng.integers(len(_typefaces()))]


def logo(rng, name=None):
    """A pub sign's picture, drawn a little differently each time, or a brewer's initials."""
    if not name and rng.random() < 0.2:
        initials = "".join(rng.choice(list("ABEFGHKMRSTW&"), rng.integers(1, 3)))
        return fitted(typeset(initials, _typeface(rng)), rng.uniform(0.6, 0.8))
    drawing = np.zeros((120, 120), np.uint8)
    for width, *points in _SHAPES[name or rng.choice(list(_SHAPES))]:
        line = [rng.normal(points, 1.5).reshape(-1, 2).astype(np.int32) + 10]
        if width:
            cv2.polylines(drawing, line, False, 255, round(width * rng.uniform(0.9, 1.3)))
        else:
            cv2.fillPoly(drawing, line, 255)
    return fitted(drawing, rng.uniform(0.6, 0.8), rng.uniform(0.85, 1.15))


def logo_set(rng):
    """For `Pub(emblems=)`: a logo in place of the 1 or the 6."""
    return {int(rng.choice([1, 6])): logo(rng)}


def numeral_set(rng):
    typeface, span = _typeface(rng), rng.uniform(0.52, 0.72)
    return {face: fitted(typeset(str(face), typeface), span) for face in range(1, 7)}
