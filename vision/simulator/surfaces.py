"""What dice land on: felt, wood, leather, carpet, patterned cloth, grilles and print."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.paint import any_colour, blur, clouds, hsv, log_uniform, mix, noise


def _tinted(colour: Floats, relief: Floats) -> Floats:
    picture: Floats = colour * (1 + relief[..., None])
    return picture


def _ramp(rng: Generator, height: int, width: int) -> tuple[Floats, Floats]:
    """Pixel coordinates along two perpendicular axes at a random angle."""
    angle = rng.uniform(0, math.pi)
    ys, xs = np.arange(height, dtype=np.float32)[:, None], np.arange(width, dtype=np.float32)
    cos, sin = math.cos(angle), math.sin(angle)
    return xs * cos + ys * sin, ys * cos - xs * sin


def felt(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    nap = noise(rng, height, width, rng.uniform(1, 3)) * log_uniform(rng, 0.005, 0.07)
    return _tinted(colour, nap + noise(rng, height, width, 70) * rng.uniform(0, 0.05))


def wood(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    across, _ = _ramp(rng, height, width)
    rings = across + noise(rng, height, width, rng.uniform(60, 200)) * rng.uniform(1, 12)
    profile = clouds(rng, 1, 1024, log_uniform(rng, 2, 20))[0]
    grain = profile[rings.astype(np.intp) % 1024] * log_uniform(rng, 0.025, 0.2)
    return _tinted(colour, blur(grain, 0.6) + noise(rng, height, width, 1.5) * 0.02)


def _carpet(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    pile = noise(rng, height, width, log_uniform(rng, 1.2, 16), rng.uniform(1, 2))
    wear = clouds(rng, height, width, log_uniform(rng, 10, 80))
    return _tinted(colour, pile * log_uniform(rng, 0.03, 0.35) + wear * rng.uniform(0, 0.2))


def _leather(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    creases = np.exp(-np.abs(noise(rng, height, width, log_uniform(rng, 3, 60))) * 6)
    return _tinted(felt(rng, height, width, colour), -creases * rng.uniform(-0.3, 0.5))


def _cloth(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    period = log_uniform(rng, 5, 90)
    u, v = (axis * (math.tau / period) for axis in _ramp(rng, height, width))
    kind = rng.integers(5)
    if kind == 0:
        pattern = np.sin(u)
    elif kind == 1:
        pattern = np.sin(u) * np.sin(v)
    elif kind == 2:
        pattern = np.sin(u) + np.sin(v) - rng.uniform(0.5, 1.6)
    else:
        pattern = clouds(rng, height, width, period * 0.7) - rng.uniform(0, 1.2)
    print_share = np.clip(pattern * rng.uniform(2, 10), 0, 1) * rng.uniform(0.25, 1)
    ink = any_colour(rng) if rng.random() < 0.6 else colour * 0.15
    thread = rng.uniform(0.6, 2) * period / math.tau
    weave = np.sin(u * thread) * np.sin(v * thread) + noise(rng, height, width, 2)
    return _tinted(mix(colour, ink, print_share), weave * rng.uniform(0, 0.25))


def _weave(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    """Coarse fabric, whose knots and gaps fall into the patterns of a 4, a 5 or a 6."""
    period, wobble = log_uniform(rng, 5, 60), rng.uniform(0, 1.2)
    u, v = (
        axis * (math.tau / period * rng.uniform(0.7, 1.3))
        + noise(rng, height, width, period * rng.uniform(0.7, 3)) * wobble
        for axis in _ramp(rng, height, width)
    )
    knots = np.sin(u) * np.sin(v) if rng.random() < 0.5 else (np.sin(u) + np.sin(v)) / 2
    knots += clouds(rng, height, width, period * 0.6) * rng.uniform(0.03, 0.4)
    share = np.clip((knots + rng.uniform(-0.5, 0.6)) * rng.uniform(0.7, 4), 0, 1)
    other = colour * rng.uniform(0.05, 0.6) if rng.random() < 0.7 else any_colour(rng)
    return mix(other, colour, share) if rng.random() < 0.6 else mix(colour, other, share)


def _grille(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    """Bars, tiles, ruled paper or a drip tray's holes, in rows or in rings."""
    period = log_uniform(rng, 7, 70)
    u, v = _ramp(rng, height, width)
    if rng.random() < 0.35:
        row, column = rng.integers((height, width))
        u, v = u - u[row, column], v - v[row, column]
        u, v = np.hypot(u, v), np.arctan2(u, v) * (period * int(rng.integers(4, 30)) / math.tau)
    u, v = (np.abs(axis / period % 1 - 0.5) for axis in (u, v * float(rng.choice([1, 1, 0.5]))))
    from_hole = np.maximum(u, v) if rng.random() < 0.65 else np.hypot(u, v) * 1.3
    bars = np.clip((from_hole - rng.uniform(0.25, 0.49)) * period + 0.5, 0, 1)
    other = any_colour(rng) if rng.random() < 0.4 else colour * rng.uniform(0.02, 0.8)
    hole, bar = (other, colour) if rng.random() < 0.6 else (colour, other)
    return mix(hole, felt(rng, height, width, bar), bars)


def _collage(rng: Generator, height: int, width: int, colour: Floats) -> Floats:
    """Overlapping shapes of every size, like a game board, a poster or a machine's parts."""
    page = cv2.convertScaleAbs(felt(rng, height, width, colour), alpha=255)
    palette = [any_colour(rng) for _ in range(rng.integers(1, 5))] + [colour, colour * 0.1]
    for reach in np.sort(np.exp(rng.uniform(1, 5, rng.integers(8, 90))))[::-1]:
        ink = (palette[rng.integers(len(palette))] * rng.uniform(190, 280)).tolist()
        middle, kind = rng.integers((width, height)), rng.random()
        line = -1 if rng.random() < 0.55 else int(rng.integers(1, 7))
        if kind < 0.55:
            axes = (int(reach), int(reach * min(rng.uniform(0.2, 1.6), 1)))
            angle, arc = rng.uniform(0, 360), min(rng.uniform(60, 700), 360)
            cv2.ellipse(page, middle.tolist(), axes, angle, 0, arc, ink, line, cv2.LINE_AA)
        else:
            corners = (middle + rng.normal(0, reach, (rng.integers(3, 6), 2))).astype(np.int32)
            cv2.drawContours(page, [corners], 0, ink, line, cv2.LINE_AA)
    return blur(page.astype(np.float32) / 255, log_uniform(rng, 0.2, 2.5))


def random_surface(rng: Generator, height: int, width: int) -> Floats:
    kind = rng.random()
    if kind < 0.2:
        timber = hsv(rng.uniform(0.03, 0.12), rng.uniform(0.1, 0.75), rng.uniform(0.25, 0.9))
        return wood(rng, height, width, timber)
    colour = any_colour(rng)
    if rng.random() < 0.35:
        colour = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.45, 0.98))
    if kind < 0.45:
        return felt(rng, height, width, colour)
    makers = (
        _carpet,
        _carpet,
        _leather,
        _cloth,
        _cloth,
        _weave,
        _weave,
        _grille,
        _grille,
        _collage,
        _collage,
    )
    maker = makers[rng.integers(len(makers))]
    return cv2.max(maker(rng, height, width, colour), np.zeros((height, width, 3), np.float32))
