"""What is printed on dice besides pips: logos, numerals, symbols and a casino's small print.

Each is a square sheet that covers one face, holding the share of ink at each point.
"""

import math
import string
from functools import cache

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.paint import clouds, floats, heading, log_uniform, noise

SHEET_PIXELS = 64
_DRAWN_PIXELS = 96
_MIDDLE = _DRAWN_PIXELS // 2
_WHITE = (255,)
Typeface = PIL.ImageFont.FreeTypeFont | PIL.ImageFont.ImageFont


def _blank() -> Image:
    return np.zeros((_DRAWN_PIXELS, _DRAWN_PIXELS), np.uint8)


def fitted(drawing: Image, span: float, widen: float = 1) -> Floats:
    """A sheet with the drawing in its middle, `span` of the face across its longer side."""
    sheet = np.zeros((SHEET_PIXELS, SHEET_PIXELS), np.float32)
    left, top, width, height = cv2.boundingRect(drawing)
    if width and height:
        scale = span * SHEET_PIXELS / max(width * widen, height)
        across, down = max(round(width * widen * scale), 1), max(round(height * scale), 1)
        part = drawing[top : top + height, left : left + width]
        x, y = (SHEET_PIXELS - across) // 2, (SHEET_PIXELS - down) // 2
        small = cv2.resize(part, (across, down), interpolation=cv2.INTER_AREA)
        sheet[y : y + down, x : x + across] = small / 255
    return sheet


def typeset(text: str, typeface: Typeface, boldness: int = 0) -> Image:
    page = PIL.Image.new("L", (56 * len(text) + 40, 90))
    PIL.ImageDraw.Draw(page).text((16, 8), text, 255, typeface, stroke_width=boldness)
    return np.asarray(page)


@cache
def _pillow_typeface() -> Typeface:
    return PIL.ImageFont.load_default(56)


def _lettering(rng: Generator, text: str) -> Image:
    """In the typefaces that come with Pillow and OpenCV, slanted, thinned and bent."""
    if rng.random() < 0.5:
        page = typeset(text, _pillow_typeface(), int(rng.integers(4)))
    else:
        page = np.zeros((90, 56 * len(text) + 40), np.uint8)
        font, weight = int(rng.integers(8)), int(rng.integers(1, 7))
        cv2.putText(page, text, (16, 66), font, 2, _WHITE, weight, cv2.LINE_AA)
    if rng.random() < 0.3:  # thick uprights and thin crossbars, as a broad pen gives
        thinned = cv2.erode(page, np.ones((3, 1), np.uint8))
        page = cv2.dilate(thinned, np.ones((1, rng.integers(1, 6)), np.uint8))
    if rng.random() < 0.3:  # serifs
        _, top, _, height = cv2.boundingRect(page)
        page, spread = page.copy(), np.ones((1, rng.integers(7, 21)), np.uint8)
        for ends in (page[top : top + 4], page[max(top + height - 4, 0) : top + height]):
            ends[:] = cv2.dilate(ends, spread) if ends.size and rng.random() < 0.7 else ends
    grid: Floats = np.indices(page.shape, np.float32)
    grid[1] += (grid[0] - 45) * float(rng.choice([0, 0, 0.25]))
    bend = float(rng.choice([0, 1.5]))
    ys, xs = (axis + noise(rng, page.shape[0], page.shape[1], 22) * bend for axis in grid)
    return cv2.remap(page, xs, ys, cv2.INTER_LINEAR)


def _word(rng: Generator, least: int, most: int, letters: str = string.ascii_uppercase) -> str:
    return "".join(rng.choice(list(letters), rng.integers(least, most + 1)))


def _numeral(rng: Generator) -> Image:
    page = _lettering(rng, _word(rng, 1, 1, "1112345669"))
    if rng.random() < 0.15:
        left, top, width, height = cv2.boundingRect(page)
        page[top + height + 4 : top + height + 9, left : left + width] = 255
    return page


def _initials(rng: Generator) -> Image:
    return _lettering(rng, _word(rng, 1, 2, "ABCDEFGHJKMNPQRSTVWXYZ?!&$#+2345"))


def _words(rng: Generator) -> Image:
    sheets = [fitted(_lettering(rng, _word(rng, 3, 6)), 1) for _ in range(rng.integers(1, 4))]
    rows = [sheet[np.convolve(sheet.any(1), np.ones(5), "same") > 0] for sheet in sheets]
    return np.asarray(np.vstack(rows) * 255, np.uint8)


def _mirrored(rng: Generator, drawing: Image) -> Image:
    if rng.random() < 0.5:
        drawing[:, _MIDDLE:] = drawing[:, _MIDDLE - 1 :: -1]
    return drawing


def _strokes(rng: Generator) -> Image:
    drawing, weight = _blank(), int(rng.integers(3, 13))
    for _ in range(rng.integers(3, 8)):
        start, pull, end = rng.uniform(10, 86, (3, 2))
        along = np.linspace(0, 1, rng.choice([3, 12]))[:, None]
        curve = start * (1 - along) ** 2 + 2 * pull * along * (1 - along) + end * along**2
        if rng.random() < 0.2:
            cv2.fillPoly(drawing, [curve.astype(np.int32)], _WHITE)
        cv2.polylines(drawing, [curve.astype(np.int32)], False, _WHITE, weight)
    return _mirrored(rng, drawing)


def _silhouette(rng: Generator) -> Image:
    """Like a beast or a crest, or with a fine grain, like a portrait on a poker die."""
    ys, xs = np.indices((_DRAWN_PIXELS, _DRAWN_PIXELS), np.float32) / _MIDDLE - 1
    field = clouds(rng, _DRAWN_PIXELS, _DRAWN_PIXELS, log_uniform(rng, 7, 26))
    solid = field + rng.uniform(0.2, 1.2) - 3.5 * (xs * xs + ys * ys) ** 2 > 0
    drawing = _mirrored(rng, solid.astype(np.uint8) * 255)
    if rng.random() < 0.25:
        return cv2.morphologyEx(drawing, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    return drawing


def _star(rng: Generator) -> Image:
    drawing, points = _blank(), int(rng.integers(3, 9))
    angles = np.linspace(0, math.tau, 120, endpoint=False)
    waves = np.abs(np.cos(angles * points / 2)) ** log_uniform(rng, 0.6, 4)
    radii = 42 * (1 - rng.uniform(0.45, 0.75) * (1 - waves))
    outline = np.stack([np.sin(angles), np.cos(angles)], 1) * radii[:, None] + _MIDDLE
    if rng.random() < 0.7:
        cv2.fillPoly(drawing, [outline.astype(np.int32)], _WHITE)
    else:
        cv2.polylines(drawing, [outline.astype(np.int32)], True, _WHITE, int(rng.integers(3, 8)))
    return drawing


def _suit(rng: Generator) -> Image:
    """A heart, or with a stalk, a spade."""
    drawing, lobe = _blank(), int(rng.integers(16, 21))
    for x in (_MIDDLE - lobe, _MIDDLE + lobe):
        cv2.circle(drawing, (x, 40), lobe, _WHITE, -1)
    tip = floats(_MIDDLE - lobe * 1.8, 51, _MIDDLE, 40, _MIDDLE + lobe * 1.8, 51, _MIDDLE, 92)
    cv2.fillPoly(drawing, [tip.reshape(4, 2).astype(np.int32)], _WHITE)
    if rng.random() < 0.5:
        cv2.fillPoly(drawing, [np.array([(48, 40), (36, 4), (60, 4)], np.int32)], _WHITE)
    return drawing


def _many_spots(rng: Generator) -> Image:
    """The nine and ten of poker dice."""
    drawing, radius = _blank(), int(rng.integers(6, 10))
    places = [(x, y) for x in (20, 76) for y in (12, 36, 60, 84)]
    for place in [*places, *([(48, 48)], [(48, 24), (48, 72)])[rng.integers(2)]]:
        cv2.circle(drawing, place, radius, _WHITE, -1)
    return drawing


def _badge(rng: Generator) -> Image:
    """Another emblem inside a ring or a frame, or cut out of a solid one."""
    drawing, sides = _blank(), int(rng.choice([40, 40, 40, 4, 5, 6]))
    corners = np.array([heading((n + 0.5) * math.tau / sides) for n in range(sides)])
    outline = [(corners * 44 + _MIDDLE).astype(np.int32)]
    if rng.random() < 0.5:
        cv2.fillPoly(drawing, outline, _WHITE)
    else:
        cv2.polylines(drawing, outline, True, _WHITE, int(rng.integers(2, 8)))
    inner = (_initials, _numeral, _words, _strokes, _silhouette, _star)[rng.integers(6)](rng)
    sheet = cv2.resize(fitted(inner, rng.uniform(0.5, 0.66)), drawing.shape)
    return cv2.absdiff(drawing, (sheet * 255).astype(np.uint8))


_LOGOS = (
    *(_initials, _initials, _words, _strokes, _strokes, _silhouette, _silhouette, _silhouette),
    *(_star, _suit, _many_spots, _badge, _badge, _badge),
)


def random_emblem(rng: Generator) -> Floats:
    """A logo or a symbol."""
    draw = _LOGOS[rng.integers(len(_LOGOS))]
    return fitted(draw(rng), rng.uniform(0.52, 0.84), log_uniform(rng, 0.85, 1.15))


def random_numeral(rng: Generator) -> Floats:
    return fitted(_numeral(rng), rng.uniform(0.42, 0.76), log_uniform(rng, 0.75, 1.25))


def small_print(rng: Generator, face: int) -> Floats:
    """A serial number between the rows of a 6, or a name above and below other pips."""
    if face == 6:
        serial = _lettering(rng, _word(rng, 3, 4, string.digits))
        return fitted(serial, rng.uniform(0.5, 0.8), rng.uniform(1, 1.4)).T
    lines = (fitted(_lettering(rng, _word(rng, 5, 9)), rng.uniform(0.4, 0.7)) for _ in range(2))
    shift = int(rng.integers(14, 22))
    sheet: Floats = np.maximum(np.roll(next(lines), shift, 0), np.roll(next(lines), -shift, 0))
    return sheet
