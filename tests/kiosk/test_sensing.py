"""The camera's child process. Waiting here is only for the child to start, never a timing."""

import signal
import sys
import threading
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from hardware.camera import Camera, Frame
from hardware.cameras import open_camera
from kiosk import processes
from kiosk.demo.camera import SimulatedCamera
from kiosk.referee.bursts import faces_of
from kiosk.sensing.inline import InlineSensor
from kiosk.sensing.process import RETRY_SECONDS, SILENCE_SECONDS, ProcessSensor
from kiosk.sensing.sensor import Aim, CameraFault
from kiosk.text.camera import explain_camera_problem
from tests.helpers import Clock, write_clip
from vision.tracker.outline import Outline


class HangingCamera(Camera):
    frames = 1

    def read(self):
        if not self.frames:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # as when stuck inside a library
            threading.Event().wait()
        self.frames -= 1
        return Frame(np.zeros((48, 64, 3), np.uint8), 0)

    def close(self):
        pass


class StillCamera(HangingCamera):
    def read(self):
        self.frames += 1
        time.sleep(0.01)
        return Frame(np.full((48, 64, 3), 99, np.uint8), self.frames)


def poll_until(sensor, now, done, least=0):
    sights = []
    for _ in range(6000):
        sights += sensor.poll(now)
        if done() and len(sights) >= least:
            return sights
        time.sleep(0.01)
    raise AssertionError(f"still waiting; the sensor says {sensor.problem}")


def test_a_clip_is_read_in_the_child(tmp_path):
    truth = write_clip(tmp_path / "clip.avi", throws=2)
    with closing(ProcessSensor(partial(open_camera, str(tmp_path / "clip.avi")))) as sensor:
        sights = poll_until(sensor, 0, lambda: sensor.problem)
        assert sensor.problem.fault is CameraFault.CLIP_ENDED
    assert faces_of(sights[-1].tray.dice) == truth[1]
    assert any(sight.picture for sight in sights)


def test_a_command_reaches_a_running_child_and_its_successor():
    half = Outline.parse("0,0 460,0 460,1000 0,1000")
    with closing(ProcessSensor(StillCamera)) as sensor:
        assert poll_until(sensor, 0, lambda: sensor.working)[0].size == (64, 48)
        sensor.send(Aim(half))
        assert any(poll_until(sensor, 0, lambda: True, 1)[-1].size == (32, 48) for _ in range(999))
        sensor.close()
        assert poll_until(sensor, 0, lambda: sensor.working)[0].size == (32, 48)


def test_a_missing_camera_is_named(tmp_path):
    with closing(ProcessSensor(partial(open_camera, str(tmp_path / "gone.mp4")))) as sensor:
        poll_until(sensor, 0, lambda: sensor.problem)
        assert not sensor.working
        assert "no such file" in explain_camera_problem(sensor.problem)


def test_a_camera_that_hangs_is_killed_and_replaced():
    with closing(ProcessSensor(HangingCamera)) as sensor:
        poll_until(sensor, 0, lambda: sensor.working)
        hung = sensor._child
        sensor.poll(SILENCE_SECONDS)
        assert (sensor.working, sensor.problem.fault) == (False, CameraFault.SILENT)
        hung.join(30)
        assert not hung.is_alive()
        poll_until(sensor, SILENCE_SECONDS + RETRY_SECONDS, lambda: sensor.working)
        assert sensor.problem is None


class TidyCamera(Camera):
    def __init__(self, note):
        self._note = note

    def read(self):
        time.sleep(0.01)
        return Frame(np.zeros((48, 64, 3), np.uint8), 0)

    def close(self):
        self._note.touch()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can only kill a process")
def test_a_working_camera_is_closed_and_not_just_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_TIDYING_SECONDS", 30)
    with closing(ProcessSensor(partial(TidyCamera, tmp_path / "closed"))) as sensor:
        poll_until(sensor, 0, lambda: sensor.working)
        child = sensor._child
    child.join(30)
    assert (tmp_path / "closed").exists()


def test_a_new_camera_is_focused_on_the_first_dice_and_not_on_the_floor():
    clock, asked = Clock(), []
    camera = SimulatedCamera(clock, seed=1)
    camera.wants_focus, camera.focus = True, asked.append
    sensor, sights = InlineSensor(camera), []
    for frame in range(200):
        clock.now = frame / 20
        if frame == 80:
            assert not asked
            camera.throw(1, leaving=())
        sights += sensor.poll(clock.now)
    ((left, top, right, bottom),) = asked
    (seen,) = sights[-1].tray.dice
    assert left < seen.die.x / 640 < right < left + 0.2
    assert top < seen.die.y / 480 < bottom < top + 0.2
