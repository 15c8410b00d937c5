import cv2
import numpy as np
import pytest

from kiosk.demo.camera import SimulatedCamera
from tests.helpers import Clock, tray_picture
from vision.dice import Die, Reading
from vision.snapshot import Seen
from vision.tracking import Tracker
from vision.watcher import Watcher


def rests(watcher, pictures, fps=15):
    return [rest for n, image in enumerate(pictures) if (rest := watcher.see(image, n / fps))]


def faces(snapshot):
    return tuple(sorted(seen.die.face for seen in snapshot.dice))


@pytest.mark.parametrize("fps", [10, 20])
def test_each_rest_is_reported_once(reader, fps):
    clock = Clock()
    camera = SimulatedCamera(clock, seed=2)

    def film():
        for frame in range(3 * fps):
            clock.now = frame / fps
            if frame == 1:
                camera.throw(5, leaving=())
            yield camera.read().image

    empty, throw = rests(Watcher(reader.read, mid_game=False), film(), fps)
    assert (faces(empty), empty.baseline) == ((), True)
    assert (faces(throw), throw.baseline, throw.problem) == (camera.truth[0], False, None)


@pytest.mark.parametrize("mid_game", [False, True])
def test_a_first_rest_after_motion_is_a_throw_only_at_the_start_of_a_game(reader, mid_game):
    pictures = [tray_picture([])] + [tray_picture([1, 2])] * 10
    (rest,) = rests(Watcher(reader.read, mid_game), pictures)
    assert rest.baseline is mid_game


def test_soft_shadows_and_dimming_do_not_disturb_a_rest(reader):
    picture = tray_picture([1, 2, 3])

    def shaded(step):
        shadow = np.ones(picture.shape[:2], np.float32)
        shadow[:, : step * 4] = 0.7
        light = cv2.GaussianBlur(shadow, (0, 0), 25) * (1 - step / 100)
        return (picture * light[..., None]).astype(np.uint8)

    (rest,) = rests(Watcher(reader.read, mid_game=False), map(shaded, range(20)))
    assert rest.time < 0.3


def test_looks_that_disagree_are_never_reported_as_sure():
    flicker = iter([Reading((Die(2 + n % 2, 9, 9, 40, 1),)) for n in range(99)])
    (rest,) = rests(Watcher(lambda *_: next(flicker), False), [tray_picture([])] * 30)
    assert rest.problem == "unclear"


def test_the_tracker_says_what_became_of_each_die():
    tracker = Tracker()

    def follow(*dice):
        return [(s.id, s.seen) for s in tracker.follow([Die(f, x, 0, 40, 1) for f, x in dice])]

    follow((6, 0), (5, 100), (4, 200), (3, 300))
    assert follow((6, 5), (5, 500), (2, 300)) == [(0, Seen.STAYED), (1, Seen.SLID), (4, Seen.NEW)]
    assert follow((4, 200), (3, 700)) == [(2, Seen.WAS_HIDDEN), (5, Seen.NEW)]
