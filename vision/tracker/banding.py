"""Removes the bands that a flickering lamp leaves across the rows of a rolling shutter."""

import math

import cv2
import numpy as np

from vision.pixels import Floats, Image

_COLUMNS = 30
_BLACK_LEVEL = 3.0  # of 255, against grain
_BAND_STEP, _STEP_ROWS = 0.05, 8  # the least change of brightness, within so many rows, to undo
_WHOLE_ROW_SHARE = 0.95  # a tray's wall, even a moving one, does not run from edge to edge
_SAME_HUE = 0.15  # light that only dims changes the three colours alike, within this
_FEWEST_COLUMNS = 4
_DEEPEST = 0.5  # in the logarithm of the brightness; deeper bands leave too little to read
_LASTING_SECONDS = 3.0
_LONGEST_MEAN = 16  # frames


class Banding:
    """Each frame's rows are made as bright as they have been on average, which shows no bands."""

    def __init__(self) -> None:
        self.drift: Floats | None = None
        """The factor by which the latest frame moved each row's average, while there are bands."""
        self._earlier: tuple[Image, Floats] | None = None
        """The last frame, and the logarithms of its green at a few places."""
        self._before: Floats | None = None
        """The logarithms of the last frame's samples, once levelled."""
        self._seen_at, self._frames = -math.inf, 1

    def levelled(self, image: Image, time: float) -> Image:
        height, width = image.shape[:2]
        greens = _levels(image, max(height // _STEP_ROWS, 2))[..., 1]
        earlier, earlier_greens = self._earlier or (image, greens)
        self._earlier = image, greens
        if _has_a_step_across(greens - earlier_greens):
            self._seen_at = time
        if time - self._seen_at > _LASTING_SECONDS:
            self._frames, self._before, self.drift = 1, None, None
            return image
        levels = _levels(image, height)
        changes = levels - (_levels(earlier, height) if self._before is None else self._before)
        self._frames = min(self._frames + 1, _LONGEST_MEAN)
        depths = _depths(changes)
        kept = depths / self._frames
        self.drift, self._before = np.exp(kept), levels - (depths - kept)[:, None, None]
        gains = cv2.convertScaleAbs(np.exp(kept - depths)[:, None], alpha=128)
        rows = cv2.resize(gains, (width * 3, height), interpolation=cv2.INTER_NEAREST)
        return cv2.multiply(image, rows.reshape(image.shape), scale=1 / 128)


def _levels(image: Image, rows: int) -> Floats:
    samples = cv2.resize(image, (_COLUMNS, rows), interpolation=cv2.INTER_NEAREST_EXACT)
    return cv2.log(samples + np.float32(_BLACK_LEVEL))


def _has_a_step_across(changes: Floats) -> bool:
    steps = changes[1:] - changes[:-1]
    votes = (steps > _BAND_STEP).view(np.int8) - (steps < -_BAND_STEP).view(np.int8)
    return bool(np.abs(votes.sum(1)).max(initial=0) >= _WHOLE_ROW_SHARE * _COLUMNS)


def _depths(changes: Floats) -> Floats:
    """How much brighter each row has become, by the median of the places that nothing crosses."""
    blue, green, red = (plane - np.median(plane[::8]) for plane in cv2.split(changes))
    greys = (blue + green + red) / 3
    usable = (np.abs(blue - green) < _SAME_HUE) & (np.abs(red - green) < _SAME_HUE)
    usable &= np.abs(greys) < _DEEPEST
    counts, rows = usable.sum(1), np.arange(len(greys))
    medians = np.sort(np.where(usable, greys, np.inf))[rows, counts // 2]
    if not (known := counts >= _FEWEST_COLUMNS).any():
        return np.zeros(len(rows), np.float32)
    depths = np.interp(rows, rows[known], medians[known])
    return np.asarray(depths - depths.mean(), np.float32)
