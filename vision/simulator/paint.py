"""Colours, noise and blending, shared by everything that the simulator draws."""

import colorsys
import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats


def floats(*values: float) -> Floats:
    return np.array(values, np.float32)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def heading(angle: float) -> Floats:
    return floats(math.cos(angle), math.sin(angle))


def any_heading(rng: Generator) -> Floats:
    return heading(rng.uniform(0, math.tau))


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return floats(*reversed(colorsys.hsv_to_rgb(hue % 1, saturation, value)))


def any_colour(rng: Generator) -> Floats:
    return hsv(rng.random(), rng.random(), rng.uniform(0.05, 1))


def noise(rng: Generator, height: int, width: int, grain: float, stretch: float = 1) -> Floats:
    """Smooth noise of about unit spread, with blobs `grain` high and `stretch` times as wide."""
    shape = (int(height / grain) + 2, int(width / grain / stretch) + 2)
    coarse = rng.standard_normal(shape, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, height: int, width: int, grain: float) -> Floats:
    """Noise with finer detail on top."""
    layers = (noise(rng, height, width, max(grain / 2.5**n, 1)) * 0.55**n for n in range(3))
    return sum(layers, np.zeros((height, width), np.float32))


def blur(picture: Floats, sigma: float) -> Floats:
    if sigma < 0.3:
        return picture
    if sigma > 3:
        box = int(sigma * 2.4) | 1
        return cv2.blur(cv2.blur(picture, (box, box)), (box, box))
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def mix(under: Floats, over: Floats, share: Floats) -> Floats:
    """Blend two colours or pictures by a one-channel share of the second."""
    blended: Floats = under + (over - under) * share[..., None]
    return blended


def polygon_mask(height: int, width: int, corners: Floats) -> Floats:
    mask = np.zeros((height, width), np.uint8)
    cv2.fillPoly(mask, [np.round(corners * 8).astype(np.int32)], (255,), cv2.LINE_AA, 3)
    return mask.astype(np.float32) / 255


def overlap(
    canvas: Floats, patch: Floats, left: int, top: int
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """Where a patch lies on a canvas, as (part of the canvas, part of the patch); maybe empty."""
    x0, y0 = max(left, 0), max(top, 0)
    x1 = max(min(left + patch.shape[1], canvas.shape[1]), x0)
    y1 = max(min(top + patch.shape[0], canvas.shape[0]), y0)
    return (
        (slice(y0, y1), slice(x0, x1)),
        (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left)),
    )
