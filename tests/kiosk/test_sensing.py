"""The camera's child process. Waiting here is only for the child to start, never a timing."""

import threading
import time
from contextlib import closing
from functools import partial

import numpy as np

from hardware.camera import Camera, Frame
from hardware.cameras import open_camera
from kiosk.sensing.process import RETRY_SECONDS, SILENCE_SECONDS, ProcessSensor
from kiosk.sensing.sensor import CameraFault
from tests.helpers import write_clip


class HangingCamera(Camera):
    frames = 1

    def read(self):
        if not self.frames:
            threading.Event().wait()
        self.frames -= 1
        return Frame(np.zeros((48, 64, 3), np.uint8), 0)

    def close(self):
        pass


def poll_until(sensor, now, done):
    sights = []
    for _ in range(6000):
        sights += sensor.poll(now)
        if done():
            return sights
        time.sleep(0.01)
    raise AssertionError(f"still waiting; the sensor says {sensor.problem}")


def test_a_clip_is_read_in_the_child(tmp_path):
    truth = write_clip(tmp_path / "clip.avi", throws=2)
    with closing(ProcessSensor(partial(open_camera, str(tmp_path / "clip.avi")))) as sensor:
        sights = poll_until(sensor, 0, lambda: sensor.problem)
        assert sensor.problem.fault is CameraFault.CLIP_ENDED
    baseline, *_, throw = (sight.snapshot for sight in sights if sight.snapshot)
    assert baseline.baseline
    assert tuple(sorted(seen.die.face for seen in throw.dice)) == truth[1]


def test_a_missing_camera_is_named(tmp_path):
    with closing(ProcessSensor(partial(open_camera, str(tmp_path / "gone.mp4")))) as sensor:
        poll_until(sensor, 0, lambda: sensor.problem)
        assert not sensor.working
        assert "no such file" in sensor.problem.detail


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
