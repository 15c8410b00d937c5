import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.helpers import tray_picture
from tests.unseen_emblems import logo
from vision.dice import Lie
from vision.reader import Reader
from vision.simulator.cube import Pose, View, lying_flat, turn
from vision.simulator.low_pubs import LowPub
from vision.simulator.optics import lamp_at
from vision.simulator.paint import floats
from vision.simulator.pubs import is_readable
from vision.simulator.shading import Lighting
from vision.simulator.stills import draw_dice
from vision.simulator.styles import DieStyle
from vision.view_check import Aspect, Grade, check_view, small_grey

FACES, SIZE = (3, 6, 1, 5, 2), 46
IVORY = DieStyle()


def in_a_row(faces=FACES, y=150, spin=1.0):
    return [Pose(70 + 100 * n, y, SIZE, lying_flat(face, n * spin)) for n, face in enumerate(faces)]


def from_low(degrees, poses, style=IVORY):
    scene = np.full((240, 560, 3), (0.2, 0.45, 0.15), np.float32)
    view, light = View.from_low(math.radians(degrees)), Lighting(0.6, (lamp_at(1, 0.5, 0.5, 0.1),))
    draw_dice(scene, [(pose, Lie.FLAT, style) for pose in poses], view, light)
    return (np.clip(cv2.GaussianBlur(scene, (0, 0), 0.6), 0, 1) * 255).astype(np.uint8)


def from_the_left(reading):
    return sorted(reading.dice, key=lambda die: die.x)


@pytest.mark.parametrize("spin", [0, 1], ids=["square to the camera", "at any angle"])
@pytest.mark.parametrize("degrees", [20, 30, 40])
def test_the_tops_are_read_and_placed(reader, degrees, spin):
    reading = reader.read(from_low(degrees, in_a_row(spin=spin)))
    dice, top_y = from_the_left(reading), 150 - SIZE * math.cos(math.radians(degrees))
    assert ([die.face for die in dice], reading.problem) == (list(FACES), None)
    assert [die.y for die in dice] == pytest.approx([top_y] * 5, abs=5)
    assert [die.elevation for die in dice] == pytest.approx([degrees] * 5, abs=6)


def test_a_camera_that_sees_no_tops_is_to_be_raised(reader):
    reading = reader.read(from_low(7, in_a_row(spin=0)))
    assert reading.problem == "low-angle"
    assert "raise the camera" in reading.why


@pytest.mark.parametrize("face", range(1, 7))
def test_the_front_of_a_lone_die_is_not_taken_for_its_top(reader, face):
    assert reader.read(from_low(12, in_a_row([face]))).problem == "low-angle"


def test_a_die_behind_another_is_read(reader):
    behind = Pose(180, 128, SIZE, lying_flat(4, 0.2))
    assert reader.read(from_low(25, [*in_a_row(), behind])).faces == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("axis", [(0, 1, 0), (-1, 0, 0)], ids=["sideways", "forwards"])
def test_a_cocked_die_is_named(reader, axis):
    poses = in_a_row()
    poses[2] = replace(poses[2], rotation=turn(floats(*axis), 0.55) @ lying_flat(4, 0))
    problems = [die.problem for die in from_the_left(reader.read(from_low(30, poses)))]
    assert problems == [None, None, "cocked", None, None]


def test_a_logo_on_top_can_be_taught():
    style, table = DieStyle(emblems={1: logo(np.random.default_rng(0), "anchor")}), Reader()
    die = from_the_left(table.read(from_low(35, in_a_row(), style)))[2]
    assert die.problem == "unknown-face"
    table.learned = table.learned.taught(die.emblem, 1)
    reading = table.read(from_low(35, in_a_row(spin=0.6), style))
    assert (reading.faces, reading.sure) == (tuple(sorted(FACES)), True)


def test_a_table_follows_a_camera_that_is_lowered_and_raised():
    table, overhead = Reader(at_table=True), [tray_picture(FACES, seed) for seed in range(2)]
    assert table.read(overhead[0], SIZE).sure
    lowered = [table.read(from_low(25, in_a_row(y=y)), SIZE) for y in (110, 160, 210)]
    assert all(each.faces == tuple(sorted(FACES)) for each in lowered if each.sure)
    assert lowered[-1].sure
    about_one_top = [(150, 155, 190, 182)]
    assert table.read(from_low(25, in_a_row(y=210)), SIZE, about_one_top).faces == (6,)
    raised = table.read(overhead[1], SIZE)
    assert raised.faces == tuple(sorted(FACES))
    assert {die.elevation for die in raised.dice} == {None}


def test_unseen_pubs(reader):
    pubs = [LowPub(np.random.default_rng([1, 5, seed]), 30) for seed in range(10)]
    readable = [(pub, still) for pub in pubs if is_readable(still := pub.throw())]
    readings = [(reader.read(still.image, pub.die_size), still) for pub, still in readable]
    sure = [(reading, still) for reading, still in readings if reading.sure]
    assert len(sure) >= max(len(readable) / 2, 2)
    for reading, still in sure:
        assert reading.faces == tuple(sorted(die.face for die in still.dice))


@pytest.mark.parametrize(("degrees", "grade"), [(35, Grade.FAIR), (15, Grade.POOR)])
def test_the_table_check_gives_the_tilt(reader, degrees, grade):
    picture = from_low(degrees, in_a_row())
    tilt = check_view(picture, reader.read(picture).dice, [small_grey(picture)] * 2)[Aspect.TILT]
    assert tilt == (pytest.approx(90 - degrees, abs=5), grade)
