"""What a start loads, waits for and clears away, and writes that are tried again."""

import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from kiosk.app import waiting
from kiosk.app.start import build_kiosk
from kiosk.settings.file import SettingsFile, load_settings
from kiosk.settings.store import SettingsStore
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.ui.window import Window
from tests.drawn import texts_in
from tests.driven_table import make_table
from vision.reader.learned import LearnedFaces


def test_a_real_table_does_not_import_the_simulator_or_the_training(tmp_path):
    code = """import sys, pathlib, kiosk.cli.commands, kiosk.app.start as start
app = start.build_kiosk(pathlib.Path(sys.argv[1]), None, {}, (), True)
app.step(0)
app.close()
print([name for name in sys.modules if name.startswith(("vision.simulator", "vision.training"))])"""
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"[]"


def test_a_slow_start_says_so_and_keeps_the_watchdog_quiet(monkeypatch):
    pings, freed = [], threading.Event()

    def ping(message):
        pings.append(message)
        if len(pings) == 3:
            freed.set()

    monkeypatch.setattr(waiting, "STEP_SECONDS", 0.001)
    monkeypatch.setattr(waiting, "notify", ping)
    with closing(Window(False, (400, 240))) as window:
        assert waiting.wait_for(freed.wait, window, Settings())
        assert "saved games" in texts_in(window.page.painter)[0].details[0]
    assert pings[:3] == ["WATCHDOG=1"] * 3


def test_pictures_of_the_room_from_earlier_releases_are_deleted(tmp_path):
    (tmp_path / "misreads").mkdir()
    (tmp_path / "misreads/000001-read-16-was-26.jpg").write_bytes(b"the whole bar")
    with closing(build_kiosk(tmp_path, None, {"dice": "software"}, (), windowed=True)) as app:
        app.step(0)
    assert not list(tmp_path.rglob("*.jpg"))


def full_disk(*given):
    raise OSError(28, os.strerror(28))


@pytest.mark.parametrize("until", ["the disk recovers", "it closes"])
def test_a_new_pin_and_taught_faces_are_saved_once_the_disk_takes_them(
    make_rig, path, monkeypatch, until
):
    store = SettingsStore(file := path.with_name("settings.toml"))
    rig = make_rig(make_table(Journal(path), settings=store.load()), store=store)
    controls, seen = rig.app.router.service.controls, ""
    with monkeypatch.context() as patch:
        patch.setattr(SettingsFile, "write", full_disk)
        patch.setattr(LearnedFaces, "save", full_disk)
        controls.change_setting("pin", "0000", 0)
        controls.use_faces(LearnedFaces(), 0)
        for _ in range(3):
            rig.skip(5.7)
            seen += rig.text
    assert "settings are not saved yet" in seen
    assert "taught dice are not saved yet" in seen
    if until == "it closes":
        rig.app.close()
    else:
        rig.skip(6)
        assert "not saved" not in rig.text
    assert (load_settings(file).pin, path.with_name("faces.zip").exists()) == ("0000", True)
