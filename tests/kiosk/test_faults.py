"""Play goes on through each fault, with a notice, and the table recovers by itself."""

import itertools
import os
import re
import shutil
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path

import numpy as np
import pygame
import pytest

from hardware import camera_list, cameras
from hardware.buttons import PinError
from hardware.faults import Cause, Fault
from hardware.usb_camera import UsbCamera
from hardware.webcam_controls import WebcamControls
from kiosk.app import start
from kiosk.log_file import keep_log
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Source
from kiosk.sensing.process import ProcessSensor
from kiosk.sensing.sensor import CameraFault, CameraProblem
from kiosk.settings.store import SettingsStore
from kiosk.store import database, file
from kiosk.store.game_rows import last_game_id
from kiosk.store.journal import Journal
from kiosk.table.commands import ChooseDice
from tests.driven_table import make_table
from tests.hardware.fake_linux import add_video_device
from tests.helpers import ScriptedSensor
from tests.power_cuts import cut_power


class Webcam:
    """OpenCV's capture, for a device that is a file which says how it behaves."""

    def __init__(self, folder, device, backend):
        self._file = folder / f"dev/video{device}" if isinstance(device, int) else Path(device)

    def isOpened(self):  # noqa: N802
        return self._file.exists()

    def read(self):
        time.sleep(0.01)
        try:
            mood = self._file.read_text()
        except FileNotFoundError:
            return False, None
        if mood == "hangs":
            threading.Event().wait()
        noise = np.random.default_rng(1 if mood == "freezes" else None)
        return True, noise.integers(120, 123, (96, 128, 3), np.uint8)

    def set(self, *setting):
        return False

    def release(self):
        pass


def open_webcam(folder, choice):
    """In the camera's process, where picamera2 fails on import as it does with the wrong NumPy."""
    sys.path.insert(0, str(folder))
    camera_list.ROOT = folder
    clock = partial(next, itertools.count(0, 0.25))
    cameras.UsbCamera = partial(
        UsbCamera,
        open_capture=partial(Webcam, folder),
        open_controls=lambda device: WebcamControls(os.devnull),
        clock=clock,
    )
    return cameras.open_camera(choice)


def until(rig, done, seconds_a_step=0.0):
    """The fake clock moves only if told to, so a slow machine cannot cause a time-out."""
    for _ in range(6000):
        rig.step(seconds_a_step if rig.table.sensor.working or rig.table.sensor.problem else 0)
        if done():
            return
        time.sleep(0.01)
    raise AssertionError(rig.text)


@pytest.mark.parametrize(
    ("choice", "fault", "notice"),
    [
        ("auto", "missing", "numpy.dtype size changed"),
        ("0", "hangs", "stopped answering"),
        ("0", "freezes", "the picture has frozen"),
        ("0", "unplugged", "stopped sending pictures"),
    ],
)
def test_a_failed_camera_gives_way_to_software_dice_and_comes_back_under_another_number(
    make_rig, tmp_path, choice, fault, notice
):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    if fault != "missing":
        device = add_video_device(tmp_path, "video0")
    sensor = ProcessSensor(partial(open_webcam, tmp_path, choice))
    rig = make_rig(make_table(sensor=sensor, dice="camera"))
    rig.press("roll")
    if fault != "missing":
        until(rig, lambda: rig.table.view.source is Source.CAMERA)
        device.unlink() if fault == "unplugged" else device.write_text(fault)
    until(rig, lambda: sensor.problem, 0.1 * (fault == "hangs"))
    rig.press("roll")
    assert notice in rig.text
    assert rig.table.game.steps[2].move.source is Source.SOFTWARE
    for folder in ("dev", "sys"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)
    add_video_device(tmp_path, "video2")
    rig.wait(3)
    until(rig, lambda: rig.table.view.source is Source.CAMERA)
    assert "No camera" not in rig.text


def test_a_bar_that_never_had_a_camera_sees_no_warning(make_rig, tmp_path):
    sensor = ProcessSensor(partial(open_webcam, tmp_path, "0"))
    rig = make_rig(make_table(sensor=sensor))
    rig.app.window.is_windowed = False
    until(rig, lambda: sensor.problem)
    rig.press("roll roll")
    assert "camera" not in rig.text.lower()


def test_a_window_says_for_a_minute_why_it_uses_software_dice(make_rig):
    sensor = ScriptedSensor()
    sensor.working, sensor.problem = (
        False,
        CameraProblem(CameraFault.ABSENT, Cause(Fault.NO_CAMERA)),
    )
    rig = make_rig(make_table(sensor=sensor))
    rig.wait(0.5)
    assert "ROLL throws software dice: no Pi or USB camera was found" in rig.text
    assert all(finding.ok for finding in rig.app.health.findings())
    rig.skip(60)
    assert "camera" not in rig.text.lower()


def test_a_camera_that_was_asked_for_and_is_missing_is_shown_and_logged(make_rig, tmp_path, caplog):
    sensor = ProcessSensor(partial(open_webcam, tmp_path, "0"))
    rig = make_rig(make_table(sensor=sensor, camera="0"))
    until(rig, lambda: sensor.problem)
    rig.press("roll")
    assert "No camera, so ROLL throws software dice: no USB camera 0" in rig.text
    assert "no USB camera 0" in caplog.text


def test_nothing_is_logged_below_the_level_that_is_kept():
    sources = Path(start.__file__).parents[1].rglob("*.py")
    assert not [path for path in sources if re.search(r"log\.(info|debug)\(", path.read_text())]


def test_the_keyboard_carries_on_until_the_pins_come_back(make_rig):
    pins = []

    def find_pins():
        if not pins:
            raise PinError(Fault.PINS_FAILED, "", "GPIO busy")
        return pins[0]

    rig = make_rig(make_table(), find_pins=find_pins)
    rig.post(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert "The buttons are not working: lgpio failed (GPIO busy)" in rig.text
    pins.append(rig.pins)
    rig.skip(5)
    rig.press("roll")
    assert rig.table.state.begun
    assert "GPIO" not in rig.text


def test_play_is_silent_until_a_speaker_is_plugged_in(make_rig, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    rig = make_rig(make_table())
    rig.machine.is_pi = True
    rig.press("roll roll")
    assert rig.table.state.begun
    assert "No sound" in rig.text
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    rig.skip(5)
    assert pygame.mixer.get_init()
    assert "No sound" not in rig.text


@pytest.fixture
def systemd(monkeypatch):
    """Gives what the kiosk has told systemd so far."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as inbox,
    ):
        inbox.bind(f"{folder}/notify")
        inbox.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")

        def messages():
            try:
                return [inbox.recv(100).decode(), *messages()]
            except BlockingIOError:
                return []

        yield messages


@pytest.mark.skipif(sys.platform != "linux", reason="KMS is Linux's")
def test_a_monitor_that_is_switched_on_late_is_waited_for_with_the_watchdog_fed(
    monkeypatch, systemd, tmp_path
):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setenv("SDL_KMSDRM_DEVICE_INDEX", "99")
    drivers = iter(["kmsdrm", "kmsdrm", "dummy"])
    waiting = partial(
        start.open_window,
        sleep=lambda seconds: monkeypatch.setenv("SDL_VIDEODRIVER", next(drivers)),
    )
    monkeypatch.setattr(start, "open_window", waiting)
    with closing(start.build_kiosk(tmp_path, None, {"dice": "software"}, (), False)) as app:
        assert systemd()[:4] == ["READY=1", *["WATCHDOG=1"] * 3]
        for second in range(21):
            app.step(second)
        assert systemd() == ["WATCHDOG=1"] * 5


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
def test_games_that_a_disk_refused_are_saved_once_it_takes_them(
    make_rig, tmp_path, monkeypatch, pragma, cause
):
    def failing(path):
        connection = database.connect(path)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(file, "connect", failing)
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    rig.press("roll")
    for _ in range(6):  # enough to fill the pages that an empty journal has
        rig.play_out()
        rig.press("roll")
    rig.press("roll")
    for words in ("Games are not being saved", cause, "Not saved"):
        assert words in rig.text
    monkeypatch.undo()
    rig.skip(5)
    assert "saved" not in rig.text
    rig.app.close()
    with closing(Journal(tmp_path / "journal.sqlite")) as reopened:
        assert reopened.resumed == rig.view.evening
    with closing(database.connect_to_read(tmp_path / "journal.sqlite")) as stored:
        assert last_game_id(stored) == 7


def test_a_data_folder_that_cannot_be_made_still_gives_a_game(tmp_path):
    (tmp_path / "file").touch()
    data = tmp_path / "file/data"
    with (
        keep_log(data),
        closing(start.build_kiosk(data, None, {"dice": "software"}, (), True)) as app,
    ):
        for second in range(3):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
            app.step(second)
        assert app.inbox.view.state.begun
        assert "not being saved" in app.health.notice(0)


def test_a_broken_settings_file_is_left_alone_and_the_last_good_one_used(make_rig, tmp_path):
    path, store = tmp_path / "settings.toml", SettingsStore(tmp_path / "settings.toml")
    path.write_text("pub_name = 'The Anchor'")
    store.load()
    path.write_text("pub_name = 'The Crown'\nrounds = many")
    table = make_table(settings=store.load())
    rig = make_rig(table, store=store)
    assert "Using the last good settings: settings.toml, line 2" in rig.text
    assert (table.view.settings.pub_name, "many" in path.read_text()) == ("The Anchor", True)
    path.write_text("pub_name = 'The Crown'")
    os.utime(path, (1, 1))
    rig.skip(5)
    assert "The Crown" in rig.text


@pytest.mark.parametrize("days", [-400, 3])
def test_a_clock_that_jumps_changes_no_timer_and_tonight_runs_from_switch_on(make_rig, days):
    rig = make_rig(make_table(rounds=1))
    machine = rig.machine
    machine.is_pi = True
    rig.press("roll")
    rig.enter("65466")
    machine.epoch += timedelta(days=days)
    rig.skip(5)
    assert "The clock has jumped" in rig.text
    assert "Player 2, throw" in rig.text
    rig.press("fix")
    rig.choose("Undo")
    rig.enter("65466", "65411", "stand")
    rig.table.send(ChooseDice(DiceChoice.ENTERED), rig.clock.now)
    rig.press("fix")
    rig.choose("Records")
    assert "Since switch-on | Player 1 | 12" in rig.text


def test_power_cuts_lose_nothing_that_was_shown_as_saved(tmp_path):
    assert cut_power(tmp_path, count=4, seed=1)["moves shown as saved"] >= 4
