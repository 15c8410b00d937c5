from itertools import cycle

import cv2
import numpy as np
import pytest

from tests.helpers import tray_picture
from vision.dice import Die, Reading
from vision.light import LightMeter
from vision.outline import Outline
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray
from vision.snapshot import Activity, Seen
from vision.watcher import Watcher


def rests(watcher, pictures, fps=15):
    return [rest for n, image in enumerate(pictures) if (rest := watcher.see(image, n / fps))]


def faces(snapshot):
    return tuple(sorted(seen.die.face for seen in snapshot.dice))


class Film:
    """A watcher over a scripted tray, on which a 6, a 5 and a 2 have been thrown."""

    def __init__(self, reader, fps=15):
        rng = np.random.default_rng(4)
        self.top, self._tray = Tabletop(rng, Tray.floor, Tray.die_size), Tray(rng)
        self.watcher, self._fps, self._now = Watcher(reader.read, mid_game=False), fps, 0
        self.dice, self.activities = self.top.pieces[:3], set()
        self.run(0.4)
        self.top.throw(self.dice, [6, 5, 2])
        self.first = self.run()

    def run(self, then=0.45):
        """Every report until a little after the script ends."""
        self.top.wait(then)
        reports = []
        while self._now < self.top.until:
            self._now += 1 / self._fps
            reports.append(
                self.watcher.see(self._tray.picture(self.top.scene(self._now)), self._now)
            )
            self.activities.add(self.watcher.activity)
        return [report for report in reports if report]

    def outcome(self):
        return {seen.die.face: (seen.seen, seen.rolled) for seen in self.run()[-1].dice}


@pytest.fixture
def film(reader):
    return Film(reader)


@pytest.mark.parametrize("fps", [10, 25, 60])
def test_a_throw_is_reported_once_it_is_sure_and_once_it_has_lasted(reader, fps):
    film = Film(reader, fps)
    (early,), (lasted,) = film.first, film.run(2)
    assert (faces(early), early.baseline, early.lasted, lasted.lasted) == (
        (2, 5, 6),
        False,
        False,
        True,
    )
    assert all(seen.rolled for seen in early.dice)
    assert {Activity.READY, Activity.READING} <= film.activities


def test_a_slid_die_is_told_from_a_thrown_one_with_the_same_face(film):
    film.top.slide(film.dice[0])
    assert film.outcome()[6][0] is Seen.SLID
    film.top.pick_up(film.dice[2:])
    film.top.throw(film.dice[2:], [2])
    assert film.outcome() == {6: (Seen.STAYED, True), 5: (Seen.STAYED, True), 2: (Seen.NEW, True)}


def test_a_bump_and_a_change_of_light_move_nothing(film):
    film.top.bump()
    film.top.change_light(0.6, 0.05)
    assert {seen for seen, _ in film.outcome().values()} == {Seen.STAYED}


def test_a_resting_hand_is_no_clear_view(film):
    film.top.point(film.dice[0], 0.6)
    hand, clear = film.run()
    assert (hand.obstructed, clear.obstructed, faces(clear)) == (True, False, (2, 5, 6))
    assert Seen.NEW not in {seen.seen for seen in clear.dice}
    assert Activity.HAND in film.activities


def test_a_parked_cup_does_not_block_the_view(film):
    film.top.pick_up(film.dice)
    film.run()
    film.top.slam(film.dice, [1, 3, 4], park=True)
    assert film.outcome() == dict.fromkeys((1, 3, 4), (Seen.NEW, False))
    film.run(1)
    assert film.watcher.activity is Activity.READY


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

    early, lasted = rests(Watcher(reader.read, mid_game=False), map(shaded, range(20)))
    assert (early.time < 0.3, lasted.lasted) == (True, True)


def test_looks_that_disagree_are_never_reported_as_sure():
    flicker = cycle(Reading((Die(face, 9, 9, 40, 1),)) for face in (2, 3))
    (rest,) = rests(Watcher(lambda *_: next(flicker), False), [tray_picture([])] * 30)
    assert rest.problem == "unclear"


def test_a_light_that_comes_on_is_noticed_though_nothing_moves():
    looks = iter([Reading((), "dark")] * 6 + [Reading(())] * 9)
    reports = rests(Watcher(lambda *_: next(looks), False), [tray_picture([])] * 90)
    assert (reports[0].problem, reports[-1].problem) == ("dark", None)


def test_dice_outside_the_marked_tray_are_ignored(reader):
    picture = tray_picture([1, 2, 3, 4, 5])
    dice = sorted(reader.read(picture).dice, key=lambda die: die.x)
    tray = Outline.parse(str(Outline().around(dice[1:4], 640, 480)))
    (rest,) = rests(Watcher(reader.read, False, tray), [picture] * 8)
    assert faces(rest) == (2, 3, 4)


@pytest.mark.parametrize("room", [0.15, 0.4, 2.5])
def test_the_light_meter_brings_the_dice_back_into_range(reader, room):
    picture, meter, exposure = tray_picture([1, 2, 3]), LightMeter(), 1
    dice = reader.read(picture).dice
    for _ in range(8):
        exposure *= meter.factor(cv2.convertScaleAbs(picture, alpha=room * exposure), dice)
    assert 0.45 < room * exposure < 1.25
    assert meter.factor(cv2.convertScaleAbs(tray_picture([]), alpha=room * exposure / 2), []) > 1
