"""Measures how the tray has shifted and turned in the picture, whether it or the camera moved."""

import cmath

import cv2
import numpy as np

from vision.pixels import Floats
from vision.tracker.masks import Mask
from vision.tracker.movement import STILL, Movement
from vision.tracker.thumbnail import Thumbnail

_EDGE_SLOPE, _EDGE_CONTRAST = 0.03, 0.06
_SLOPE_PER_GRAIN = 4.5  # times the slope that the smoothest third of the picture stays within
_STRONGEST_CONTRAST = 0.25  # detail is clipped to this, so that a bright die cannot outvote a rim
_FEWEST_POINTS, _MOST_POINTS = 40, 600
_LEAST_SPREAD = 0.15  # of the picture's shorter side; points that are closer may all be on one die
_MISFIT = 0.012  # a contrast; a point that differs by less is in its place
_OUTLIER_MISFIT = 0.08  # a point that differs by this much counts half, as an arm may be over it
_MENDED_SHARE = 0.08  # of the points; a movement must put at least so many back in their places
_MENDED_PER_SPOILT = 2.5
_FITTING_SHARE = 0.5  # of the points, whose edges must be found after a movement
_FAINTEST_SHARE = 0.15  # of its contrast, which an edge keeps even when shaking smears it
_DOUBT_ONCE_MOVING = 0.5  # so much of that is enough, if the tray moved in the frame before too
_LOST_SHARE, _LOST_MISFIT = 0.5, 0.035  # with more points so far out, a large jump is looked for
_LEAST_PIXELS, _SETTLED_PIXELS, _MOST_STEPS = 0.1, 0.04, 10
_LEAST_TURN_PIXELS = 0.25  # a turn that moves nothing further than this is an error of measurement
_SOFT_SHARE = 0.8  # of its contrast, which an edge keeps while the focus holds


def _edges(picture: Thumbnail) -> Floats:
    blue, green, red = picture.details
    edges: Floats = ((blue + green + red) / 3).clip(-_STRONGEST_CONTRAST, _STRONGEST_CONTRAST)
    return edges


class Landmarks:
    """Points on the edges in a reference picture, which later pictures are checked against."""

    def __init__(self, reference: Thumbnail) -> None:
        self._edges = edges = _edges(reference)
        across, down = (cv2.Sobel(edges, -1, dx, 1 - dx, ksize=1, scale=0.5) for dx in (1, 0))
        slopes = np.abs(across) + np.abs(down)
        usual = np.sort(slopes[3::8, 3::8], axis=None)
        grain = _SLOPE_PER_GRAIN * usual[len(usual) // 3]
        points = np.flatnonzero(slopes > max(_EDGE_SLOPE, grain))
        self._points = points = points[:: len(points) // _MOST_POINTS + 1]
        rows, columns = np.divmod(points, edges.shape[1])
        self._places = (columns + 0.5) + 1j * (rows + 0.5)
        self._middle = complex(*edges.shape[::-1]) / 2
        self._wanted, spokes = edges.take(points), self._places - self._middle
        across, down = across.take(points), down.take(points)
        around = (down * spokes.real - across * spokes.imag) / abs(self._middle)
        self._slopes = np.array([across, down, around], np.float32)
        self._are_enough = len(points) >= _FEWEST_POINTS and self._are_spread(self._places)

    def _are_spread(self, places: Floats) -> bool:
        return bool(places.std() > _LEAST_SPREAD * min(self._edges.shape))

    def share_in(self, mask: Mask) -> float:
        if not self._are_enough:
            return 0
        return np.count_nonzero(mask.take(self._points)) / len(self._points)

    def are_soft_in(self, picture: Thumbnail) -> bool:
        """Whether nearly all of the edges have faded. An arm hides only some."""
        strong = np.abs(self._wanted) > _EDGE_CONTRAST
        if not self._are_enough or np.count_nonzero(strong) < _FEWEST_POINTS:
            return False
        kept = self._found_in(picture)[strong] / self._wanted[strong]
        return bool(np.count_nonzero(kept > _SOFT_SHARE) < len(kept) / 4)

    def _found_in(self, picture: Thumbnail) -> Floats:
        blue, green, red = (plane.take(self._points) for plane in picture.details)
        found: Floats = ((blue + green + red) / 3).clip(-_STRONGEST_CONTRAST, _STRONGEST_CONTRAST)
        return found

    def movement_in(self, picture: Thumbnail, likely: Movement) -> Movement:
        """What takes the reference to the picture; none unless the points clearly agree on one."""
        errors = self._found_in(picture) - self._wanted
        misplaced = np.count_nonzero(np.abs(errors) > _MISFIT)
        if not self._are_enough or misplaced < _MENDED_SHARE * len(errors):
            return STILL
        is_lost = np.count_nonzero(np.abs(errors) > _LOST_MISFIT) > _LOST_SHARE * len(errors)
        if not is_lost and likely == STILL and self._size(self._step(errors)) < _LEAST_PIXELS:
            return STILL
        edges = _edges(picture)
        starts = {STILL, likely}
        if is_lost:
            (x, y), _ = cv2.phaseCorrelate(self._edges, edges)
            starts.add(Movement(1, complex(x, y)))
        best = min(
            (self._fitted(edges, start) for start in starts),
            key=lambda fit: np.minimum(np.abs(self._errors(edges, fit)), _OUTLIER_MISFIT).sum(),
        )
        remaining = self._errors(edges, best)
        left = np.abs(remaining)
        gain, least = np.abs(errors) - left, max(_MISFIT, float(np.sort(left)[len(left) // 2]))
        mended, spoilt = self._places[gain > least], np.count_nonzero(gain < -least)
        doubt = 1 if likely == STILL else _DOUBT_ONCE_MOVING
        is_clear = len(mended) > doubt * (_MENDED_PER_SPOILT * spoilt + _MENDED_SHARE * len(errors))
        # Any blank stretch of the picture fits better than a hand that covers the points.
        kept = 1 + remaining * self._wanted / (self._wanted**2 + 1e-6)
        fits = np.mean((kept > _FAINTEST_SHARE) & (kept < 2)) > _FITTING_SHARE
        return best if is_clear and fits and self._are_spread(mended) else STILL

    def _size(self, movement: Movement) -> float:
        return movement.farthest(self._edges.shape)

    def _errors(self, edges: Floats, movement: Movement) -> Floats:
        places = movement.turn * self._places + (movement.shift - (0.5 + 0.5j))
        across, down = (part.astype(np.float32)[None] for part in (places.real, places.imag))
        found = cv2.remap(edges, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        errors: Floats = found[0] - self._wanted
        return errors

    def _step(self, errors: Floats) -> Movement:
        """The small movement that would best mend these errors, by weighted least squares."""
        weighted = self._slopes / (1 + (errors / _OUTLIER_MISFIT) ** 2)
        squares = weighted @ self._slopes.T + np.eye(3) * 1e-3
        x, y, arc = np.linalg.solve(squares, -weighted @ errors).tolist()
        turn = cmath.rect(1, arc / abs(self._middle))
        return Movement(turn, complex(x, y) + self._middle * (1 - turn))

    def _fitted(self, edges: Floats, movement: Movement) -> Movement:
        for _ in range(_MOST_STEPS):
            step = self._step(self._errors(edges, movement))
            movement = movement.after(step)
            if self._size(step) < _SETTLED_PIXELS:
                break
        if abs((movement.turn - 1) * self._middle) < _LEAST_TURN_PIXELS:
            return Movement(1, movement.of(self._middle) - self._middle)
        return movement
