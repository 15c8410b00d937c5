import cv2
import numpy as np
import pytest

from vision.simulator.cube import Pose, lying_flat
from vision.simulator.stills import random_still
from vision.simulator.tabletop import Scene
from vision.simulator.tray import Tray


@pytest.mark.parametrize("face", range(1, 7))
def test_the_pips_drawn_are_the_face_claimed(face):
    """Counted without the reader, which learns from these pictures and would share a mistake."""
    pose = Pose(320, 240, 100, lying_flat(face, 0))
    top = Tray(np.random.default_rng(0)).picture(Scene((pose,)))[198:282, 278:362]
    blobs, _ = cv2.connectedComponents((top.max(2) < 110).astype(np.uint8))
    assert (pose.face, blobs - 1) == (face, face)
    assert np.linalg.det(pose.rotation) == pytest.approx(1)


def test_a_seed_gives_the_same_scene():
    one, other = (random_still(np.random.default_rng(5), 128, 160, 30, 4) for _ in range(2))
    assert one.image.shape == (128, 160, 3)
    assert np.array_equal(one.image, other.image)
    assert [(die.face, die.x) for die in one.dice] == [(die.face, die.x) for die in other.dice]
