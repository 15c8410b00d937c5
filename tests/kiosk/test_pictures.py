"""The table keeps pictures of its tray's floor, for a fortnight, and never of the room."""

import json
import os
import time

import cv2
import numpy as np
import pytest

from hardware.camera import Frame
from kiosk.demo.camera import SimulatedCamera
from kiosk.rules.events import line_up
from kiosk.sensing.film import Film
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import Aim, HoldFilm
from kiosk.store.misreads import (
    FOLDER,
    MOST_PICTURES,
    delete_old_pictures,
    keep_clip,
    keep_picture,
    kept_clips,
    kept_pictures,
)
from tests.driven_table import make_table
from tests.helpers import Clock, ScriptedSensor
from vision.dice import Die
from vision.simulator.tabletop import Hand, Scene
from vision.simulator.tray import Tray
from vision.tracker.blanking import blanked
from vision.tracker.outline import Outline
from vision.tracker.tracker import Tracker

DAY = 24 * 3600
WHOLE_VIEW = "0,0 1000,0 1000,1000 0,1000"
MAGENTA = (255, 0, 255)
"""Of the room, and of nothing in the tray."""


def pictures_of_throws(outline, throws):
    """Each throw's last picture and its faces, from a camera that also sees the room."""
    clock, pictures = Clock(), {}
    camera = SimulatedCamera(clock, seed=3)
    eye = Eye(camera, keeps_pictures=True)
    eye.obey(Aim(outline))
    for frame in range(throws * 40):
        clock.now = frame / 10
        if frame % 40 == 0:
            camera.throw(5, leaving=())
        tray = camera.read().image
        view = cv2.copyMakeBorder(tray, 10, 10, 80, 80, cv2.BORDER_CONSTANT, value=MAGENTA)
        if (sight := eye.look(Frame(view, clock.now))) and sight.picture:
            assert not shows_room(sight.picture)
            pictures[frame // 40] = sight.picture
    return list(zip(pictures.values(), camera.truth, strict=True))


def shows_room(jpeg):
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return cv2.inRange(image, (180, 0, 180), (255, 90, 255)).any()


@pytest.mark.parametrize(("tray", "throws"), [("", 2), ("125,60 875,60 875,940 125,940", 1)])
def test_a_picture_holds_no_room_and_can_be_read_again(shipcrew, tmp_path, tray, throws):
    for jpeg, truth in pictures_of_throws(Outline.parse(tray), throws):
        keep_picture(tmp_path, jpeg, (), truth)
        status, (line,), _ = shipcrew("read", "--json", kept_pictures(tmp_path)[-1])
        assert (status, sorted(die["face"] for die in json.loads(line)["dice"])) == (0, [*truth])


def test_an_arm_over_the_floor_is_blanked(reader):
    tray, tracker = Tray(np.random.default_rng(0)), Tracker(reader.read, Outline.parse(WHOLE_VIEW))
    for frame in range(8):
        hands = [Hand(320, 480 - 40 * frame, 1j)] * (frame > 3)
        tracker.see(view := tray.picture(Scene(hands=tuple(hands))), frame / 10)
    green, red = np.s_[300:420, 290:350, 1], np.s_[300:420, 290:350, 2]
    kept = tracker.floor_only(view)
    assert (view[red] > view[green]).all()
    assert (kept[red] < kept[green]).all()


def test_something_too_large_to_be_a_die_is_not_kept():
    room, no_floor = np.full((300, 400, 3), MAGENTA, np.uint8), np.zeros((300, 400), np.uint8)
    assert not blanked(room, no_floor, [Die(2, 200, 150, 90, 0.5)]).any()


def keep_aged(data, *ages):
    """Pictures that hold their own ages, in days."""
    for age in ages:
        keep_picture(data, str(age).encode(), (1,), (2,))
    for path, age in zip(kept_pictures(data), ages, strict=True):
        os.utime(path, (time.time() - age * DAY,) * 2)


def test_pictures_last_14_days_and_those_from_the_future_go_too(tmp_path):
    keep_aged(tmp_path, 400, 14.1, 13.9, 1, -0.01, -2, -4000)
    assert [path.read_text() for path in kept_pictures(tmp_path)] == ["13.9", "1", "-0.01"]
    delete_old_pictures(tmp_path)
    assert sorted((tmp_path / FOLDER).iterdir()) == kept_pictures(tmp_path)
    assert len(kept_pictures(tmp_path)) == 3


def test_pictures_are_capped_and_named_for_what_was_read(tmp_path):
    for _ in range(MOST_PICTURES + 3):
        keep_picture(tmp_path, b"tray", (6, 1), (2, 6))
    names = sorted(path.name for path in (tmp_path / FOLDER).iterdir())
    assert (len(names), names[0]) == (MOST_PICTURES, "000004-read-16-was-26.jpg")


def test_pictures_of_the_room_are_deleted_wherever_a_restore_has_put_them(tmp_path):
    for folder in (tmp_path, tmp_path / "before-restore-2"):
        keep_aged(folder, 15, 1)
        (folder / "misreads").mkdir()
        (folder / "misreads/000001-read-1-was-2.jpg").touch()
        (folder / "logo.jpg").touch()
    delete_old_pictures(tmp_path)
    left = sorted(path.name for path in tmp_path.rglob("*.jpg"))
    assert left == ["000002-read-1-was-2.jpg"] * 2 + ["logo.jpg"] * 2
    assert not list(tmp_path.rglob("misreads"))


def test_a_file_in_the_folder_s_place_gives_way_and_a_link_is_not_followed(tmp_path):
    (data := tmp_path / "data").mkdir()
    (tmp_path / "holiday.jpg").touch()
    (data / FOLDER).touch()
    (data / "misreads").symlink_to(tmp_path)
    delete_old_pictures(data)
    assert (list(data.iterdir()), (tmp_path / "holiday.jpg").exists()) == ([], True)


def test_a_clip_holds_no_room_and_can_be_watched(shipcrew, tmp_path):
    clock = Clock()
    camera = SimulatedCamera(clock, seed=3)
    eye, clips = Eye(camera), []
    eye.obey(Aim(Outline.parse("125,30 875,60 875,940 125,940")))
    for frame in range(100):
        clock.now = frame / 15
        eye.obey(HoldFilm(True, clips_wanted=frame > 95))
        if frame == 20:
            camera.throw(5, leaving=())
        camera._next_frame = 0
        tray = camera.read().image
        view = cv2.copyMakeBorder(tray, 10, 10, 80, 80, cv2.BORDER_CONSTANT, value=MAGENTA)
        if (sight := eye.look(Frame(view, clock.now))) and sight.clip:
            clips.append(sight.clip)
    (clip,) = clips
    keep_clip(tmp_path, clip.write)
    (path,) = kept_clips(tmp_path)
    assert not shows_room(cv2.imencode(".jpg", cv2.VideoCapture(str(path)).read()[1])[1])
    events = [json.loads(line) for line in shipcrew("watch", "--json", path)[1]]
    assert [each["thrown"] for each in events if "thrown" in each] == [[*camera.truth[0]]]


def test_only_the_last_minute_is_held_and_no_clip_is_made_until_the_floor_is_known():
    film, floor = Film(), np.zeros((30, 40), np.uint8)
    for second in range(200):
        film.add(np.zeros((30, 40, 3), np.uint8), second, is_still=True)
    assert film.clip(floor) is None
    assert [time for time, _ in film.clip(floor + 1).frames] == list(range(139, 200))


@pytest.mark.parametrize("is_on", [True, False])
def test_that_was_wrong_is_offered_only_if_the_landlord_has_turned_it_on(make_rig, is_on):
    table = make_table(sensor=ScriptedSensor(), **({"clips": True} if is_on else {}))
    rig = make_rig(table)
    table.start(line_up(2), rig.clock.now)
    rig.wait(1)
    rig.press("fix")
    assert ("That was wrong" in [item.label for item in rig.top.items]) == is_on
    if is_on:
        rig.choose("That was wrong")
    films = [each for each in table.sensor.commands if isinstance(each, HoldFilm)]
    assert films == [HoldFilm(True), HoldFilm(True, 1)] * is_on
