"""How alike two printed shapes are, at whatever angle each lies."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Floats
from vision.reader.inputs import INK_PIXELS

_ANGLES, _RINGS = 72, 12
_REACH = 0.38 * INK_PIXELS  # from the middle of a face to its edge
_FAINTEST_INK = 0.5
_CLOSEST = 8  # examples that are lined up exactly, after a rough comparison with all
_MIDDLE = (INK_PIXELS - 1) / 2
_TICKS = np.arange(INK_PIXELS, dtype=np.float32) - _MIDDLE
_ON_FACE = np.clip(0.46 * INK_PIXELS - np.hypot(_TICKS, _TICKS[:, None]), 0, 1)
_MOST_STRETCH = 0.3  # the share by which lining up may stretch or shrink a shape


class _Shape(NamedTuple):
    ink: Floats
    soft: Floats
    centre: Floats
    rings: Floats
    """The spectrum of the ink around each of several rings about its centre."""


def _blurred(ink: Floats, pixels: float) -> Floats:
    return cv2.GaussianBlur(ink, (0, 0), pixels)


@lru_cache(maxsize=64)
def _shape(packed: bytes) -> _Shape:
    shares = np.frombuffer(packed, np.uint8).reshape(INK_PIXELS, INK_PIXELS) / np.float32(255)
    ink = shares * _ON_FACE
    ink /= max(ink.max(), _FAINTEST_INK)
    centre = _MIDDLE + np.array([ink.sum(0) @ _TICKS, ink.sum(1) @ _TICKS]) / (ink.sum() + 1e-3)
    flags = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS
    soft = _blurred(ink, 1)
    rings = cv2.warpPolar(soft, (_RINGS, _ANGLES), centre.tolist(), _REACH, flags)
    rings = rings * np.sqrt(np.arange(_RINGS))  # an outer ring covers more of the face
    return _Shape(ink, soft, centre, np.fft.rfft(rings / (np.linalg.norm(rings) + 1e-6), axis=0))


def _lined_up(shape: _Shape, other: _Shape, angle: float) -> Floats:
    """The other's ink, turned by about this angle and stretched a little to fit the shape."""
    cos, sin = math.cos(angle), math.sin(angle)
    turn = np.array([[cos, -sin], [sin, cos]])
    warp: Floats = np.column_stack([turn, other.centre - turn @ shape.centre]).astype(np.float32)
    steps = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)
    with suppress(cv2.error):  # raised if nothing in one shape follows the other
        _, fit = cv2.findTransformECC(shape.soft, other.soft, warp.copy(), cv2.MOTION_AFFINE, steps)
        if np.abs(np.linalg.svd(fit[:, :2])[1] - 1).max() < _MOST_STRETCH:
            warp = fit
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(other.ink, warp, (INK_PIXELS, INK_PIXELS), flags=flags)


def _likeness(one: Floats, other: Floats) -> float:
    """Half for the outlines overall, and half for the worst place: a 5 is nearly all of a 6."""
    edges = [ink - _blurred(ink, 3) for ink in (one, other)]
    overall = np.vdot(*edges) / (np.linalg.norm(edges[0]) * np.linalg.norm(edges[1]) + 1e-6)
    return float(overall + 1 - np.abs(_blurred(one - other, 1)).max()) / 2


def likenesses(ink: bytes, examples: Sequence[bytes]) -> list[float]:
    """For each example, from 0 to 1. A mirror image is another shape, as a 2 is not a 5."""
    shape, others = _shape(ink), [_shape(example) for example in examples]
    by_angle = [np.fft.irfft((other.rings * shape.rings.conj()).sum(1)) for other in others]
    scores = [0.0] * len(others)
    for n in sorted(range(len(others)), key=lambda n: -by_angle[n].max())[:_CLOSEST]:
        rough = by_angle[n]
        peaks = np.flatnonzero((rough >= np.roll(rough, 1)) & (rough > np.roll(rough, -1)))
        best = sorted(peaks.tolist(), key=lambda step: -rough[step])[:2] or [0]
        scores[n] = max(
            _likeness(shape.ink, _lined_up(shape, others[n], step * math.tau / _ANGLES))
            for step in best
        )
    return scores
