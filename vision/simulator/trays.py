"""Dice trays of any shape and material, standing on a table."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.paint import any_heading, blur, clouds, hsv, mix
from vision.simulator.surfaces import felt, random_surface, wood


def tray_outline(
    rng: Generator, height: int, width: int, middle: Floats, half: Floats, angle: float
) -> Floats:
    """For each pixel, how far outside the tray's floor it is; negative on the floor."""
    ys = np.arange(height, dtype=np.float32)[:, None] - float(middle[1])
    xs = np.arange(width, dtype=np.float32) - float(middle[0])
    cos, sin, short = math.cos(angle), math.sin(angle), float(half.min())
    u = np.abs(xs * cos + ys * sin) - float(half[0])
    v = np.abs(ys * cos - xs * sin) - float(half[1])
    shape = rng.random()
    if shape < 0.25:
        outside = np.maximum(np.maximum(u, v), (u + v + short * rng.uniform(0.3, 0.6)) * 0.707)
    elif shape < 0.4:
        outside = np.sqrt(xs * xs + ys * ys) - short
    else:
        corner = short * rng.uniform(0.01, 0.35)
        u, v = u + corner, v + corner
        outside = np.sqrt(np.maximum(u, 0) ** 2 + np.maximum(v, 0) ** 2)
        outside += np.minimum(np.maximum(u, v), 0) - corner
    return np.asarray(outside, np.float32)


def _timber_or_leather(rng: Generator, height: int, width: int) -> Floats:
    colour = hsv(rng.uniform(0.01, 0.12), rng.uniform(0.1, 0.75), rng.uniform(0.12, 0.8))
    return (wood if rng.random() < 0.65 else felt)(rng, height, width, colour)


def random_tray(rng: Generator, outside: Floats, die_size: float) -> Floats:
    """A picture of the empty tray that has this outline."""
    height, width = outside.shape
    wall, rim = die_size * rng.uniform(0.1, 0.7), die_size * rng.uniform(0.2, 1)
    smooth, towards = blur(outside, 1.5), any_heading(rng)
    facing = cv2.Sobel(smooth, -1, 1, 0) * towards[0] + cv2.Sobel(smooth, -1, 0, 1) * towards[1]
    facing /= 8

    def beyond(distance: float) -> Floats:
        share: Floats = np.clip(outside - distance + 0.5, 0, 1)
        return share

    reach = die_size * rng.uniform(0.1, 1.2) * np.maximum(facing, 0) + 1
    shadow = blur(np.clip(outside + reach, 0, 1), rng.uniform(1, 6)) * rng.uniform(0.1, 0.55)
    floor = random_surface(rng, height, width) * (1 - shadow[..., None])
    moulding = clouds(rng, 1, 512, rng.uniform(3, 14))[0][outside.astype(np.intp) % 512]
    slope = (rng.uniform(0.5, 0.9) - facing * rng.uniform(0, 0.3)) * (1 - beyond(wall))
    relief = (slope + beyond(wall)) * (1 + moulding * rng.uniform(0, 0.15))
    frame = _timber_or_leather(rng, height, width) * relief[..., None]
    table = _timber_or_leather(rng, height, width)
    table *= (0.5 + 0.5 * np.clip((outside - wall - rim) / die_size, 0, 1))[..., None]
    return mix(mix(floor, frame, beyond(0)), table, beyond(wall + rim))
