"""Measures how far the tray has shifted in the picture, whether it or the camera moved."""

import cv2
import numpy as np

from vision.pixels import Floats
from vision.tracker.change import detail, log_grey

_EDGE_CONTRAST = 0.06
_FEWEST_EDGE_PIXELS = 40
_STRONGEST_CONTRAST = 0.25  # detail is clipped to this, so that a bright die cannot outvote a rim
_ALIGNED_MISFIT = 0.2  # a misfit under this is only noise
_BETTER_MISFIT = 0.7  # a shift is believed if it cuts the misfit to this share


def shifted(picture: Floats, shift: complex) -> Floats:
    if not shift:
        return picture
    matrix = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _edges(picture: Floats) -> Floats:
    edges: Floats = np.clip(detail(log_grey(picture)), -_STRONGEST_CONTRAST, _STRONGEST_CONTRAST)
    return edges


def _refined(now: Floats, reference: Floats, shift: complex) -> complex:
    """One least-squares step, as phase correlation is good only to a fraction of a pixel."""
    error = shifted(now, -shift) - reference
    fitting = np.abs(error) < _STRONGEST_CONTRAST / 2
    slopes = np.stack(
        [
            (cv2.Sobel(reference, -1, dx, 1 - dx, ksize=1, scale=0.5) * fitting).ravel()
            for dx in (1, 0)
        ]
    )
    x, y = np.linalg.solve(slopes @ slopes.T + np.eye(2) * 1e-3, slopes @ error.ravel())
    return shift - complex(x, y)


def measure_shift(picture: Floats, reference: Floats, expected: complex) -> complex:
    """Where the reference lies in the picture, in pixels; `expected` unless another fits better."""
    now, before = _edges(picture), _edges(reference)
    marked = np.flatnonzero(np.abs(before) > _EDGE_CONTRAST)
    if len(marked) < _FEWEST_EDGE_PIXELS:
        return expected
    wanted = before.take(marked)

    def misfit(shift: complex) -> float:
        # The median, so that the edges under an arm do not count.
        errors = np.abs(shifted(now, -shift).take(marked) / wanted - 1)
        return float(np.partition(errors, len(errors) // 2)[len(errors) // 2])

    if (as_expected := misfit(expected)) < _ALIGNED_MISFIT:
        return expected
    (x, y), _ = cv2.phaseCorrelate(before, now)
    found = _refined(now, before, complex(x, y))
    return found if misfit(found) < as_expected * _BETTER_MISFIT else expected
