import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from tests.helpers import tray_picture
from tests.unseen_emblems import logo
from vision import PictureError, read_dice
from vision.dice import Lie
from vision.reader import Reader
from vision.simulator.cube import Pose, View, lying_flat, turn
from vision.simulator.emblems import small_print
from vision.simulator.optics import lamp_at
from vision.simulator.paint import floats
from vision.simulator.pubs import Pub, is_readable
from vision.simulator.shading import Lighting
from vision.simulator.stills import draw_dice
from vision.simulator.styles import DieStyle
from vision.simulator.tabletop import Scene
from vision.simulator.tray import Tray

FACES = (1, 2, 4, 5, 6)


@pytest.mark.parametrize("scale", [0.6, 1, 5])
def test_dice_of_any_size_are_read_and_placed(scale):
    reading = read_dice(cv2.resize(tray_picture([3, 6, 1, 5, 2]), None, fx=scale, fy=scale))
    dice = sorted(reading.dice, key=lambda die: die.x)
    assert reading.sure
    assert [die.face for die in dice] == [3, 6, 1, 5, 2]
    assert [die.x / scale for die in dice] == pytest.approx([130, 225, 320, 415, 510], abs=15)
    assert [die.size / scale for die in dice] == pytest.approx([Tray.die_size] * 5, rel=0.15)


def test_unseen_pubs(reader):
    stills = [Pub(np.random.default_rng([1, 2, seed])).throw() for seed in range(40)]
    # Which throws are readable differs a little between versions of OpenCV.
    readable = [still for still in stills if is_readable(still)]
    sure = [(r, still) for still in readable if (r := reader.read(still.image)).sure]
    assert len(readable) >= 20
    assert len(sure) >= 0.8 * len(readable)
    for reading, still in sure:
        assert reading.faces == tuple(sorted(die.face for die in still.dice))


def test_an_empty_tray_has_no_dice():
    reading = read_dice(tray_picture([]))
    assert (reading.dice, reading.sure) == ((), True)


def lone_die(rotation, x=320):
    return Tray(np.random.default_rng(0)).picture(Scene((Pose(x, 240, Tray.die_size, rotation),)))


@pytest.mark.parametrize(
    ("picture", "problem"),
    [
        (lambda: lone_die(turn(floats(1, 0, 0), 0.75) @ lying_flat(5, 0)), "cocked"),
        (lambda: lone_die(lying_flat(5, 0))[:, :329], "out-of-frame"),
        (lambda: tray_picture(FACES) // 20, "dark"),
        (lambda: cv2.GaussianBlur(tray_picture(FACES), (0, 0), 6), "blurred"),
        (lambda: cv2.GaussianBlur(tray_picture(FACES), (0, 0), 14), "blurred"),
    ],
)
def test_what_cannot_be_read_is_not_sure(picture, problem):
    reading = read_dice(picture())
    assert (reading.sure, reading.problem) == (False, problem)
    assert reading.why


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000, 3), (3000, 2, 3)])
def test_odd_shapes_hold_no_dice(shape):
    assert read_dice(np.full(shape, 128, np.uint8)).dice == ()


@pytest.mark.parametrize("pixels", [None, np.zeros((9, 9, 3)), np.zeros((9, 9, 2), np.uint8)])
def test_arrays_of_the_wrong_kind_are_refused(pixels):
    with pytest.raises(PictureError, match="uint8 pixels"):
        read_dice(pixels)


def test_only_the_given_regions_are_searched(reader):
    regions = [(100, 0, 160, 480), (390, -50, 700, 480), (900, 900, 950, 950)]
    reading = reader.read(tray_picture([3, 6, 1, 5, 2]), Tray.die_size, regions)
    assert reading.faces == (2, 3, 5)
    assert all(np.argmax(die.chances) + 1 == die.face for die in reading.dice)


def test_small_dice_in_a_large_photo():
    small = cv2.resize(tray_picture(FACES), None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    floor = small[40, 192].tolist()
    photo = cv2.copyMakeBorder(small, 900, 1800, 1900, 1700, cv2.BORDER_CONSTANT, value=floor)
    assert read_dice(photo).faces == FACES


def drawn(style, poses, nadir=(320, 240)):
    scene = np.full((480, 640, 3), (0.2, 0.45, 0.15), np.float32)
    view = View(np.eye(2, dtype=np.float32), floats(*nadir), 900)
    light = Lighting(0.6, (lamp_at(1, 0.5, 0.5, 0.1),))
    draw_dice(scene, [(pose, Lie.FLAT, style) for pose in poses], view, light)
    return (np.clip(cv2.GaussianBlur(scene, (0, 0), 0.6), 0, 1) * 255).astype(np.uint8)


def in_a_row(faces, y=240):
    return [Pose(70 + 100 * n, y, 46, lying_flat(face, n)) for n, face in enumerate(faces)]


@pytest.mark.parametrize(
    "kind",
    [
        {"side_by_side": {2: 0.34}, "one_radius": 0.42},
        {"pip_groove": (0.4, 0.7), "pip_radius": 0.25},
        {"small_print": {6: small_print(np.random.default_rng(0), 6)}, "six_spacing": (0.6, 0.6)},
    ],
    ids=["side-by-side 2", "ringed pips", "serial number"],
)
def test_kinds_of_dice(kind):
    reading = read_dice(drawn(DieStyle(**kind), in_a_row(range(1, 7))))
    assert (reading.faces, reading.problem) == ((1, 2, 3, 4, 5, 6), None)


def test_a_logo_is_reported_and_not_left_out():
    style = DieStyle(emblems={1: logo(np.random.default_rng(0), "anchor")})
    reading = read_dice(drawn(style, in_a_row([3, 1, 5])))
    dice = sorted(reading.dice, key=lambda die: die.x)
    assert [die.problem for die in dice] == [None, "unknown-face", None]
    assert (reading.problem, dice[1].confidence < 0.3) == ("unknown-face", True)
    assert cv2.imdecode(np.frombuffer(dice[1].emblem.png, np.uint8), 1).shape == (96, 96, 3)


def test_half_of_a_four_is_not_taken_for_a_side_by_side_two():
    picture = drawn(DieStyle(), [Pose(320, 240, 46, lying_flat(4, 0))])
    problems = {read_dice(picture[:edge]).problem for edge in range(238, 250, 2)}
    assert problems == {"out-of-frame"}


@pytest.mark.parametrize("face", [2, 3, 5, 6])
def test_a_die_half_under_a_finger_is_not_left_out(face):
    picture = drawn(DieStyle(), [Pose(320, 240, 46, lying_flat(face, 0.5))])
    finger = cv2.line(np.zeros((480, 640)), (344, 236), (520, 150), 1, 52)
    share = cv2.GaussianBlur(finger, (0, 0), 3)[..., None]
    covered = (picture * (1 - share) + np.array([90, 120, 180]) * share).astype(np.uint8)
    assert read_dice(covered).problem == "covered"


def test_a_stack_is_named():
    stack = [Pose(320, 240, 46, lying_flat(2, 0)), Pose(330, 246, 49, lying_flat(5, 0.7), lift=2)]
    assert read_dice(drawn(DieStyle(), stack)).problem == "stacked"


def test_a_table_knows_a_tipped_die_from_the_dice_seen_before():
    """By itself, this die looks like a flat one seen a little from the side."""
    tipped = Pose(320, 240, 46, turn(floats(1, 0, 0), 0.3) @ lying_flat(5, 0))
    picture, table = drawn(DieStyle(), [tipped]), Reader(at_table=True)
    assert table.read(picture, 46).problem is None
    for y in (100, 380):
        assert table.read(drawn(DieStyle(), in_a_row(FACES, y)), 46).sure
    assert table.read(picture, 46).problem == "cocked"


def test_a_table_gets_used_to_a_camera_that_was_moved():
    table = Reader(at_table=True)
    for y in (60, 160, 260, 360):
        table.read(drawn(DieStyle(), in_a_row(FACES, y)), 46)
    moved = [drawn(DieStyle(), in_a_row(FACES, y), (320, 600)) for y in (110, 210, 310, 410, 130)]
    assert [table.read(picture, 46).sure for picture in moved][-2:] == [True, True]


def test_the_runtime_keeps_no_record_of_its_use(tmp_path):
    """Left to itself, ONNX Runtime stores an identifier there, to send with its reports."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    code = "from vision.reader import Reader; Reader()"
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=clean | home, check=True)
    assert not list(tmp_path.iterdir())
