"""The tracker follows the dice through a fault of the picture, or else names the fault."""

import math
from itertools import count

import cv2
import numpy as np
import pytest

from tests.vision.films import Film, faces
from vision.tracker.landings import Blindness


def hard_bands(rows):
    frames = count()

    def retouch(picture, time):
        is_dim = (np.arange(len(picture)) / rows + 0.37 * next(frames)) % 1 < 0.5
        picture[is_dim] = picture[is_dim] * 0.8
        return picture

    return retouch


def jumps(right, down):
    frames = count()
    return lambda picture, time: np.roll(
        picture, np.array([down, right]) * (next(frames) % 2), (0, 1)
    )


@pytest.mark.parametrize("softness", [2.5, 4, 10])
def test_dice_that_lie_still_through_a_blur_keep_their_ids_and_faces(reader, softness):
    film = Film(reader)
    film.retouch = lambda picture, time: cv2.GaussianBlur(picture, (0, 0), softness)
    film.run(1.5)
    film.retouch = lambda picture, time: picture
    assert film.news() == []
    after = film.seen[film.seen.index(next(t for t in film.seen if t.dice == film.first)) :]
    assert {tuple((each.id, each.die.face) for each in tray.dice) for tray in after} == {
        tuple((each.id, each.die.face) for each in film.first)
    }


@pytest.mark.parametrize("from_the_start", [True, False])
@pytest.mark.parametrize(
    ("fault", "sizes"),
    [(hard_bands, [24]), (hard_bands, [150]), (jumps, [1, 0]), (jumps, [2, 0]), (jumps, [2, 2])],
)
def test_throws_are_followed_through_hard_bands_and_jumps(reader, fault, sizes, from_the_start):
    film = Film(reader, retouch=fault(*sizes)) if from_the_start else Film(reader)
    film.retouch = film.retouch if from_the_start else fault(*sizes)
    film.top.throw(film.top.pieces[3:], [1, 4])
    assert (faces(film.first), faces(film.news())) == ([2, 5, 6], [1, 4])
    assert not any(tray.blind for tray in film.seen)


def test_a_wobble_that_steadying_cannot_undo_is_named(reader):
    film, frames = Film(reader), count()

    def wobbling(picture, time):
        sway = 5 * (-1) ** next(frames)
        strips = np.split(picture, 8)
        return np.vstack([np.roll(each, sway * (-1) ** n, 1) for n, each in enumerate(strips)])

    film.retouch = wobbling
    assert film.run(2.9).blind is Blindness.SHAKING


def test_a_tray_that_is_slowly_turned_keeps_its_dice(reader):
    film = Film(reader, places=[(200, 200), (320, 160), (330, 300)])
    film.top.change_room(2, turn=-25)
    assert film.news() == []
    tray = film.seen[-1]
    assert (tray.dice, math.degrees(tray.turn)) == (film.first, pytest.approx(25, abs=1))
    picture = []
    film.retouch = lambda frame, time: picture.append(frame) or frame
    film.run(0.1)
    read = {die.face: (die.x, die.y) for die in reader.read(picture[0]).dice}
    assert max(math.dist((die.x, die.y), read[die.face]) for die in tray.in_picture) < 4
