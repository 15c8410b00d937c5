import struct
import zlib

import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest

from tests.helpers import let_pillow_write_heic, tray_picture
from vision import PictureError, photos, read_dice

FACES = (1, 2, 4, 5, 6)
let_pillow_write_heic()


def turned(orientation):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    return exif.tobytes()


@pytest.fixture
def photo():
    return PIL.Image.fromarray(tray_picture(FACES)[..., ::-1])


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *((f"a.{kind}", "RGB") for kind in ("jpg", "webp", "heic", "avif")),
        ("a.jpg", "CMYK"),
        ("a.png", "L"),
        ("a.png", "RGBA"),
        ("a.gif", "P"),
    ],
)
def test_photos_as_people_save_them(photo, tmp_path, name, mode):
    photo.convert(mode).save(tmp_path / name)
    assert read_dice(tmp_path / name).faces == FACES


def test_sixteen_bit_grey(photo, tmp_path):
    PIL.Image.fromarray(np.asarray(photo.convert("L"), np.uint16) * 257).save(tmp_path / "a.png")
    assert read_dice(tmp_path / "a.png").faces == FACES


@pytest.mark.parametrize("kind", ["jpg", "heic", "avif", "tif"])
def test_places_are_in_the_upright_picture(photo, tmp_path, kind):
    photo.rotate(90, expand=True).save(tmp_path / f"a.{kind}", exif=turned(6))
    dice = sorted(read_dice(tmp_path / f"a.{kind}").dice, key=lambda die: die.x)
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


@pytest.mark.parametrize("kind", ["jpg", "heic", "avif"])
def test_a_cut_photo_is_refused(photo, tmp_path, kind):
    photo.save(path := tmp_path / f"a.{kind}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(PictureError, match="damaged or cut short"):
        read_dice(path)


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_as_pillow_shows_it(photo, tmp_path, orientation):
    photo.save(path := tmp_path / "a.png", exif=turned(orientation))
    with PIL.Image.open(path) as saved:
        upright = np.asarray(PIL.ImageOps.exif_transpose(saved))
    assert np.array_equal(photos.load_photo(str(path)).pixels[..., ::-1], upright)


@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "avif", "heic"])
def test_a_very_large_photo_is_halved_but_dice_keep_their_places(
    photo, tmp_path, monkeypatch, kind
):
    photo.rotate(90, expand=True).save(path := tmp_path / f"a.{kind}", exif=turned(6))
    whole = read_dice(path)
    monkeypatch.setattr(photos, "_MOST_WHOLE_PIXELS", 100_000)
    monkeypatch.setattr(photos, "_STRIP_PIXELS", 10_000)
    assert photos.load_photo(str(path)).pixels.shape == (240, 320, 3)
    places = [sorted((d.x, d.y, d.size) for d in each.dice) for each in (whole, read_dice(path))]
    assert np.array(places[1]) == pytest.approx(np.array(places[0]), abs=4)
