import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest

from tests.helpers import tray_picture
from vision import PictureError, read_dice
from vision.simulator.cube import Pose, lying_flat, turn
from vision.simulator.paint import floats
from vision.simulator.pubs import Pub, is_readable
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
    assert len(readable) >= 25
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


@pytest.fixture
def photo():
    return PIL.Image.fromarray(tray_picture(FACES)[..., ::-1])


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("a.webp", "RGB"), ("a.png", "L"), ("a.png", "RGBA")],
)
def test_photos_as_people_save_them(photo, tmp_path, name, mode):
    photo.convert(mode).save(tmp_path / name)
    assert read_dice(tmp_path / name).faces == FACES


def test_sixteen_bit_grey(photo, tmp_path):
    PIL.Image.fromarray(np.asarray(photo.convert("L"), np.uint16) * 257).save(tmp_path / "a.png")
    assert read_dice(tmp_path / "a.png").faces == FACES


def test_places_are_in_the_upright_picture(photo, tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    photo.rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    dice = sorted(read_dice(tmp_path / "a.jpg").dice, key=lambda die: die.x)
    assert tuple(die.face for die in dice) == FACES


@pytest.mark.parametrize("side", [10_001, 50_000])
def test_a_huge_picture_is_refused_from_its_header(photo, tmp_path, side):
    path = tmp_path / "huge.png"
    photo.save(path)
    png = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    with pytest.raises(PictureError, match="100 megapixels"):
        read_dice(path)


def test_a_cut_photo_is_refused(photo, tmp_path):
    photo.save(tmp_path / "a.jpg")
    (tmp_path / "a.jpg").write_bytes((tmp_path / "a.jpg").read_bytes()[:4000])
    with pytest.raises(PictureError, match="damaged or cut short"):
        read_dice(tmp_path / "a.jpg")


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
