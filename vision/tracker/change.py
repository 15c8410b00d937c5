"""Thumbnails, and what differs between two of them once the light is allowed for."""

import math
from functools import cache, cached_property

import cv2
import numpy as np

from vision.pixels import Floats, Image, shrink

Mask = Image
"""One 8-bit plane, of ones and zeros."""

_THUMBNAIL_PIXELS = 160 * 120  # a die of the usual size is then about 9 pixels wide
# The rest were set by eye on drawn and filmed clips. A contrast is a difference over a mean.
_NOISE_LEVEL = 14.0  # of 255, added to both pictures so that grain in the dark is no contrast
_SHARP_CONTRAST, _FAINT_CONTRAST = 0.13, 0.035
_HUE_CONTRAST, _SHADE_CONTRAST = 0.05, 0.1  # at least, and more in uneven light
_UNEVEN_LIGHT_FACTOR = 3.5  # times the contrast that half of the picture stays within
_CRISP_STEP = 0.17  # detail beside a step of brightness, as a share of it, if the step is abrupt
_CRISP_SHARE = 0.55  # of an outline; with less, it is the outline of a shadow or a pool of light
_SHORTEST_OUTLINE = 30  # pixels
_SOFT_PIXELS = 7  # light and shadow vary over more than this, and the edges of things over less
_GREY = np.full((1, 3), 1 / 3, np.float32)


def thumbnail(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = min(math.sqrt(_THUMBNAIL_PIXELS / (height * width)), 1)
    small = shrink(image, max(round(width * scale), 8), max(round(height * scale), 8))
    return cv2.GaussianBlur(small, (3, 3), 0)


def log_grey(picture: Floats) -> Floats:
    return cv2.log(cv2.transform(picture, _GREY) + _NOISE_LEVEL)


def detail(plane: Floats) -> Floats:
    """What is left without the soft variations."""
    return cv2.subtract(plane, cv2.blur(plane, (_SOFT_PIXELS, _SOFT_PIXELS)))


@cache
def _square(width: int) -> Mask:
    return np.ones((width, width), np.uint8)


def grown(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask, _square(2 * round(pixels) + 1))


def shrunk(mask: Mask, pixels: float) -> Mask:
    return cv2.erode(mask, _square(2 * round(pixels) + 1))


def _typical(plane: Floats) -> float:
    sample = np.abs(plane[3::8, 3::8]).ravel()
    return float(np.partition(sample, len(sample) // 2)[len(sample) // 2])


class Change:
    """How a thumbnail differs from an earlier one."""

    def __init__(self, now: Floats, before: Floats) -> None:
        # The median, because an arm can fill enough of the view to move the mean.
        ratios = ((now[3::8, 3::8] + 1) / (before[3::8, 3::8] + 1)).reshape(-1, 3)
        self.gain: Floats = np.partition(ratios, len(ratios) // 2, axis=0)[len(ratios) // 2]
        """By how much each colour has brightened all over."""
        # The brighter picture is dimmed to match, as brightening the other would raise its grain.
        self._new = cv2.split(_scaled(now, np.minimum(1 / self.gain, 1), 0))
        self._old = cv2.split(_scaled(before, np.minimum(self.gain, 1), 0))
        self._sums = [new[0] + new[1] + new[2] + _NOISE_LEVEL for new in (self._new, self._old)]

    @cached_property
    def _edges(self) -> Floats:
        blue, green, red = (
            np.abs(detail(cv2.divide(new - old, new + old + 2 * _NOISE_LEVEL, scale=2)))
            for new, old in zip(self._new, self._old, strict=True)
        )
        return cv2.max(cv2.max(blue, green), red)

    @cached_property
    def sharp(self) -> Mask:
        """The edges of things that have come, gone or moved."""
        return (self._edges > _SHARP_CONTRAST).view(np.uint8)

    @cached_property
    def solid(self) -> Mask:
        """Those things with their insides, but not shadows, which have soft edges and no hue."""
        new_sum, old_sum = self._sums
        total = new_sum + old_sum + 4 * _NOISE_LEVEL
        new_weight, old_weight = old_sum / total, new_sum / total
        blue, green, red = (
            cv2.absdiff(new * new_weight, old * old_weight)
            for new, old in zip(self._new, self._old, strict=True)
        )
        hue = 4 * (blue + green + red) / total
        shade = 2 * (new_sum - old_sum) / total
        limit = max(_SHADE_CONTRAST, _UNEVEN_LIGHT_FACTOR * _typical(shade))
        coloured = hue > max(_HUE_CONTRAST, _UNEVEN_LIGHT_FACTOR * _typical(hue)) + abs(shade) / 5
        solid: Mask = self.sharp.copy()
        faint = max(_FAINT_CONTRAST, _UNEVEN_LIGHT_FACTOR * _typical(self._edges))
        step = cv2.dilate(np.abs(shade), _square(_SOFT_PIXELS))
        crisp = grown((self._edges > np.maximum(step * _CRISP_STEP, faint)).view(np.uint8), 1)
        crisp[[0, -1]] = crisp[:, [0, -1]] = 1
        for patches in (coloured, shade > limit, shade < -limit):
            outlines, _ = cv2.findContours(
                patches.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
            )
            for outline in outlines:
                columns, rows = outline[:, 0].T
                if len(rows) > _SHORTEST_OUTLINE and crisp[rows, columns].mean() > _CRISP_SHARE:
                    cv2.drawContours(solid, [outline], 0, (1,), cv2.FILLED)
        return solid

    def relit(self, before: Floats) -> Floats:
        """The earlier picture in the present light."""
        return _scaled(before, self.gain, 0)


def _scaled(picture: Floats, gain: Floats, offset: float) -> Floats:
    blue, green, red = gain.tolist()
    matrix = [[blue, 0, 0, offset], [0, green, 0, offset], [0, 0, red, offset]]
    return cv2.transform(picture, np.array(matrix, np.float32))
