"""Thumbnails, and what differs between two of them once the light is allowed for."""

import math
from collections.abc import Sequence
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
_COARSEST_GRAIN = 0.2  # a contrast above this is a change, however grainy the picture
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


def _softened(picture: Floats) -> Floats:
    return cv2.blur(picture, (_SOFT_PIXELS, _SOFT_PIXELS))


def detail(plane: Floats) -> Floats:
    """What is left without the soft variations."""
    return cv2.subtract(plane, _softened(plane))


@cache
def _square(width: int) -> Mask:
    return np.ones((width, width), np.uint8)


def grown(mask: Mask, pixels: float) -> Mask:
    return cv2.dilate(mask, _square(2 * round(pixels) + 1))


def shrunk(mask: Mask, pixels: float) -> Mask:
    return cv2.erode(mask, _square(2 * round(pixels) + 1))


def _outlines(mask: Mask) -> Sequence[Image]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]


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
        self._new = _scaled(now, np.minimum(1 / self.gain, 1))
        self._old = _scaled(before, np.minimum(self.gain, 1))

    @cached_property
    def _edges(self) -> Floats:
        sums = cv2.addWeighted(self._new, 0.5, self._old, 0.5, _NOISE_LEVEL)
        contrast = cv2.divide(cv2.subtract(self._new, self._old), sums)
        blue, green, red = cv2.split(cv2.absdiff(contrast, _softened(contrast)))
        return cv2.max(cv2.max(blue, green), red)

    @cached_property
    def _grain(self) -> float:
        return _UNEVEN_LIGHT_FACTOR * _typical(self._edges)

    @property
    def restless(self) -> Mask:
        """As `sharp`, with no allowance for grain."""
        return (self._edges > _SHARP_CONTRAST).view(np.uint8)

    @cached_property
    def sharp(self) -> Mask:
        """The edges of things that have come, gone or moved."""
        least = min(max(self._grain, _SHARP_CONTRAST), _COARSEST_GRAIN)
        return (self._edges > least).view(np.uint8)

    @cached_property
    def solid(self) -> Mask:
        """Those things with their insides, but not shadows, which have soft edges and no hue."""
        news, olds = cv2.split(self._new), cv2.split(self._old)
        new_sum, old_sum = (each[0] + each[1] + each[2] + _NOISE_LEVEL for each in (news, olds))
        total = new_sum + old_sum + 4 * _NOISE_LEVEL
        blue, green, red = (
            cv2.absdiff(new * old_sum, old * new_sum) for new, old in zip(news, olds, strict=True)
        )
        hue = 4 * (blue + green + red) / (total * total)
        shade = 2 * (new_sum - old_sum) / total
        limit = max(_SHADE_CONTRAST, _UNEVEN_LIGHT_FACTOR * _typical(shade))
        coloured = hue > max(_HUE_CONTRAST, _UNEVEN_LIGHT_FACTOR * _typical(hue)) + abs(shade) / 5
        solid: Mask = self.sharp.copy()
        outlines = [
            outline
            for patches in (coloured, shade > limit, shade < -limit)
            for outline in _outlines(patches.view(np.uint8))
            if len(outline) > _SHORTEST_OUTLINE
        ]
        if not outlines:
            return solid
        faint = max(_FAINT_CONTRAST, self._grain)
        step = cv2.dilate(np.abs(shade), _square(_SOFT_PIXELS))
        crisp = grown((self._edges > np.maximum(step * _CRISP_STEP, faint)).view(np.uint8), 1)
        crisp[[0, -1]] = crisp[:, [0, -1]] = 1
        for outline in outlines:
            columns, rows = outline[:, 0].T
            if np.count_nonzero(crisp[rows, columns]) > _CRISP_SHARE * len(rows):
                cv2.drawContours(solid, [outline], 0, (1,), cv2.FILLED)
        return solid

    def relit(self, before: Floats) -> Floats:
        """The earlier picture in the present light."""
        return _scaled(before, self.gain)


def _scaled(picture: Floats, gain: Floats) -> Floats:
    blue, green, red = gain.tolist()
    matrix = [[blue, 0, 0, 0], [0, green, 0, 0], [0, 0, red, 0]]
    return cv2.transform(picture, np.array(matrix, np.float32))
