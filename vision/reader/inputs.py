"""What the two networks take in and give out. Reading and training must agree on all of it."""

import numpy as np

from vision.pixels import Floats, Image, shrink

FINDER_STRIDE = 4
FINDER_DIE = 18.0
"""The width of die, in pixels, that the finder sees best. It manages about 10 to 34."""
HEAT, SHIFT_X, SHIFT_Y, LOG_SIZE = range(4)
"""The finder's output planes. Shifts are in cells; the size is relative to FINDER_DIE."""

CROP_PIXELS = 48
CROP_DICE = 1.8
"""How many die widths a crop spans: enough to show side faces and what lies underneath."""
IS_DIE, FACES, LIES, PLACE, LEAN = 0, slice(1, 7), slice(7, 11), slice(11, 14), slice(14, 16)
"""The face network's outputs. PLACE corrects x, y (in die widths) and the log of the size.
LEAN runs from the middle of the die to the middle of the face in view, in half-widths."""
FACE_OUTPUTS = LEAN.stop


def finder_input(images: Image, gain: Floats | float = 1) -> Floats:
    """A stack of pictures, channels first, each brought to about the same brightness."""
    planes = images.astype(np.float32)
    planes /= planes.mean((1, 2, 3), keepdims=True) + 30
    planes *= gain
    planes -= 0.75
    return planes.transpose(0, 3, 1, 2)


def crop_die(image: Image, x: float, y: float, size: float, pixels: int = CROP_PIXELS) -> Image:
    """The square around a die, grey where it runs off the picture."""
    span = max(round(size * CROP_DICE), 4)
    left, top = round(x - (span - 1) / 2), round(y - (span - 1) / 2)
    if min(left, top) >= 0 and top + span <= image.shape[0] and left + span <= image.shape[1]:
        return shrink(image[top : top + span, left : left + span], pixels, pixels)
    square = np.full((span, span, 3), 110, np.uint8)
    part = image[max(top, 0) : max(top + span, 0), max(left, 0) : max(left + span, 0)]
    row, column = max(-top, 0), max(-left, 0)
    square[row : row + part.shape[0], column : column + part.shape[1]] = part
    return shrink(square, pixels, pixels)


def face_input(crops: Image) -> Floats:
    """A stack of crops, channels first, each brought to the same contrast."""
    planes = crops.astype(np.float32)
    planes -= planes.mean((1, 2, 3), keepdims=True)
    planes /= np.sqrt((planes * planes).mean((1, 2, 3), keepdims=True)) + 4
    return planes.transpose(0, 3, 1, 2)
