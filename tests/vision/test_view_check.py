import cv2
import numpy as np
import pytest

from tests.helpers import tray_picture
from vision.view_check import Aspect, Grade, check_view, small_grey


def glaring(image, frame):
    return cv2.circle(image.copy(), (320, 60), 80, (255, 255, 255), -1)


def banded(image, frame):
    bands = 1 + 0.15 * np.sin(np.arange(len(image)) / 25 + frame * 2)
    return (image * bands[:, None, None]).clip(0, 254).astype(np.uint8)


FAULTS = {
    None: lambda image, frame: image,
    Aspect.SIZE: lambda image, frame: cv2.resize(image, None, None, 0.42, 0.42, cv2.INTER_AREA),
    Aspect.FOCUS: lambda image, frame: cv2.GaussianBlur(image, (0, 0), 3.4),
    Aspect.GLARE: glaring,
    Aspect.FLICKER: banded,
    Aspect.SHAKE: lambda image, frame: np.roll(image, frame % 2 * 4, axis=1),
    Aspect.TILT: lambda image, frame: cv2.resize(image, None, fx=1, fy=0.7),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_alone_is_graded_poor(reader, fault):
    frames = [FAULTS[fault](tray_picture((6, 5, 4, 3, 2), seed=2), frame) for frame in range(6)]
    report = check_view(frames[-1], reader.read(frames[-1]).dice, list(map(small_grey, frames)))
    poor = {aspect for aspect, measure in report.items() if measure.grade is Grade.POOR}
    assert poor == {fault} - {None}
    assert fault or [measure.grade for measure in report.values()] == [Grade.GOOD] * len(Aspect)
