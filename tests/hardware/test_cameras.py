from contextlib import closing
from unittest.mock import Mock, create_autospec

import cv2
import numpy as np
import pytest

from hardware import cameras
from hardware.camera import CameraError
from hardware.clip_camera import ClipCamera
from hardware.pi_camera import PiCamera
from hardware.usb_camera import UsbCamera
from tests.helpers import Clock, write_clip

PICTURE = np.zeros((720, 1280, 3), np.uint8)
MODULE_3 = [
    {"size": (1536, 864), "bit_depth": 10, "fps": 120, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "fps": 56, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "fps": 14, "crop_limits": (0, 0, 4608, 2592)},
]


@pytest.fixture
def picamera():
    controls = dict.fromkeys(
        ("AfMode", "AeEnable", "AwbEnable", "ColourGains", "ExposureTime"), (0, 2, 0)
    )
    return Mock(
        sensor_modes=MODULE_3, camera_controls=controls | {"AnalogueGain": (1.0, 16.0, None)}
    )


def test_the_pi_camera_asks_for_the_full_view_in_opencv_order(picamera):
    picamera.capture_array.return_value = PICTURE
    frame = PiCamera(50, lambda: picamera, clock=lambda: 3.0).read()
    picamera.create_video_configuration.assert_called_once_with(
        main={"size": (1280, 720), "format": "RGB888"},
        sensor={"output_size": (2304, 1296), "bit_depth": 10},
    )
    picamera.capture_array.assert_called_once_with("main", wait=2.0)
    assert frame.image is PICTURE
    assert frame.time == 3.0


@pytest.mark.parametrize(("hertz", "flicker"), [(50, 10_000), (60, 8333)])
def test_the_pi_camera_locks_its_exposure_to_whole_flickers_of_the_mains(picamera, hertz, flicker):
    clock = Clock()
    chosen = {"ExposureTime": 14_000, "AnalogueGain": 2.0, "ColourGains": (2.0, 1.5)}
    picamera.capture_metadata.return_value = chosen
    camera = PiCamera(hertz, lambda: picamera, clock)
    clock.now = 2
    camera.read()
    camera.expose(4)
    colour, locked, brighter = (call.args[0] for call in picamera.set_controls.call_args_list)
    assert colour == {"AwbEnable": False, "ColourGains": (2.0, 1.5)}
    for controls, light in ((locked, 28_000), (brighter, 112_000)):
        assert controls["ExposureTime"] % flicker == 0
        assert controls["ExposureTime"] * controls["AnalogueGain"] == pytest.approx(light)


def test_a_fixed_focus_pi_camera_is_not_told_to_focus(picamera):
    picamera.camera_controls = {}
    PiCamera(50, lambda: picamera)
    picamera.autofocus_cycle.assert_not_called()


@pytest.mark.parametrize("fault", [ImportError, ValueError, IndexError, RuntimeError])
def test_every_way_that_picamera2_fails_to_open_is_a_camera_error(fault):
    with pytest.raises(CameraError, match="no Pi camera"):
        PiCamera(50, Mock(side_effect=fault))


def test_a_pi_camera_that_will_not_start_is_let_go(picamera):
    picamera.start.side_effect = RuntimeError("busy")
    with pytest.raises(CameraError, match="busy"):
        PiCamera(50, lambda: picamera)
    picamera.close.assert_called_once()


def test_a_pi_camera_that_times_out_is_flushed(picamera):
    picamera.capture_array.side_effect = TimeoutError
    with pytest.raises(CameraError, match="stopped sending"):
        PiCamera(50, lambda: picamera).read()
    picamera.cancel_all_and_flush.assert_called_once()


def test_a_usb_camera_delivers_until_it_is_unplugged():
    capture = create_autospec(cv2.VideoCapture, instance=True)
    capture.read.side_effect = [(True, PICTURE), (False, None)]
    with closing(UsbCamera(2, lambda device, api: capture)) as camera:
        assert camera.read().image is PICTURE
        with pytest.raises(CameraError, match="USB camera 2 stopped"):
            camera.read()
    capture.release.assert_called_once()


def test_a_missing_usb_camera_is_named(tmp_path):
    with pytest.raises(CameraError, match="no USB camera"):
        UsbCamera(str(tmp_path / "video9"))


def test_auto_falls_back_to_a_usb_camera_by_its_stable_name(monkeypatch, tmp_path):
    for name in ("usb-cam-video-index1", "usb-cam-video-index0"):
        (tmp_path / name).touch()
    monkeypatch.setattr(cameras, "_STABLE_NAMES", tmp_path)
    monkeypatch.setattr(cameras, "PiCamera", Mock(side_effect=CameraError))
    monkeypatch.setattr(cameras, "UsbCamera", lambda device: device)
    monkeypatch.setattr(cameras, "FreezeGuard", lambda camera: camera)
    assert cameras.open_camera("auto") == str(tmp_path / "usb-cam-video-index0")
    assert cameras.open_camera("1") == 1


def test_a_clip_gives_every_frame_with_its_own_time(tmp_path):
    write_clip(tmp_path / "clip.avi", throws=1, fps=10)
    with closing(ClipCamera(tmp_path / "clip.avi")) as camera:
        times = [frame.time for frame in iter(camera.read, None)]
    assert times == pytest.approx([n / 10 for n in range(40)])


def test_a_slow_reader_drops_frames_and_builds_no_backlog(tmp_path):
    write_clip(tmp_path / "clip.avi", throws=1, fps=10)
    clock, lateness = Clock(), []
    with closing(ClipCamera(tmp_path / "clip.avi", live=True, clock=clock)) as camera:
        for frame in iter(camera.read, None):
            lateness.append(clock.now - frame.time)
            clock.now += 0.35
    assert len(lateness) < 14
    assert max(lateness) <= 0.101
