"""The Pi back end against the real class's methods. That takes a process of its own."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import MagicMock, create_autospec, patch

import numpy as np
import pytest

from hardware import camera_list, pi_camera
from hardware.camera import Area, CameraError
from hardware.pi_camera import PiCamera
from tests.hardware.fake_linux import add_video_device, write

ONLY_ON_A_PI = "libcamera videodev2 pykms PIL av prctl piexif simplejpeg pidng.camdefs pidng.core"


def exercise():
    sys.modules.update({name: MagicMock() for name in ONLY_ON_A_PI.split()})
    from picamera2 import Picamera2

    device, times = create_autospec(Picamera2, instance=True), iter(range(0, 100, 2))
    device.sensor_modes = [
        {"size": (2304, 1296), "bit_depth": 10, "fps": 56, "crop_limits": (0, 0, 4608, 2592)}
    ]
    device.camera_controls = {
        "AfMode": (0, 2, 0),
        "AnalogueGain": (1, 16, 1),
        "ExposureTime": (1, 1e6, 1),
    }
    device.capture_metadata.return_value = {
        "ExposureTime": 9000,
        "AnalogueGain": 2,
        "LensPosition": 3,
    }
    device.capture_array.side_effect = [np.zeros((720, 1280, 3), np.uint8), TimeoutError]
    camera = PiCamera(50, None, lambda: device, lambda: next(times))
    camera.read()
    camera.focus(Area())
    with pytest.raises(CameraError, match="PI_CAMERA_STOPPED"):
        camera.read()
    camera.close()
    print(*sorted({call[0] for call in device.method_calls}))


@pytest.mark.skipif(not find_spec("picamera2"), reason="pip install --no-deps picamera2")
def test_every_call_fits_the_real_signatures():
    code = "from tests.hardware.test_picamera2 import exercise; exercise()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {"autofocus_cycle", "cancel_all_and_flush", "capture_array", "set_controls"} < set(
        done.stdout.split()
    )


def print_tuning(home):
    """As it stands when libcamera starts. The real library finds the file and edits it."""
    sys.modules.update({name: MagicMock() for name in ONLY_ON_A_PI.split()})
    from picamera2 import Picamera2

    def list_cameras():
        print(Path(os.environ["LIBCAMERA_RPI_TUNING_FILE"]).read_text())
        return [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]

    camera_list.ROOT = Path(home)
    Picamera2.global_camera_info = list_cameras
    with patch.object(Picamera2, "__init__", autospec=True, return_value=None):
        Picamera2.__del__ = lambda self: None
        pi_camera._open_picamera2()


@pytest.mark.skipif(not find_spec("picamera2"), reason="pip install --no-deps picamera2")
def test_adaptive_contrast_is_off_before_libcamera_starts(tmp_path):
    def tuning(ce_enable):
        return {
            "version": 2,
            "algorithms": [{"rpi.awb": {}}, {"rpi.contrast": {"ce_enable": ce_enable}}],
        }

    add_video_device(tmp_path, "v4l-subdev1", "dw9807 10-000c", "i2c")
    add_video_device(tmp_path, "v4l-subdev2", "imx708_wide", "i2c")
    for chip in ("vc4", "pisp"):
        write(
            tmp_path, {f"libcamera/src/ipa/rpi/{chip}/data/imx708_wide.json": json.dumps(tuning(1))}
        )
    code = f"from tests.hardware.test_picamera2 import print_tuning as f; f({str(tmp_path)!r})"
    at_home = os.environ | {"HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=at_home)
    assert json.loads(printed) == tuning(0)
