"""What dice land on: felt, wood, leather, carpet and patterned cloth."""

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


def random_surface(rng: Generator, height: int, width: int) -> Floats:
    kind = rng.random()
    if kind < 0.2:
        timber = hsv(rng.uniform(0.03, 0.12), rng.uniform(0.1, 0.75), rng.uniform(0.25, 0.9))
        return wood(rng, height, width, timber)
    colour = any_colour(rng)
    if rng.random() < 0.35:
        colour = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.45, 0.98))
    if kind < 0.48:
        return felt(rng, height, width, colour)
    makers = (_carpet, _carpet, _leather, _cloth, _cloth, _weave, _weave)
    maker = makers[rng.integers(len(makers))]
    return cv2.max(maker(rng, height, width, colour), np.zeros((height, width, 3), np.float32))
