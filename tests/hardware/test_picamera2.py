"""The Pi back end against the real class's methods. That takes a process of its own."""

import subprocess
import sys
from importlib.util import find_spec
from unittest.mock import MagicMock, create_autospec

import numpy as np
import pytest

from hardware.camera import Area, CameraError
from hardware.pi_camera import PiCamera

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
