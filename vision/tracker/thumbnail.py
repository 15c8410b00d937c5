"""A small copy of a frame, with the measures by which it is compared with others."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.pixels import Floats, Image, shrink

NOISE_LEVEL = 14.0
"""Of 255. It is added to every colour, so that grain in the dark is no contrast."""

_PIXELS = 160 * 120  # a die of the usual size is then about 9 pixels wide
_SOFT_PIXELS = 7  # light and shadow vary over more than this, and the edges of things over less
_SAME_LIGHT = 0.02  # a smaller change of light is too little to matter
_GREY = np.full((1, 3), 1 / 3, np.float32)


def thumbnail_size(image: Image) -> tuple[int, int]:
    """The width and height, which are even so that they can be halved."""
    height, width = image.shape[:2]
    scale = min(math.sqrt(_PIXELS / (height * width)), 1) / 2
    return 2 * max(round(width * scale), 4), 2 * max(round(height * scale), 4)


def reduced(image: Image) -> Image:
    return cv2.GaussianBlur(shrink(image, *thumbnail_size(image)), (3, 3), 0)


def log_grey(picture: Floats) -> Floats:
    return cv2.log(cv2.transform(np.asarray(picture, np.float32), _GREY) + NOISE_LEVEL)


class Thumbnail:
    """Its colours are never altered, so each measure is worked out only once."""

    def __init__(self, colours: Floats) -> None:
        self.colours = colours

    @cached_property
    def details(self) -> tuple[Floats, ...]:
        """For each colour, its logarithm without the soft variations that light can cause."""
        levels = cv2.log(self.colours + NOISE_LEVEL)
        soft = cv2.blur(levels, (_SOFT_PIXELS, _SOFT_PIXELS))
        return tuple(cv2.split(cv2.subtract(levels, soft, soft)))

    @cached_property
    def brightness(self) -> Floats:
        """The sum of the colours, at half the size."""
        blue, green, red = self._halved
        total: Floats = blue + green + red + NOISE_LEVEL
        return total

    @cached_property
    def hues(self) -> tuple[Floats, ...]:
        """Each colour's share of the brightness."""
        return tuple(plane / self.brightness for plane in self._halved)

    @cached_property
    def mean_colour(self) -> Floats:
        mean: Floats = self._samples.mean(0)
        return mean

    @cached_property
    def _halved(self) -> tuple[Floats, ...]:
        return tuple(cv2.split(cv2.resize(self.colours, None, fx=0.5, fy=0.5)))

    @cached_property
    def _samples(self) -> Floats:
        return (self.colours[3::8, 3::8] + 1).reshape(-1, 3)

    def gains_to(self, other: "Thumbnail") -> Floats:
        """By how much each colour is brighter all over in the other picture."""
        # The median, because an arm can fill enough of the view to move the mean.
        ratios = other._samples / self._samples
        ratios.partition(len(ratios) // 2, axis=0)
        gains: Floats = ratios[len(ratios) // 2]
        return gains

    def lit_like(self, other: "Thumbnail") -> "Thumbnail":
        gains = self.gains_to(other)
        if all(abs(gain - 1) < _SAME_LIGHT for gain in gains.tolist()):
            return self
        return Thumbnail(cv2.transform(self.colours, np.diag(gains)))
