"""What the networks take in and give out. Reading and training must agree on all of it."""

import math
from typing import Any, TypeVar

import cv2
import numpy as np

from vision.pixels import Image

Planes = TypeVar("Planes", bound=Any)
"""A NumPy array when reading, and a PyTorch tensor when training."""

OUTSIDE_GREY = 110
"""What the networks see beyond the edge of a picture."""

FINDER_STRIDE = 4
FINDER_MULTIPLE = 16
"""Each side of the finder's input is a multiple of this, as it is halved four times."""
FINDER_DIE = 18.0
"""The width of die, in pixels, that the finder sees best. It manages about 10 to 34."""
HEAT, SHIFT_X, SHIFT_Y, LOG_SIZE = range(4)
"""The finder's output planes. Shifts are in cells; the size is relative to FINDER_DIE."""

SMALL_CROP_PIXELS, LARGE_CROP_PIXELS = 48, 64
CROP_DICE = 1.8
"""How many die widths a crop spans: enough to show side faces and what lies underneath."""
IS_DIE, FACES, LIES, IS_STACKED = 0, slice(1, 8), slice(8, 12), 12
PLACE, LEAN, LOG_LEAN_ERROR = slice(13, 16), slice(16, 18), 18
"""The face networks' outputs. PLACE corrects x, y (in die widths) and the log of the size.
LEAN runs from the middle of the die to the middle of the face in view, in half-widths."""
FACE_OUTPUTS = LOG_LEAN_ERROR + 1
EMBLEM = 6
"""The last of FACES, after the six patterns of pips: a logo, a numeral or a symbol."""

TOPS_PIXELS, TOPS_DICE = 64, 2.4
"""The tops network's upright crop, which holds a whole die whichever face is in its middle."""
ELEVATION, ROLL, IS_LOW = range(PLACE.stop, FACE_OUTPUTS)
"""Its outputs are a face network's up to PLACE, for the top face. IS_LOW is the log odds that the
camera is low, which all the others but IS_DIE assume. ELEVATION is the camera's angle above the
table, and ROLL how far clockwise of upright the die stands in the picture, both in radians."""

INK_PIXELS, INK_DICE = 48, 1.3
"""The ink network's crop, and the die widths that it spans."""


def finder_input(levels: Planes) -> Planes:
    """A root evens out dark and bright parts, and does not depend on the rest of the picture."""
    planes: Planes = (levels + 4) ** 0.25 * 1.5 - 4.7
    return planes


def face_input(crops: Planes) -> Planes:
    """A stack of crops, each brought to the same contrast."""
    centred = crops - crops.mean((1, 2, 3), keepdims=True)
    planes: Planes = centred / ((centred * centred).mean((1, 2, 3), keepdims=True) ** 0.5 + 4)
    return planes


def crop_square(image: Image, x: float, y: float, span: float, pixels: int) -> Image:
    """The square `span` pixels wide about a point, grey where it runs off the picture."""
    step = span / pixels
    if (factor := int(step / 1.5) + 1) > 1:  # averaged down first, or fine patterns would alias
        reach = span / 2 + 2 * factor
        left, top = max(math.floor(x - reach), 0), max(math.floor(y - reach), 0)
        part = image[top : max(int(y + reach), 0), left : max(int(x + reach), 0)]
        rows, columns = part.shape[0] // factor, part.shape[1] // factor
        if rows and columns:
            whole = part[: rows * factor, : columns * factor]
            image = cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)
            x, y = (x - left + 0.5) / factor - 0.5, (y - top + 0.5) / factor - 0.5
            step /= factor
    half = step * (pixels - 1) / 2
    return cv2.warpAffine(
        image,
        np.array([[step, 0, x - half], [0, step, y - half]]),
        (pixels, pixels),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=(OUTSIDE_GREY,) * 3,
    )


def crop_die(
    image: Image, x: float, y: float, size: float, pixels: int = SMALL_CROP_PIXELS
) -> Image:
    return crop_square(image, x, y, size * CROP_DICE, pixels)
