import struct
from contextlib import closing
from unittest.mock import Mock

import numpy as np
import pytest

from hardware.camera import Area, CameraError
from hardware.clip_camera import ClipCamera
from hardware.pi_camera import PiCamera
from hardware.saved_focus import SavedFocus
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
        (
            "AfMode",
            "AfMetering",
            "AfWindows",
            "LensPosition",
            "AeEnable",
            "AwbEnable",
            "ColourGains",
            "ExposureTime",
        ),
        (0, 2, 0),
    )
    return Mock(
        sensor_modes=MODULE_3, camera_controls=controls | {"AnalogueGain": (1.0, 16.0, None)}
    )


def test_the_pi_camera_asks_for_the_full_view_in_opencv_order(picamera):
    picamera.capture_array.return_value = PICTURE
    frame = PiCamera(50, None, lambda: picamera, clock=lambda: 3.0).read()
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
    camera = PiCamera(hertz, None, lambda: picamera, clock)
    clock.now = 2
    camera.read()
    camera.expose(4)
    _, colour, locked, brighter = (call.args[0] for call in picamera.set_controls.call_args_list)
    assert colour == {"AwbEnable": False, "ColourGains": (2.0, 1.5)}
    for controls, light in ((locked, 28_000), (brighter, 112_000)):
        assert controls["ExposureTime"] % flicker == 0
        assert controls["ExposureTime"] * controls["AnalogueGain"] == pytest.approx(light)


def test_a_fixed_focus_pi_camera_is_not_told_to_focus(picamera):
    picamera.camera_controls = {}
    camera = PiCamera(50, None, lambda: picamera)
    assert not camera.wants_focus
    camera.focus(Area())
    picamera.autofocus_cycle.assert_not_called()


def lens(picamera):
    return picamera.set_controls.call_args.args[0]


def test_module_3_waits_for_dice_to_focus_on_and_remembers(picamera, tmp_path):
    saved = SavedFocus(tmp_path / "focus.json")
    camera = PiCamera(50, saved, lambda: picamera)
    picamera.autofocus_cycle.assert_not_called()
    assert (camera.wants_focus, lens(picamera)) == (True, {"AfMode": 0, "LensPosition": 1 / 0.35})
    picamera.capture_metadata.return_value = {"LensPosition": 3.5}
    camera.focus(Area(0.25, 0.5, 0.5, 1.1))
    picamera.set_controls.assert_any_call(
        {"AfMetering": 1, "AfWindows": [(1152, 1296, 1152, 1296)]}
    )
    assert not camera.wants_focus
    picamera.set_controls.reset_mock()
    assert not PiCamera(50, saved, lambda: picamera).wants_focus
    assert lens(picamera) == {"AfMode": 0, "LensPosition": 3.5}


@pytest.mark.parametrize("outcome", [False, TimeoutError])
def test_a_scan_that_fails_puts_the_lens_back(picamera, tmp_path, outcome):
    (saved := SavedFocus(tmp_path / "focus.json")).save("Pi camera", 2.5)
    picamera.autofocus_cycle.side_effect = [outcome]
    picamera.capture_metadata.return_value = {"LensPosition": 11.0}
    PiCamera(50, saved, lambda: picamera, Clock()).focus(Area())
    assert lens(picamera) == {"AfMode": 0, "LensPosition": 2.5}
    assert saved.position("Pi camera") == 2.5


def test_module_2_is_given_ten_bits_though_eight_are_faster(picamera):
    whole = (0, 0, 3280, 2464)
    picamera.sensor_modes = [
        {"size": size, "bit_depth": depth, "fps": fps, "crop_limits": crop}
        for size, crop, speeds in (
            ((640, 480), (1000, 752, 1280, 960), (206, 206)),
            ((1640, 1232), whole, (83, 41)),
            ((3280, 2464), whole, (21, 21)),
        )
        for depth, fps in zip((8, 10), speeds, strict=True)
    ]
    PiCamera(50, None, lambda: picamera)
    sensor = picamera.create_video_configuration.call_args.kwargs["sensor"]
    assert sensor == {"output_size": (1640, 1232), "bit_depth": 10}


@pytest.mark.parametrize("fault", [ImportError, ValueError, IndexError, RuntimeError])
def test_every_way_that_picamera2_fails_to_open_is_a_camera_error(fault):
    with pytest.raises(CameraError, match="PICAMERA2_FAILED"):
        PiCamera(50, None, Mock(side_effect=fault))


def test_a_pi_camera_that_will_not_start_is_let_go(picamera):
    picamera.start.side_effect = RuntimeError("busy")
    with pytest.raises(CameraError, match="busy"):
        PiCamera(50, None, lambda: picamera)
    picamera.close.assert_called_once()


def test_a_pi_camera_that_times_out_is_flushed(picamera):
    picamera.capture_array.side_effect = TimeoutError
    with pytest.raises(CameraError, match="PI_CAMERA_STOPPED"):
        PiCamera(50, None, lambda: picamera).read()
    picamera.cancel_all_and_flush.assert_called_once()


def test_a_clip_gives_every_frame_with_its_own_time(tmp_path):
    write_clip(tmp_path / "clip.avi", throws=1, fps=10)
    with closing(ClipCamera(tmp_path / "clip.avi")) as camera:
        times = [frame.time for frame in iter(camera.read, None)]
    assert times == pytest.approx([n / 10 for n in range(40)])


def test_a_whole_clip_that_claims_more_frames_than_it_has_is_not_cut_short(tmp_path):
    """As one does that was trimmed without re-encoding, or whose sound outlasts its picture."""
    clip = tmp_path / "clip.avi"
    write_clip(clip, throws=1, fps=5)
    contents = bytearray(clip.read_bytes())
    length = contents.index(b"strh") + 40
    contents[length : length + 4] = (500).to_bytes(4, "little")
    clip.write_bytes(contents)
    with closing(ClipCamera(clip)) as camera:
        assert (camera.frame_count, len(list(iter(camera.read, None)))) == (500, 20)


def test_matroska_with_a_long_sound_track_is_told_from_one_cut_short(tmp_path):
    """To the decoder, both only stop before the length that they claim."""
    write_clip(clip := tmp_path / "clip.mkv", throws=1, fps=5)
    contents = bytearray(clip.read_bytes())
    duration = contents.index(b"\x44\x89\x88") + 3
    contents[duration : duration + 8] = struct.pack(">d", 12_000)
    clip.write_bytes(contents)
    with closing(ClipCamera(clip)) as camera:
        assert (camera.frame_count, len(list(iter(camera.read, None)))) == (60, 20)
    clip.write_bytes(contents[: len(contents) // 2])
    with closing(ClipCamera(clip)) as camera, pytest.raises(CameraError, match="CLIP_CUT_SHORT"):
        list(iter(camera.read, None))


def test_a_slow_reader_drops_frames_and_builds_no_backlog(tmp_path):
    write_clip(tmp_path / "clip.avi", throws=1, fps=10)
    clock, lateness = Clock(), []
    with closing(ClipCamera(tmp_path / "clip.avi", live=True, clock=clock)) as camera:
        for frame in iter(camera.read, None):
            lateness.append(clock.now - frame.time)
            clock.now += 0.35
    assert len(lateness) < 14
    assert max(lateness) <= 0.101
