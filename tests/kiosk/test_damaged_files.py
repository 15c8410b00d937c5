"""No file in the data folder can keep the table from starting. The journal has its own tests."""

import io
import json
import random
import wave
from contextlib import closing

import PIL.Image
import pytest

from hardware.saved_focus import SavedFocus
from kiosk.log_file import keep_log
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.text.settings import settings_template
from kiosk.ui.logo import LogoFile
from kiosk.ui.play.teaching import face_picture
from kiosk.ui.service.dice_set import DiceSet
from tests.driven_table import make_table
from tests.rig import Rig
from vision.dice import Emblem
from vision.reader.inputs import INK_PIXELS
from vision.reader.learned import LearnedFaces

NESTED = {
    ".toml": b"rounds = " + b"[" * 5000 + b"]" * 5000,
    ".json": b"[" * 200_000,
}


def picture(kind="PNG", side=200):
    """Of noise, so that a PNG has several chunks of pixels."""
    file, noise = io.BytesIO(), random.Random(0).randbytes(side * side * 3)
    PIL.Image.frombytes("RGB", (side, side), noise).save(file, kind)
    return file.getvalue()


def recording():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(200)))
    return file.getvalue()


def taught(png):
    return LearnedFaces().taught(Emblem(png, random.Random(0).randbytes(INK_PIXELS**2)), 1)


def whole_folder(data):
    """Gives its files."""
    (data / "voice").mkdir(parents=True)
    taught(picture(side=20)).save(data / "faces.zip")
    files = {
        "logo.png": picture(),
        "logo.jpg": picture("JPEG"),
        "voice/midnight.wav": recording(),
        "focus.json": b'{"Pi camera": 2.5}',
        "settings.toml": b'rounds = 3\npub_name = "The Bell"\n[games.Ours]\nbust = true\n',
        "settings.last-good.toml": b'rounds = 3\npub_name = "The Bell"\n',
        "kiosk.log": b"no camera\n",
    }
    for name, contents in files.items():
        (data / name).write_bytes(contents)
    return [data / name for name in (*files, "faces.zip")]


def damage(path, how, rng):
    contents = bytearray(path.read_bytes())
    place = rng.randrange(len(contents))
    path.unlink()
    match how:
        case "cut short":
            path.write_bytes(contents[:place])
        case "tail zeroed":
            path.write_bytes(contents[:place].ljust(len(contents), b"\0"))
        case "zeroed":
            path.write_bytes(bytes(len(contents)))
        case "bits flipped":
            for place in rng.choices(range(min(len(contents), 120)), k=2):
                contents[place] ^= 1 << rng.randrange(8)
            path.write_bytes(contents)
        case "nested":
            path.write_bytes(NESTED.get(path.suffix, b"{" * 5000))
        case "folder":
            (path / "inside").mkdir(parents=True)
        case "dangling link":
            path.symlink_to(path.parent / "gone" / path.name)
        case "link to itself":
            path.symlink_to(path)


DAMAGE = ["cut short", "tail zeroed", "zeroed", "bits flipped", "nested", "folder"]
DAMAGE += ["dangling link", "link to itself"]


def start_and_throw(data):
    """Gives how many moves were played."""
    with keep_log(data):
        store = SettingsStore(data / "settings.toml", template=settings_template)
        store.load()
        rig = Rig(make_table(Journal(data / "journal.sqlite")), size=(400, 240), store=store)
        with closing(rig.app):
            rig.press("roll roll roll")
            store.save("volume", 3)
            assert store.load().volume == 3
            return len(rig.table.game.steps)


@pytest.mark.parametrize("how", DAMAGE)
def test_the_table_starts_and_plays_with_every_file_damaged(tmp_path, how):
    rng = random.Random(how)
    for path in whole_folder(tmp_path):
        damage(path, how, rng)
    assert start_and_throw(tmp_path)
    assert SavedFocus(tmp_path / "focus.json").position("Pi camera") is None


def test_a_logo_whose_tail_is_zeroed_is_named_as_bad(tmp_path):
    png, logos = picture(), LogoFile(tmp_path)
    (tmp_path / "logo.png").write_bytes(png[: len(png) // 2].ljust(len(png), b"\0"))
    logos.look_for_changes()
    assert (logos.logo, logos.bad_file) == (None, tmp_path / "logo.png")


def test_a_dangling_link_does_not_hide_the_files_beside_it(tmp_path):
    whole_folder(tmp_path)
    for name in ("logo.jpeg", "voice/cargo-2.wav"):
        (tmp_path / name).symlink_to("gone")
    rig = Rig(make_table(Journal(tmp_path / "journal.sqlite")), size=(400, 240))
    with closing(rig.app):
        rig.wait(1)
        assert rig.app.window.page.logo
        assert rig.app.caller.recordings.next_wording("midnight") == recording()
        assert [file.name for file in rig.app.caller.recordings.faults] == ["cargo-2.wav"]


@pytest.mark.parametrize("position", [10**400, 1e300, float("nan"), "near", [2], None])
def test_a_focus_that_no_lens_has_is_forgotten(tmp_path, position):
    (tmp_path / "focus.json").write_text(json.dumps({"Pi camera": position}))
    assert SavedFocus(tmp_path / "focus.json").position("Pi camera") is None


@pytest.mark.parametrize("png", [b"", b"no picture", picture(side=20)[:60]], ids=len)
def test_a_taught_face_with_a_broken_picture_is_shown_blank(rig, png):
    rig.table.inbox.put(taught(png), rig.clock.now)
    rig.screens.push(DiceSet(rig.app.router.service))
    rig.wait(0.5)
    assert rig.view.learned_faces.pictures() == {1: png}
    assert "Forget them all" in rig.text
    assert not face_picture((9, 9), png).get_bounding_rect()
