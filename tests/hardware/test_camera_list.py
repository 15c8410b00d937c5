import os
import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import pytest

from hardware import camera_list, cameras
from hardware.camera import CameraError, NoCameraError
from hardware.camera_list import list_cameras, why_unopened
from kiosk.text.errors import explain
from tests.hardware.fake_linux import add_video_device

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it imitates Linux's files")


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(camera_list, "ROOT", tmp_path)
    return tmp_path


@pytest.fixture
def picamera2(monkeypatch):
    module = SimpleNamespace(Picamera2=Mock(), __spec__=ModuleSpec("picamera2", None))
    module.Picamera2.global_camera_info.return_value = []
    module.Picamera2.load_tuning_file.side_effect = RuntimeError
    monkeypatch.setitem(sys.modules, "picamera2", module)
    return module.Picamera2


def test_a_pi_lists_its_cameras_and_none_of_its_other_video_devices(root, picamera2):
    add_video_device(root, "video0", "rp1-cfe-csi2_ch0", "platform")
    add_video_device(root, "video13", "bcm2835-isp-output0", "vchiq-bus")
    add_video_device(root, "v4l-subdev2", "imx708", "i2c")
    add_video_device(root, "video8", "C270 HD WEBCAM: C270 HD", by_id="usb-046d-video-index0")
    add_video_device(root, "video9", "C270 HD WEBCAM", index=1, by_id="usb-046d-video-index1")
    add_video_device(root, "video10", "C270 HD WEBCAM")
    add_video_device(root, "video20", "Phone", bus=None)
    assert list_cameras() == [
        ("pi", "Pi camera"),
        (f"{root}/dev/v4l/by-id/usb-046d-video-index0", "C270 HD WEBCAM 1"),
        (f"{root}/dev/video10", "C270 HD WEBCAM 2"),
        (f"{root}/dev/video20", "Phone"),
    ]


@pytest.mark.parametrize(
    ("system", "backend"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_MSMF)]
)
def test_other_systems_list_cameras_by_number(monkeypatch, system, backend):
    found = {backend: [SimpleNamespace(index=0, name="FaceTime HD")]}
    library = SimpleNamespace(enumerate_cameras=found.get)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", library)
    monkeypatch.setattr(camera_list, "sys", SimpleNamespace(platform=system))
    assert list_cameras() == [("0", "FaceTime HD")]
    assert "privacy settings" in explain(why_unopened(0))
    assert isinstance(why_unopened(1), NoCameraError)


def test_auto_passes_over_a_webcam_that_libcamera_lists(root, picamera2, monkeypatch):
    picamera2.global_camera_info.return_value = [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1"}]
    device = add_video_device(root, "video8")
    monkeypatch.setattr(cameras, "UsbCamera", lambda device, *details: device)
    monkeypatch.setattr(cameras, "FreezeGuard", lambda camera: camera)
    assert cameras.open_camera("auto") == str(device)
    assert cameras.open_camera("1") == 1
    picamera2.assert_not_called()


def cause(choice):
    with pytest.raises(CameraError) as raised:
        cameras.open_camera(choice)
    return isinstance(raised.value, NoCameraError), explain(raised.value)


def test_no_camera_is_told_apart_from_each_that_will_not_work(root, picamera2, monkeypatch):
    assert cause("auto") == (True, "no Pi or USB camera was found")
    assert cause("77") == (True, "no USB camera 77")
    add_video_device(root, "video8")
    assert cause("auto")[1].endswith("is in use by another program, or gives no pictures")
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", Mock(side_effect=PermissionError))
        assert cause("auto")[1].endswith("add this user to the group video")
    add_video_device(root, "v4l-subdev0", "imx219", "i2c")
    assert cause("auto")[1].startswith("libcamera cannot use the Pi camera")
    picamera2.global_camera_info.side_effect = ValueError("numpy.dtype size changed")
    assert cause("auto") == (False, "picamera2 failed (numpy.dtype size changed)")
