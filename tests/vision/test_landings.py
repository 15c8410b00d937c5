"""What the tracker says of dice at walls, in cups, under fingers and struck by other dice."""

import math

import cv2
import numpy as np
import pytest

from tests.vision.films import Film, faces, pose
from vision.simulator.motion import Spin
from vision.simulator.tray import Tray
from vision.tracker.landings import Arrival

PLACES = (200, 200), (320, 160), (330, 300)
LEFT, TOP, RIGHT, BOTTOM = Tray.floor


def shaded_wall(picture, time):
    """The top wall casts a hard shadow, nearly two dice deep."""
    picture[: TOP + 80] = picture[: TOP + 80] * 0.6
    return picture


def test_only_a_die_on_the_rim_is_outside(reader):
    film = Film(reader, places=PLACES, retouch=shaded_wall)
    rolled, placed = film.top.pieces[3:]
    film.roll([rolled], [pose(1, RIGHT - 50, TOP + 25)])
    film.run()
    placed.then(film.top.until, pose(4, 240, TOP + 16, spin=0))
    film.run()
    film.dice[0].then(film.top.until, pose(3, 400, 462, spin=0))
    assert [(each.die.face, each.outside) for each in film.news()] == [
        (1, False),
        (4, False),
        (3, True),
    ]


def test_a_die_that_is_knocked_along_lands_again_as_does_the_one_that_takes_its_place(reader):
    film = Film(reader, places=PLACES)
    (five,) = (each for each in film.first if each.die.face == 5)
    film.roll(film.top.pieces[3:4], [pose(1, 318, 170)])
    film.push(film.dice[1], 70, -20)
    struck, thrown = sorted(film.news(), key=lambda each: -each.die.face)
    assert (struck.die.face, struck.was, thrown.die.face, thrown.was) == (5, five.id, 1, five.id)
    assert struck.travelled == pytest.approx(1.6, abs=0.3)
    assert faces(film.seen[-1].dice) == [1, 2, 5, 6]


def arm(start, end, skin=(120, 150, 210), sleeve=None, reach=260):
    """A retouch: between those times an arm comes in from the left, and goes out again."""

    def retouch(picture, time):
        if start < time < end:
            tip = round(reach * math.sin(math.pi * (time - start) / (end - start)) ** 0.5)
            cv2.line(picture, (tip - 60, 200), (-99, 200), skin, 130)
            if sleeve:
                cv2.line(picture, (tip - 330, 200), (-400, 200), sleeve, 150)
        return picture

    return retouch


def test_a_die_that_is_knocked_from_under_the_throwing_hand_is_known_for_it(reader):
    film = Film(reader, places=PLACES)
    (six,) = (each for each in film.first if each.die.face == 6)
    film.retouch = arm(film.top.until, film.top.until + 0.5)
    film.top.wait(0.2)
    film.roll(film.top.pieces[3:4], [pose(1, 215, 275)], seconds=0.5)
    film.push(film.dice[0], -10, -80, seconds=0.45)
    assert [each.was for each in film.news() if each.die.face == 6] == [six.id]


def on_a_disc(colour, light):
    """A retouch: the felt in a circle takes this colour, and dice there get this much light."""

    def retouch(picture, time):
        disc = cv2.circle(np.zeros(picture.shape[:2], np.uint8), (480, 300), 95, 1, -1) > 0
        is_felt = picture[..., 1] > 1.3 * picture[..., 2]
        picture[disc] = picture[disc] * light
        if colour:
            picture[disc & is_felt] = colour
        return picture

    return retouch


@pytest.mark.parametrize(
    ("colour", "light", "landed"),
    [((15, 22, 40), 0.6, []), ((20, 20, 20), 1, [4]), ((60, 60, 190), 1, [4]), (None, 0.6, [4])],
    ids=["cup", "black mat", "red mat", "shadow"],
)
def test_a_die_in_a_cup_is_no_landing_but_one_on_a_mat_is(reader, colour, light, landed):
    film = Film(reader, places=PLACES)
    film.retouch = on_a_disc(colour, light)
    film.run(2.6)
    film.top.pieces[3].then(film.top.until, pose(4, 480, 300))
    film.run()
    assert (faces(film.news()), film.seen[-1].rolling) == (landed, False)


def test_a_cup_that_gives_the_same_faces_near_the_same_places_gives_new_landings(reader):
    film = Film(reader, places=[(140, 175), (200, 215), (330, 300)])
    film.retouch = arm(film.top.until, film.top.until + 1, reach=300)
    for piece, rest in zip(film.dice, [pose(6, 153, 170, 1), pose(5, 204, 229, 1)], strict=False):
        piece.then(film.top.until + 0.5, rest)
    film.run(1)
    assert faces(film.news()) == [5, 6]


def test_a_die_that_fingers_turn_and_leave_spinning_was_only_placed(reader):
    film = Film(reader, places=PLACES)
    start = film.top.until
    film.retouch = arm(start, start + 0.8)
    film.dice[0].then(start + 0.4, Spin(pose(3, 205, 200), start + 1.3))
    film.run(1.3)
    (turned,) = film.news()
    assert (turned.die.face, turned.arrival, turned.rolled) == (3, Arrival.PLACED, 0)


def test_a_four_that_is_turned_into_a_five_on_the_very_same_spot_lands_again(reader):
    film = Film(reader, places=PLACES)
    film.dice[0].then(film.top.until, pose(4, 200, 200))
    film.first = film.run(1).dice
    film.retouch = arm(film.top.until, film.top.until + 0.8)
    film.dice[0].then(film.top.until + 0.4, pose(5, 200, 200))
    film.run(1)
    assert faces(film.news()) == [5]


def test_a_finger_that_lingers_over_half_of_a_six_does_not_make_it_a_three(reader):
    film = Film(reader, places=PLACES)
    film.dice[0].then(film.top.until, pose(6, 200, 380, spin=0))
    film.first = film.run().dice
    skin = 120, 150, 210
    film.retouch = lambda picture, time: cv2.rectangle(picture, (0, 330), (199, 430), skin, -1)
    film.run(3.5)
    film.retouch = lambda picture, time: picture
    assert (film.news(), faces(film.seen[-1].dice)) == ([], [2, 5, 6])


def throw_by(film, face, light=(1, 1, 1), **colours):
    """The landing of one die that is thrown by such an arm, in such light."""
    piece, start = film.top.pieces[3], film.top.until + 0.3
    piece.then(film.top.until, None)
    reaching = arm(start, start + 0.7, reach=400, **colours)
    film.retouch = lambda picture, time: cv2.multiply(reaching(picture, time), (*light, 1))
    film.top.wait(0.8)
    film.roll([piece], [pose(face, 520, 330)])
    return film.run().dice[-1]


def test_an_arm_looks_the_same_in_any_light_and_unlike_another(reader):
    film = Film(reader, places=PLACES)
    first = throw_by(film, 1, sleeve=(160, 60, 30))
    again = throw_by(film, 3, (0.55, 0.65, 0.8), sleeve=(160, 60, 30))
    other = throw_by(film, 4, skin=(45, 60, 100), sleeve=(40, 40, 170))
    assert math.dist(first.look, again.look) < 1 < 2 < math.dist(first.look, other.look)
    assert math.dist(first.sleeve, again.sleeve) < 1 < 2 < math.dist(first.sleeve, other.sleeve)
    assert {(each.look, each.sleeve) for each in film.first} == {((), ())}
