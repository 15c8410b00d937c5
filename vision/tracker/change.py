"""What differs between two thumbnails in the same light."""

from functools import cached_property

import cv2
import numpy as np

from vision.pixels import Floats
from vision.tracker.masks import Mask, square, without_specks
from vision.tracker.thumbnail import NOISE_LEVEL, Thumbnail

# Set by eye on drawn and filmed clips. A contrast is a difference over a mean.
_SHARP_CONTRAST, _FAINT_CONTRAST = 0.13, 0.035
_COARSEST_GRAIN = 0.2  # a contrast above this is a change, however grainy the picture
_HUE_CONTRAST, _SHADE_CONTRAST = 0.05, 0.1  # at least, and more in uneven light
_UNEVEN_LIGHT_FACTOR = 3.5  # times the contrast that half of the picture stays within
_CRISP_STEP = 0.17  # detail beside a step of brightness, as a share of it, if the step is abrupt
_CRISP_SHARE = 0.55  # of an outline; with less, it is the outline of a shadow or a pool of light
_SHORTEST_OUTLINE = 14  # pixels, at half the size


def _unevenness(samples: Floats) -> float:
    """The contrast that grain and uneven light may reach by themselves."""
    levels = samples.flatten()
    levels.partition(len(levels) // 2)
    return _UNEVEN_LIGHT_FACTOR * float(levels[len(levels) // 2])


class Change:
    def __init__(self, now: Thumbnail, before: Thumbnail) -> None:
        self._now, self._before = now, before
        blue, green, red = map(cv2.absdiff, now.details, before.details)
        self._edges = cv2.max(cv2.max(blue, green), red)
        self._grain = _unevenness(self._edges[3::8, 3::8])
        least = min(max(self._grain, _SHARP_CONTRAST), _COARSEST_GRAIN)
        self.sharp: Mask = (self._edges > least).view(np.uint8)
        """The edges of things that have come, gone or moved."""

    @property
    def restless(self) -> Mask:
        """As `sharp`, with no allowance for grain."""
        return (self._edges > _SHARP_CONTRAST).view(np.uint8)

    @cached_property
    def solid(self) -> Mask:
        """Those things with their insides, but not shadows, which have soft edges and no hue.

        Insides are broad, so they are found at half the size, for a quarter of the work.
        """
        if not cv2.countNonZero(without_specks(self.sharp)):  # specks of grain at most
            return self.sharp
        new, old = self._now.brightness, self._before.brightness
        mean = (new + old) / 2 + 2 * NOISE_LEVEL
        blue, green, red = map(cv2.absdiff, self._now.hues, self._before.hues)
        hue = (blue + green + red) * new * old / (mean * mean)
        shade = (new - old) / mean
        step = np.abs(shade)
        limit = max(_SHADE_CONTRAST, _unevenness(step[1::4, 1::4]))
        coloured = hue > max(_HUE_CONTRAST, _unevenness(hue[1::4, 1::4])) + step / 5
        outlines = [
            outline
            for patches in (coloured, shade > limit, shade < -limit)
            for outline in cv2.findContours(
                cv2.medianBlur(patches.view(np.uint8), 3), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
            )[0]
            if len(outline) > _SHORTEST_OUTLINE
        ]
        if not outlines:
            return self.sharp
        least = np.maximum(
            cv2.dilate(step, square(5)) * _CRISP_STEP, max(_FAINT_CONTRAST, self._grain)
        )
        crisp = cv2.dilate(self._edges, square(4), anchor=(1, 1))[::2, ::2] > least
        crisp[0] = crisp[-1] = crisp[:, 0] = crisp[:, -1] = True
        insides = np.zeros(crisp.shape, np.uint8)
        for outline in outlines:
            columns, rows = outline[:, 0].T
            if np.count_nonzero(crisp[rows, columns]) > _CRISP_SHARE * len(rows):
                cv2.drawContours(insides, [outline], 0, (1,), cv2.FILLED)
        doubled = cv2.resize(insides, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        return cv2.bitwise_or(self.sharp, doubled)
