"""Planes of ones and zeros, which mark parts of a thumbnail."""

from functools import cache

import cv2
import numpy as np

from vision.pixels import Image

Mask = Image
"""One 8-bit plane, of ones and zeros."""


@cache
def square(width: int) -> Mask:
    return np.ones((width, width), np.uint8)


def grown(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask, square(2 * round(pixels) + 1))


def without_specks(mask: Mask) -> Mask:
    """Pixels with few neighbours are only grain."""
    return (cv2.boxFilter(mask, -1, (3, 3), normalize=False) > 2).view(np.uint8)


def shrunk(mask: Mask, pixels: float) -> Mask:
    return cv2.erode(mask, square(2 * round(pixels) + 1))
