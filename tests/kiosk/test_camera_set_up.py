"""Choosing a camera, the table check, and teaching faces."""

from functools import partial

import numpy as np
import pytest

from hardware.camera import Frame
from hardware.camera_list import AttachedCamera
from kiosk.app import controls
from kiosk.demo.camera import SimulatedCamera
from kiosk.rules.events import Source, line_up
from kiosk.sensing.inline import InlineSensor
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table.feeds import CameraFeed
from kiosk.table.inbox import Inbox
from kiosk.table.table import Table
from tests.driven_table import DrivenTable, demo_table, make_table
from tests.helpers import Clock, ScriptedSensor
from tests.unseen_emblems import logo
from vision.simulator import tray


def test_the_picker_switches_cameras_live_and_drops_the_old_ones_outline(make_rig, monkeypatch):
    cameras = [AttachedCamera("/dev/video0", "Built in"), AttachedCamera("/dev/video2", "Webcam")]
    monkeypatch.setattr(controls, "list_cameras", lambda: cameras)
    table, switched = (
        Table(Settings.of(pin="1402", tray="50,50 950,50 500,900"), camera=Source.CAMERA),
        [],
    )
    rig = make_rig(DrivenTable(Inbox(table, CameraFeed(ScriptedSensor(), switch=switched.append))))
    rig.open_service()
    rig.choose("Camera set-up")
    assert "Built in" in rig.text
    rig.press("stand roll")
    assert switched == [rig.view.settings.camera] == ["/dev/video2"]
    assert not rig.view.settings.tray
    assert "Mark the tray" in rig.text


def test_the_trial_throw_grades_the_view_and_says_what_to_move(make_rig):
    clock = Clock()
    table, camera = demo_table(clock, 7)
    rig = make_rig(table, clock)
    rig.open_service()
    rig.choose("Camera set-up")
    rig.press("fix")
    rig.press("stand stand", then=0.3)
    rig.wait(6)
    assert [len(faces) for faces in camera.truth] == [5]
    assert not table.game
    assert rig.text.count("Good") == 6
    read = camera.read
    camera.read = lambda: (frame := read()) and Frame(np.maximum(frame.image, GLARE), frame.time)
    rig.wait(6)
    assert "Glare | Poor" in rig.text
    assert "Move it to one side" in rig.text


GLARE = np.zeros((480, 640, 3), np.uint8)
GLARE[:50] = 255


def test_the_demo_leads_to_the_real_table_and_offers_no_camera_of_its_own(make_rig):
    clock = Clock()
    rig = make_rig(demo_table(clock, 7)[0], clock, plays_itself=True)
    rig.press("roll")
    rig.open_service()
    assert "Camera set-up" not in [item.label for item in rig.top.items]
    rig.press("fix fix")
    rig.choose("Dice")
    assert "by camera" not in rig.text
    rig.choose("Your own dice and webcam")
    assert rig.app.wants_real_table


class LogoDiceCamera(SimulatedCamera):
    def show(self, rig, faces):
        rig.wait(1.5)
        top, pieces = self._top, list(self._top.pieces)
        top.until = rig.clock.now
        top.pick_up(pieces)
        top.wait(1)
        if faces:
            top.throw(pieces[: len(faces)], list(faces))
        rig.wait(top.until - rig.clock.now + 2)


@pytest.fixture
def logo_table(make_rig, tmp_path, monkeypatch):
    emblems = {6: logo(np.random.default_rng(1), "anchor")}
    monkeypatch.setattr(tray, "DieStyle", partial(tray.DieStyle, emblems=emblems))

    def switch_on():
        clock = Clock()
        camera, journal = LogoDiceCamera(clock, 3), Journal(tmp_path / "journal.sqlite")
        return make_rig(make_table(journal, InlineSensor(camera)), clock), camera

    return switch_on


def test_a_logo_is_asked_about_once_and_is_known_after_a_restart(logo_table):
    rig, camera = logo_table()
    rig.table.start(line_up(2), rig.clock.now)
    camera.show(rig, (6, 6, 5, 2, 2))
    assert "What does this count as?" in rig.text
    rig.choose("6")
    rig.wait(2)
    assert rig.top is rig.app.router.scoreboard
    assert (rig.table.state.turn.banked, rig.table.state.turn.loose) == ((6, 5), (2, 2, 6))
    rig.table.clear(rig.clock.now)
    rig.app.close()
    rig, camera = logo_table()
    rig.table.start(line_up(2), rig.clock.now)
    camera.show(rig, (6, 5, 4, 3, 3))
    assert rig.top is rig.app.router.scoreboard
    assert rig.table.state.turn.score == 6


def test_the_landlord_teaches_a_face_and_forgets_it(logo_table):
    rig, camera = logo_table()
    rig.open_service()
    rig.choose("Teach the dice")
    camera.show(rig, (6,))
    rig.choose("6")
    assert list(rig.view.learned_faces.pictures()) == [6]
    camera.show(rig, ())
    rig.choose("6")
    assert not rig.view.learned_faces.pictures()


def test_a_damaged_file_of_faces_is_named(logo_table, tmp_path):
    (tmp_path / "faces.zip").write_text("rubbish")
    assert "faces.zip cannot be read" in logo_table()[0].text
