"""A webcam whose picture follows its controls, as UVC cameras' do."""

import os
from contextlib import closing

import cv2
import numpy as np
import pytest

from hardware.camera import Area, CameraError
from hardware.saved_focus import SavedFocus
from hardware.usb_camera import UsbCamera
from hardware.webcam_controls import Control, WebcamControls

AUTOMATIC = {Control.EXPOSURE_MODE: 3, Control.AUTO_WHITE_BALANCE: 1, Control.AUTO_FOCUS: 1}
PATTERN = np.kron(np.indices((6, 8)).sum(0) % 2 * 0.6 + 0.7, np.ones((8, 8)))[..., None] * [1, 1, 1]


class Webcam:
    """It stands in for both OpenCV's capture and the controls."""

    def __init__(self):
        self.values = AUTOMATIC | {Control.EXPOSURE: 156, Control.GAIN: 0, Control.FOCUS: 0}
        self.values[Control.MAINS] = 0
        self.now, self.bad_frames, self.released = 0.0, [], False
        self.sharp_at = self.autofocus_finds = 60

    def open(self, mains=50, saved=None):
        return UsbCamera(2, mains, saved, lambda *_: self, lambda _: self, lambda: self.now)

    def isOpened(self):  # noqa: N802
        return True

    def release(self):
        self.released = True

    def limits(self, control):
        return (0, 255) if control in self.values else None

    def get(self, control):
        return self.values.get(control)

    def set(self, control, value):
        owner = {Control.EXPOSURE: Control.EXPOSURE_MODE, Control.FOCUS: Control.AUTO_FOCUS}
        refused = control in owner and self.get(owner[control]) == AUTOMATIC[owner[control]]
        if taken := control in self.values and not refused:
            self.values[control] = value
        return taken

    def read(self):
        self.now += 1 / 30
        if self.bad_frames:
            if self.bad_frames.pop() == "torn":
                raise cv2.error("!buf.empty()")
            return False, None
        os.write(2, b"Corrupt JPEG data: 2 extraneous bytes before marker 0xd1\n")
        values, level = self.values, 120
        if values.get(Control.EXPOSURE_MODE) == 1:
            level = values[Control.EXPOSURE] * (1 + values[Control.GAIN] / 30) / 8
        if values.get(Control.AUTO_FOCUS):
            values[Control.FOCUS] = self.autofocus_finds
        blur = 0.3 + abs(values.get(Control.FOCUS, self.sharp_at) - self.sharp_at) / 15
        return True, cv2.convertScaleAbs(cv2.GaussianBlur(PATTERN * level, (0, 0), blur))


@pytest.fixture
def webcam():
    return Webcam()


@pytest.mark.parametrize(
    ("mains", "code", "exposures"), [(50, 1, (100, 200, 300)), (60, 2, (83, 167, 250))]
)
def test_it_locks_at_the_brightness_that_it_chose_in_whole_flickers(webcam, mains, code, exposures):
    camera = webcam.open(mains)
    assert (webcam.get(Control.EXPOSURE_MODE), webcam.get(Control.AUTO_WHITE_BALANCE)) == (1, 0)
    assert webcam.get(Control.MAINS) == code
    for level in (120, 60, 30):
        assert camera.read().image.mean() == pytest.approx(level, rel=0.2)
        assert webcam.get(Control.EXPOSURE) in exposures
        camera.expose(0.5)


def test_values_left_by_a_killed_program_are_reset_and_none_are_left(webcam):
    webcam.values |= {Control.EXPOSURE_MODE: 1, Control.EXPOSURE: 3, Control.AUTO_FOCUS: 0}
    with closing(webcam.open()) as camera:
        assert camera.read().image.mean() == pytest.approx(120, rel=0.2)
    assert webcam.values.items() >= AUTOMATIC.items()
    assert webcam.released


def test_it_focuses_once_holds_still_and_remembers(webcam, tmp_path):
    saved = SavedFocus(tmp_path / "focus.json")
    camera = webcam.open(saved=saved)
    assert camera.wants_focus
    started = webcam.now
    camera.focus(Area())
    assert webcam.now - started < 4
    assert (camera.wants_focus, webcam.get(Control.AUTO_FOCUS)) == (False, 0)
    again = Webcam()
    again.autofocus_finds = 200
    assert not again.open(saved=saved).wants_focus
    assert (again.get(Control.AUTO_FOCUS), again.get(Control.FOCUS)) == (0, 60)


@pytest.mark.parametrize(("finds", "kept"), [(200, 50), (60, 60)])
def test_a_new_focus_is_kept_only_if_it_is_no_worse(webcam, tmp_path, finds, kept):
    (saved := SavedFocus(tmp_path / "focus.json")).save("USB camera 2", 50)
    webcam.autofocus_finds = finds
    webcam.open(saved=saved).focus(Area(0.2, 0.2, 1.3, 0.9))
    assert webcam.get(Control.FOCUS) == saved.position("USB camera 2") == kept


@pytest.mark.parametrize("text", ["", "[1]", '{"USB camera 2": "near"}', '{"USB camera 2": NaN}'])
def test_a_damaged_focus_file_means_focusing_again(webcam, tmp_path, text):
    (tmp_path / "focus.json").write_text(text)
    assert webcam.open(saved=SavedFocus(tmp_path / "focus.json")).wants_focus


def test_one_with_no_controls_starts_at_once(webcam):
    webcam.values = {}
    camera = webcam.open()
    camera.expose(2)
    camera.focus(Area())
    assert (webcam.now, camera.wants_focus) == (0, False)


def test_bad_frames_are_passed_over_in_silence_until_it_is_unplugged(webcam, capfd):
    camera = webcam.open()
    webcam.bad_frames = ["lost", "torn", "lost"]
    assert camera.read().image.any()
    webcam.bad_frames = ["lost"] * 100
    with pytest.raises(CameraError, match="WEBCAM_STOPPED"):
        camera.read()
    assert not capfd.readouterr().err


def test_a_device_that_is_no_camera_has_no_controls():
    controls = WebcamControls(os.devnull)
    assert controls.get(Control.GAIN) is controls.limits(Control.GAIN) is None
    assert not controls.set(Control.GAIN, 1)
