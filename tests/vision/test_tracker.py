from dataclasses import replace
from itertools import count
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from tests.helpers import tray_picture
from tests.vision.films import Film, faces
from vision.dice import Emblem, Problem, Reading
from vision.tracker.exposure import LightMeter
from vision.tracker.landings import Arrival, Blindness
from vision.tracker.outline import Outline
from vision.tracker.scene import Scene
from vision.tracker.tracker import Tracker


def states(tracker, pictures, fps=15):
    return [tracker.see(image, n / fps) for n, image in enumerate(pictures)]


@pytest.fixture
def film(reader):
    return Film(reader)


@pytest.mark.parametrize("fps", [10, 25, 60])
def test_a_throw_lands_once_with_its_time_and_its_side(reader, fps):
    film = Film(reader, fps)
    assert (faces(film.first), film.news()) == ([2, 5, 6], [])
    assert all(each.arrival is Arrival.TUMBLED and each.side.imag > 0.5 for each in film.first)
    assert max(each.rested for each in film.first) == pytest.approx(film.rested, abs=0.15)
    assert any(tray.rolling for tray in film.seen)
    assert not film.seen[-1].rolling


def test_dice_in_flight_never_get_the_slow_search_at_every_size(reader):
    spy = Mock(wraps=reader)
    film = Film(spy, fps=5)
    for pause in (0.1, 0.2, 0.3, 0.4):
        film.top.pick_up(film.dice)
        film.top.wait(pause)
        film.top.throw(film.dice, [1, 3, 4])
    film.run()
    assert [call.args[1] for call in spy.read.call_args_list].count(None) == 1


def test_a_slid_die_is_told_from_a_thrown_one_with_the_same_face(film):
    film.top.slide(film.dice[0])
    film.top.reach_from(-1)
    film.top.pick_up(film.dice[2:])
    film.top.throw(film.dice[2:], [2])
    slid, thrown = film.news()
    assert (slid.die.face, slid.arrival) == (6, Arrival.PLACED)
    assert (thrown.die.face, thrown.arrival, thrown.side.real < -0.5) == (2, Arrival.TUMBLED, True)
    assert faces(film.seen[-1].dice) == [2, 5, 6]


DISTURBANCES = [
    {"right": 50, "down": -20},
    {"light": 0.5},
    {"tremble": 0.7},
    {"bands": 0.15},
]


@pytest.mark.parametrize("change", DISTURBANCES, ids=str)
def test_a_disturbance_neither_invents_a_throw_nor_hides_one(film, change):
    film.top.change_room(0.2, **change)
    assert film.news() == []
    film.top.throw(film.top.pieces[3:], [1, 4])
    assert (faces(film.news()), film.seen[-1].blind) == ([1, 4], None)


def test_a_die_that_is_thrown_to_just_where_it_lay_is_a_new_landing(film):
    piece, rest = film.dice[2], film.dice[2].rest
    film.top.pick_up([piece])
    film.top.wait(1.5)
    film.top.throw([piece], [2])
    start, toss = piece.steps[-1]
    piece.then(start, replace(toss, rest=rest))
    assert [(each.die.face, each.arrival) for each in film.news()] == [(2, Arrival.TUMBLED)]


def test_the_knocked_die_is_the_nearest_of_those_that_may_be(film):
    film.top.throw(film.top.pieces[3:], [1, 4])
    film.top.knock(film.dice[0], 3)
    suspects = [each for each in film.news() if each.was is not None]
    assert min(suspects, key=lambda each: each.travelled).die.face == 3
    assert faces(film.seen[-1].dice) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"light": 0.03}, Blindness.DARK),
        ({"blur": 8}, Blindness.BLURRED),
        ({"tremble": 14}, Blindness.SHAKING),
        ({"bands": 0.9}, Blindness.FLICKER),
    ],
    ids=str,
)
def test_it_says_why_it_is_blind_and_then_sees_again(film, change, why):
    room = film.top.room
    film.top.change_room(0.1, **change)
    assert film.run(2.2).blind is None
    tray = film.run(0.7)
    assert (tray.blind, tray.hand, tray.rolling) == (why, False, False)
    film.top.change_room(0.1, **room._asdict())
    tray = film.run(1.5)
    assert (tray.blind, faces(tray.dice)) == (None, [2, 5, 6])
    film.top.throw(film.top.pieces[3:], [1, 4])
    assert faces(film.run().dice) == [1, 2, 4, 5, 6]


def test_a_bump_and_a_resting_hand_move_nothing(film):
    film.top.bump()
    film.top.point(film.dice[0], 0.8)
    assert film.news() == []
    assert any(tray.hand and any(each.hidden for each in tray.dice) for tray in film.seen)
    assert faces(film.seen[-1].dice) == [2, 5, 6]


def test_a_wagging_finger_does_not_hide_a_throw(film):
    film.top.wag_a_finger(-1j, 3)
    film.top.throw(film.top.pieces[3:], [1, 4])
    assert faces(film.news()) == [1, 4]


def test_a_parked_cup_becomes_part_of_the_tray(film):
    film.top.pick_up(film.dice)
    film.top.slam(film.dice, [1, 3, 4], park=True)
    assert [(each.arrival) for each in film.news()] == [Arrival.PLACED] * 3
    tray = film.run(2.5)
    assert (faces(tray.dice), tray.hand, tray.rolling) == ([1, 3, 4], False, False)


def test_dice_in_the_first_picture_were_only_found(reader):
    tray = states(Tracker(reader.read), [tray_picture([1, 2])] * 6)[-1]
    assert [each.arrival for each in tray.dice] == [Arrival.FOUND] * 2


def test_a_still_tray_is_not_read_again_under_a_moving_shadow(reader):
    picture, readings = tray_picture([1, 2, 3]), []

    def shaded(step):
        shadow = np.ones(picture.shape[:2], np.float32)
        shadow[:, : step * 8] = 0.7
        light = cv2.blur(shadow, (75, 75)) * (1 - step / 200)
        return (picture * light[..., None]).astype(np.uint8)

    tracker = Tracker(lambda *given: readings.append(given) or reader.read(*given))
    seen = states(tracker, map(shaded, range(40)))
    assert {tuple(each.id for each in tray.dice) for tray in seen[3:]} == {(0, 1, 2)}
    assert len(readings) < 5


def test_most_frames_of_a_still_tray_are_not_looked_into(film, monkeypatch):
    looks, see = [], Scene.see
    film.run(1)
    monkeypatch.setattr(Scene, "see", lambda *given: looks.append(given) or see(*given))
    film.run(3)
    assert 1 <= len(looks) <= 2


def test_a_face_that_has_been_taught_is_read_again_and_is_no_new_landing(reader):
    picture, counts_as = tray_picture([3]), []

    def read(*given):
        (die,) = reader.read(*given).dice
        face, problem = (counts_as[-1], None) if counts_as else (1, Problem.UNKNOWN_FACE)
        return Reading((replace(die, face=face, problem=problem, emblem=Emblem(b"", b"")),))

    tracker, clock = Tracker(read), count(0, 0.1)
    for face in (1, 6, 2):
        (landing,) = [tracker.see(picture, next(clock)) for _ in range(8)][-1].dice
        assert (landing.id, landing.die.face, bool(landing.die.problem)) == (0, face, face == 1)
        counts_as.append({1: 6}.get(face, 2))
        tracker.read_emblems_again()


def test_dice_outside_the_marked_tray_are_ignored(reader):
    picture = tray_picture([1, 2, 3, 4, 5])
    dice = sorted(reader.read(picture).dice, key=lambda die: die.x)
    tray = Outline.parse(str(Outline().around(dice[1:4], 640, 480)))
    assert faces(states(Tracker(reader.read, tray), [picture] * 8)[-1].dice) == [2, 3, 4]


@pytest.mark.parametrize("room", [0.15, 0.4, 2.5])
def test_the_light_meter_brings_the_dice_back_into_range(reader, room):
    picture, meter, exposure = tray_picture([1, 2, 3]), LightMeter(), 1
    dice = reader.read(picture).dice
    for _ in range(8):
        exposure *= meter.factor(cv2.convertScaleAbs(picture, alpha=room * exposure), dice)
    assert 0.45 < room * exposure < 1.25
    assert meter.factor(cv2.convertScaleAbs(tray_picture([]), alpha=room * exposure / 2), []) > 1
