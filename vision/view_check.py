"""Grades a camera's view of a still tray, as someone fitting it would."""

import math
from collections.abc import Mapping, Sequence
from enum import IntEnum, StrEnum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Floats, Image, shrink_to_fit
from vision.reader.inputs import crop_square


class Aspect(StrEnum):
    SIZE = "die size"
    FOCUS = "focus"
    GLARE = "glare"
    FLICKER = "flicker"
    SHAKE = "shake"
    TILT = "tilt"


class Grade(IntEnum):
    GOOD = 0
    FAIR = 1
    POOR = 2


class Measure(NamedTuple):
    value: float
    grade: Grade


ViewReport = Mapping[Aspect, Measure]
"""Size, focus and tilt are missing until there are dice to measure."""

# Where fair begins, and where poor does.
_LIMITS = {
    Aspect.SIZE: (30, 20),  # a die's width in pixels
    Aspect.FOCUS: (0.035, 0.055),  # the blur's standard deviation, in die widths
    Aspect.GLARE: (0.005, 0.03),  # the share of the floor that is burnt out
    Aspect.FLICKER: (0.015, 0.05),  # how much each row's brightness varies over time
    Aspect.SHAKE: (0.7, 2.0),  # thousandths of the picture's width, from frame to frame
    Aspect.TILT: (25, 38),  # degrees from straight down
}
_TILT_OF_A_LOW_CAMERA = (25, 65)  # if the reader knows it for one, and so reads the tops
SMALL_PIXELS = 320
_FACE_PIXELS = 64
_BURNT = 250
_FEWEST_PIPS = 8


def _graded(value: float, fair: float, poor: float) -> Measure:
    sign = 1 if poor > fair else -1
    return Measure(value, Grade(sum(value * sign > limit * sign for limit in (fair, poor))))


def small_grey(image: Image) -> Floats:
    grey = cv2.cvtColor(shrink_to_fit(image, SMALL_PIXELS), cv2.COLOR_BGR2GRAY)
    return grey.astype(np.float32)


def _face(image: Image, die: Die) -> Floats:
    crop = crop_square(image, die.x, die.y, die.size, _FACE_PIXELS)
    return cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)


def _blur(face: Floats) -> float:
    """From the steepest slope on it, as a blurred step has a slope of contrast / (sigma * 2.5)."""
    inner = face[6:-6, 6:-6]
    slope = np.hypot(*np.gradient(inner))
    contrast = np.subtract(*np.percentile(inner, (99, 1)))
    return float(contrast / (np.percentile(slope, 98) * 2.5 + 1e-6) / _FACE_PIXELS)


def _pip_shapes(face: Floats) -> list[Floats]:
    """The spread of each pip along and across the picture, which is the same for a circle."""
    from_face = np.abs(face - np.median(face[8:-8, 8:-8]))
    marks = from_face > np.percentile(from_face[8:-8, 8:-8], 99) / 2
    outlines, _ = cv2.findContours(marks.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    shapes = []
    for outline in outlines:
        hull, area = cv2.moments(cv2.convexHull(outline)), cv2.contourArea(outline)
        is_whole = outline.min() > 0 and outline.max() < _FACE_PIXELS - 1
        if is_whole and 40 < area < 400 and area > 0.8 * hull["m00"]:
            spread = np.array([hull["mu20"] - hull["mu02"], 2 * hull["mu11"]])
            shapes.append(spread / (hull["mu20"] + hull["mu02"]))
    return shapes


def _tilt(shapes: Sequence[Floats]) -> float:
    """Seen from an angle, every pip is squashed the same way, by its cosine."""
    oval = min(float(np.hypot(*np.median(shapes, axis=0))), 1)
    return math.degrees(math.acos(math.sqrt((1 - oval) / (1 + oval))))


def _glare(image: Image, dice: Sequence[Die]) -> float:
    small = shrink_to_fit(image, SMALL_PIXELS)
    burnt, scale = (small.min(2) >= _BURNT).astype(np.uint8), small.shape[1] / image.shape[1]
    for die in dice:
        cv2.circle(
            burnt, (round(die.x * scale), round(die.y * scale)), round(die.size * scale), 0, -1
        )
    return float(burnt.mean())


def _flicker_and_shake(frames: Sequence[Floats]) -> tuple[float, float]:
    rows = np.stack([frame.mean(1) + 8 for frame in frames])
    flicker = float(np.median(rows.std(0) / rows.mean(0)))
    # Dividing by each row's brightness keeps moving bands from looking like movement.
    even = [frame / brightness[:, None] for frame, brightness in zip(frames, rows, strict=True)]
    window = cv2.createHanningWindow(even[0].shape[::-1], cv2.CV_32F)
    steps = (cv2.phaseCorrelate(a * window, b * window)[0] for a, b in pairwise(even))
    return flicker, median(math.hypot(*step) for step in steps) / even[0].shape[1] * 1000


def check_view(image: Image, dice: Sequence[Die], frames: Sequence[Floats]) -> ViewReport:
    """`frames` are several in a row, ending with `image`, each as `small_grey` gives it."""
    values = dict(zip((Aspect.FLICKER, Aspect.SHAKE), _flicker_and_shake(frames), strict=True))
    values[Aspect.GLARE] = _glare(image, dice)
    if faces := [_face(image, die) for die in dice]:
        values[Aspect.SIZE] = median(die.size for die in dice)
        values[Aspect.FOCUS] = median(map(_blur, faces))
    limits, shapes = dict(_LIMITS), [shape for face in faces for shape in _pip_shapes(face)]
    if elevations := [die.elevation for die in dice if die.elevation is not None]:
        values[Aspect.TILT], limits[Aspect.TILT] = 90 - median(elevations), _TILT_OF_A_LOW_CAMERA
    elif len(shapes) >= _FEWEST_PIPS:
        values[Aspect.TILT] = _tilt(shapes)
    return {each: _graded(values[each], *limits[each]) for each in Aspect if each in values}
