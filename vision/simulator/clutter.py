"""Things on a pub table that are not dice, above all those that look a little like them."""

import math
import string
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.paint import (
    any_colour,
    any_heading,
    blur,
    floats,
    heading,
    hsv,
    log_uniform,
    mix,
    noise,
    overlap,
    polygon_mask,
)
from vision.simulator.shading import Sprite
from vision.simulator.stage import paste
from vision.simulator.surfaces import random_surface

_SHEET = 128  # every prop is drawn on a transparent sheet this wide, then scaled and turned
_MIDDLE = floats(_SHEET / 2, _SHEET / 2)
Ink = tuple[float, ...]


def _ink(colour: Floats) -> Ink:
    return (*(float(channel) * 255 for channel in colour), 255)


def _any_ink(rng: Generator) -> Ink:
    return _ink(any_colour(rng) if rng.random() < 0.5 else hsv(0, 0, rng.choice([0.08, 0.92])))


def _pixel(place: Floats) -> tuple[int, int]:
    return int(place[0]), int(place[1])


def _disc(sheet: Image, centre: Floats, radius: float, ink: Ink, line: int = -1) -> None:
    cv2.circle(sheet, _pixel(centre), max(int(radius), 1), ink, line, cv2.LINE_AA)


def _stroke(sheet: Image, start: Floats, end: Floats, width: float, ink: Ink) -> None:
    cv2.line(sheet, _pixel(start), _pixel(end), ink, max(int(width), 1), cv2.LINE_AA)


def _letter(
    rng: Generator, sheet: Image, width: float, most: int, middle: Floats, ink: Ink | None = None
) -> None:
    # Glyphs come from a mask: OpenCV versions differ in how they draw text on four channels.
    text = "".join(
        rng.choice(list(string.ascii_letters + "0123456789%^-+"), rng.integers(most) + 1)
    )
    text = text.upper() if rng.random() < 0.4 else text
    font, weight = int(rng.integers(5)), int(rng.integers(1, 5))
    (across, high), _ = cv2.getTextSize(text, font, 1, weight)
    scale = width / max(across, high)
    corner = _pixel(middle + floats(-across, high) * scale / 2)
    mask = np.zeros(sheet.shape[:2], np.uint8)
    cv2.putText(mask, text, corner, font, scale, (255,), weight, cv2.LINE_AA)
    sheet[mask > 100] = ink or _any_ink(rng)


def _coin_or_cap(rng: Generator, sheet: Image) -> None:
    metal = hsv(rng.uniform(0.05, 0.14), rng.uniform(0, 0.7), rng.uniform(0.4, 0.9))
    colour = metal if rng.random() < 0.5 else any_colour(rng)
    _disc(sheet, _MIDDLE, 56, _ink(colour))
    if rng.random() < 0.7:
        _disc(sheet, _MIDDLE, rng.uniform(36, 54), _ink(colour * 0.6), int(rng.integers(1, 7)))
    if rng.random() < 0.5:
        ink, ring, size = _any_ink(rng), rng.uniform(42, 57), rng.uniform(1.5, 5)
        for angle in np.linspace(0, math.tau, rng.integers(12, 32), endpoint=False):
            _disc(sheet, _MIDDLE + heading(angle) * ring, size, ink)
    if rng.random() < 0.75:
        _letter(rng, sheet, rng.uniform(35, 75), 4, _MIDDLE)


def _key_or_card(rng: Generator, sheet: Image) -> None:
    """A square one is blank, as with a letter on it nobody could tell it from a numbered die."""
    is_square = rng.random() < 0.3
    half = floats(50, 50 if is_square else rng.uniform(14, 30))
    ink, rounding = _any_ink(rng), int(rng.integers(1, 24))
    for line in (-1, rounding):
        cv2.rectangle(sheet, _pixel(_MIDDLE - half), _pixel(_MIDDLE + half), ink, line)
    if not is_square and rng.random() < 0.75:
        _letter(rng, sheet, rng.uniform(30, 80), 3, _MIDDLE)


def _writing(rng: Generator, sheet: Image) -> None:
    for row in range(rng.integers(1, 4)):
        _letter(rng, sheet, 120, 9, floats(64, 30 + row * 34))


def _label(rng: Generator, sheet: Image) -> None:
    """A sticker, whose rows of letters fall where the pips of a 6 would."""
    cv2.rectangle(sheet, (14, 14), (114, 114), _any_ink(rng), -1)
    ink, rows = _any_ink(rng), int(rng.integers(2, 6))
    for row in range(rows):
        _letter(rng, sheet, rng.uniform(35, 88), 7, floats(64, 20 + (row + 0.5) * 88 / rows), ink)


def _keyboard(rng: Generator, sheet: Image) -> None:
    case, key, legend = _any_ink(rng), _any_ink(rng), _any_ink(rng)
    if rng.random() < 0.6:
        key, legend = _ink(hsv(0.6, 0.3, rng.uniform(0.03, 0.15))), _ink(hsv(0.55, 0.15, 0.9))
    cv2.rectangle(sheet, (12, 12), (116, 116), case, -1)
    for row in range(rng.integers(1, 4)):
        for column in range(3):
            middle = floats(31 + column * 33, 31 + row * 33)
            cv2.rectangle(sheet, _pixel(middle - 14), _pixel(middle + 14), key, -1)
            for line in ((0,), (-6, 7))[rng.integers(2)]:
                at = middle + floats(rng.uniform(-5, 5), line)
                _letter(rng, sheet, rng.uniform(5, 14), 3, at, legend)


def _beer_mat(rng: Generator, sheet: Image) -> None:
    ink, ring = _any_ink(rng), rng.uniform(38, 48)
    _disc(sheet, _MIDDLE, 62, _any_ink(rng))
    _disc(sheet, _MIDDLE, 55, ink, 2)
    for angle in np.linspace(0, math.tau, rng.integers(10, 30), endpoint=False):
        _disc(sheet, _MIDDLE + heading(angle) * ring, 2, ink)
    _letter(rng, sheet, 66, 6, _MIDDLE, ink)


def _spots(rng: Generator, sheet: Image) -> None:
    """Drips, crumbs and screw heads: pips with no die."""
    ink, radius, wet = _any_ink(rng), log_uniform(rng, 2, 14), rng.random() < 0.4
    for _ in range(rng.integers(1, 9)):
        centre, size = rng.uniform(18, 110, 2), radius * rng.uniform(0.6, 1.2)
        _disc(sheet, centre, size, (0, 0, 0, 80) if wet else ink)
        if wet:
            _disc(sheet, centre - size * 0.4, size * 0.25, (255, 255, 255, 255))


def _bead(rng: Generator, sheet: Image) -> None:
    """A drop or a button, whose glints could pass for pips on a round die."""
    colour, cover = any_colour(rng), rng.uniform(0.2, 1.4)
    for radius in range(56, 20, -4):
        shade = colour * (1.3 - radius / 80)
        _disc(sheet, _MIDDLE, radius, tuple(value * min(cover, 1) for value in _ink(shade)))
    for _ in range(rng.integers(4)):
        _disc(sheet, rng.uniform(36, 92, 2), rng.uniform(3, 9), _ink(colour * 0.3 + 0.7))


def _pen_or_cable(rng: Generator, sheet: Image) -> None:
    bend, ink, width = _MIDDLE + rng.normal(0, 8, 2), _any_ink(rng), rng.uniform(3, 14)
    for end in (10, 118):
        _stroke(sheet, floats(end, 64), bend, width, ink)


def _hand(rng: Generator, sheet: Image) -> None:
    skin = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95))
    palm, spread = floats(44, 64), rng.uniform(0.1, 0.35)
    for shade, width in ((0.55, 1.0), (0.85, 0.8), (1.0, 0.45)):
        for finger in range(-2, 3):
            base = palm + floats(12, finger * 9)
            tip = base + heading(finger * spread) * (56 - 5 * finger**2)
            _stroke(sheet, base, tip, 12 * width, _ink(skin * shade))
            _disc(sheet, tip, 3, _ink(np.minimum(skin + 0.15, 1)))
        _stroke(sheet, floats(24, 64), palm, 44 * width**0.3, _ink(skin * shade))


def _fingers(rng: Generator, sheet: Image) -> None:
    """Seen from close by, with creases, nails and dark gaps between them."""
    skin = hsv(rng.uniform(0.01, 0.08), rng.uniform(0.25, 0.65), rng.uniform(0.3, 0.95))
    count = int(rng.integers(1, 5))
    for finger in range(count):
        row = 64 + (finger - (count - 1) / 2) * rng.uniform(19, 25)
        joints = floats(14, row, 58, row, rng.uniform(80, 114), row).reshape(3, 2)
        joints[:, 1] += rng.normal(0, (2, 4, 7))
        for shade, width in ((0.45, 23), (0.7, 20), (0.88, 15), (1, 8)):
            for start, end in pairwise(joints):
                _stroke(sheet, start, end, width, _ink(skin * shade))
        for crease in rng.normal(0, 3, 3):
            middle = joints[1] + floats(crease, 0)
            _stroke(sheet, middle - (0, 5), middle + floats(0, 5), 1, _ink(skin * 0.75))
        nail = any_colour(rng) if rng.random() < 0.15 else np.minimum(skin + 0.12, 1)
        _disc(sheet, joints[2], 6, _ink(nail))


def _chip_or_screw(rng: Generator, sheet: Image) -> None:
    """Round, with rings or notches: the nearest thing to a very round die's 1."""
    ink = _any_ink(rng)
    _disc(sheet, _MIDDLE, 56, _any_ink(rng))
    if rng.random() < 0.5:
        for angle in np.linspace(0, math.tau, rng.choice([4, 6, 8]), endpoint=False):
            _stroke(sheet, _MIDDLE + heading(angle) * 44, _MIDDLE + heading(angle) * 52, 10, ink)
        _disc(sheet, _MIDDLE, rng.uniform(24, 36), ink, int(rng.choice([-1, 2])))
    else:
        for along in (floats(1, 0), floats(0, 1))[: rng.integers(1, 3)]:
            _stroke(sheet, _MIDDLE - along * 30, _MIDDLE + along * 30, rng.uniform(5, 12), ink)


_PROPS = (
    *(_chip_or_screw, _fingers, _keyboard),
    *(_coin_or_cap, _coin_or_cap, _coin_or_cap, _beer_mat, _spots, _spots, _bead),
    *(_key_or_card, _keyboard, _label, _writing, _pen_or_cable, _hand),
)
_LARGE_PROPS = (_hand, _fingers, _pen_or_cable, _keyboard, _beer_mat)


def random_prop(rng: Generator, at: Floats, die_size: float, covering: bool = False) -> Sprite:
    """One prop centred on `at`. A covering one is solid: a hand, a coin or a card."""
    choices = (
        (_hand, _fingers, _fingers, _fingers, _coin_or_cap, _key_or_card) if covering else _PROPS
    )
    draw = choices[rng.integers(len(choices))]
    sheet = np.zeros((_SHEET, _SHEET, 4), np.uint8)
    draw(rng, sheet)
    least, most = (3, 9) if draw in _LARGE_PROPS else (0.7, 2 if covering else 5.5)
    span = int(min(die_size * log_uniform(rng, least, most), 330))
    turning = cv2.getRotationMatrix2D((64, 64), rng.uniform(0, 360), 0.85)
    turned = cv2.warpAffine(sheet, turning, (_SHEET, _SHEET))
    smoothing = cv2.INTER_AREA if span < _SHEET else cv2.INTER_LINEAR
    layers = cv2.resize(turned, (span, span), interpolation=smoothing).astype(np.float32) / 255
    if draw is _fingers:  # nearer the lens than the tray is, and seldom still
        layers = blur(layers, die_size * log_uniform(rng, 0.01, 0.14))
    sheen = 1 + noise(rng, span, span, span / rng.uniform(1, 8)) * rng.uniform(0, 0.15)
    left, top = _pixel(at - span / 2)
    return Sprite(left, top, layers[..., :3] * sheen[..., None], layers[..., 3])


def lay_prop(rng: Generator, floor: Floats, prop: Sprite) -> None:
    shift = rng.integers(-5, 6, 2)
    shadow = blur(prop.cover, rng.uniform(1, 4)) * rng.uniform(0, 0.6)
    on_floor, on_shadow = overlap(floor, shadow, prop.left + shift[0], prop.top + shift[1])
    floor[on_floor] *= 1 - shadow[on_shadow][..., None]
    paste(floor, prop)


def add_specks(rng: Generator, floor: Floats, die_size: float) -> None:
    """Crumbs, and a lamp mirrored in a polished table: each is like a 1 with no die around it."""
    height, width = floor.shape[:2]
    ys, xs = np.ogrid[:height, :width]
    for _ in range(rng.integers(1, 6)):
        radius = min(die_size, 60) * log_uniform(rng, 0.03, 1)
        apart = np.hypot(xs - rng.integers(width), ys - rng.integers(height)) / radius
        colour = hsv(0.12, rng.uniform(0, 0.4), rng.choice([0.05, 1, 1]))
        fading = np.minimum(apart, 4.5) ** rng.choice([2, 6])
        share = np.exp(-np.minimum(fading, 20), dtype=np.float32) * rng.uniform(0.1, 1)
        floor[:] = mix(floor, colour, share)


def add_wall(rng: Generator, floor: Floats, die_size: float) -> Floats:
    """The floor with a tray wall or the edge of a table across it."""
    height, width = floor.shape[:2]
    outwards = any_heading(rng)
    along = floats(-outwards[1], outwards[0]) * (width + height)
    foot = floats(width, height) / 2 + outwards * rng.uniform(0.1, 0.45) * width

    def beyond(distance: float) -> Floats:
        near = foot + outwards * distance
        far = near + outwards * (width + height)
        corners = np.stack([near - along, near + along, far + along, far - along])
        return polygon_mask(height, width, corners)

    shadow = blur(beyond(-die_size * rng.uniform(0, 0.8)), log_uniform(rng, 1, 12))
    floor = floor * (1 - shadow[..., None] * rng.uniform(0, 0.6))
    wall = random_surface(rng, height, width)
    floor = mix(floor, wall * rng.uniform(0.5, 1), beyond(0))
    distance = 0.0
    for _ in range(rng.integers(3)):
        distance += die_size * rng.uniform(0.15, 1)
        floor = mix(floor, wall * rng.uniform(0.3, 1.3), blur(beyond(distance), 1))
    return floor
