import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import cv2
import pytest

from hardware.clip_camera import ClipCamera
from kiosk.cli.follow import follow_sights, sights_of
from kiosk.cli.transcript import Transcript
from kiosk.settings.values import Settings
from tests.helpers import tray_picture, write_clip

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def replay(shipcrew):
    def run(text, *flags, encoding="utf-8"):
        Path("game.txt").write_bytes(text.encode(encoding))
        return shipcrew("replay", "game.txt", *flags)

    return run


def test_replay_prints_only_surviving_events(replay):
    status, out, _ = replay("65432\n1 1 1 1 1\nundo # stood too soon\n6-1\n6,5,4,6,6\n", "--json")
    assert status == 0
    assert [json.loads(line) for line in out] == [
        {"event": "roll", "seat": 1, "thrown": [2, 3, 4, 5, 6]},
        {"event": "roll", "seat": 1, "thrown": [1, 6]},
        {"event": "turn", "seat": 1, "score": 7},
        {"event": "roll", "seat": 2, "thrown": [4, 5, 6, 6, 6]},
        {"event": "end", "over": False, "totals": [7, 0], "winners": []},
    ]


def test_the_example_game(shipcrew):
    status, out, _ = shipcrew("replay", ROOT / "docs/examples/game.txt", "--set", "rounds=2")
    assert (status, out[-1]) == (0, "Totals: Player 1 15, Player 2 12. Player 1 wins with 15!")


def test_replay_reads_standard_input(shipcrew, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"65432\nstand")))
    _, out, _ = shipcrew("replay", "-", "--players", "1", "--set", "rounds=1", "--json")
    assert json.loads(out[-1]) == {"event": "end", "over": True, "totals": [5], "winners": [1]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_typed_games_as_people_save_them(replay, encoding):
    messy = " 6\t5, 4\N{EN DASH}3\N{NO-BREAK SPACE}2 # olé\r\n\r\n STAND \r"
    assert replay(messy, encoding=encoding) == replay("65432\nstand\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# a game\n\n6 5 4 3 7", "game.txt, line 3: a die shows 1 to 6, not 7"),
        ("6 5 4 3 0", "line 1: a die shows 1 to 6, not 0"),
        ("6 5 4 12", "line 1: a die shows 1 to 6, not 12"),
        ("6 5 4 3", "line 1: this throw needs 5 dice, not 4"),
        ("61111\n65432", "line 2: this throw needs 4 dice, not 5"),
        ("61111\nstand", "line 2: there is no cargo to stand on"),
        ("undo", "line 1: there is nothing to undo"),
        (
            "stnad",
            "line 1: expected dice such as 6 5 4 3 2, score 9, keep 6, stand, finish or undo, "
            "not 'stnad'",
        ),
        ("65432\n" * 11, "line 11: the game is already over"),
        ("", "the game is empty"),
        ("\x89PNG\0\0", "not a text file"),
        pytest.param("#" * 1_000_001, "larger than the limit of 1 MB", id="too large"),
        pytest.param("65432\nundo\n" * 5001, "line 10001: a typed game is limited", id="too long"),
    ],
)
def test_a_bad_typed_game_gets_one_line(replay, text, cause):
    status, out, (line,) = replay(text)
    assert (status, out) == (2, [])
    assert cause in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("read missing.jpg", "missing.jpg: no such file"),
        ("read empty.jpg", "empty.jpg: the file is empty"),
        ("read words.txt", "words.txt: not an image"),
        ("read", "Missing argument"),
        ("watch missing.mp4", "missing.mp4: no such file"),
        ("watch empty.jpg", "empty.jpg: the file is empty"),
        ("watch words.txt", "words.txt: not a video"),
        ("replay missing.txt", "missing.txt: no such file"),
        ("replay words.txt --players 11", "--players"),
        ("replay words.txt --set round=3", "did you mean rounds"),
        ("replay words.txt --set rounds", "KEY=VALUE"),
        ("--set rounds=3 replay words.txt", "flags before `replay`"),
        ("--data . --dice loaded", "dice must be one of"),
        ("--data . --camera missing.mp4", "missing.mp4: no such file"),
        ("--data . --config missing.toml", "missing.toml: no such file"),
        ("juggle", "No such command"),
    ],
)
def test_bad_input_gets_one_line(shipcrew, arguments, cause):
    Path("empty.jpg").touch()
    Path("words.txt").write_text("not a picture\n" * 2000)
    status, out, (line,) = shipcrew(*arguments.split())
    assert (status, out) == (2, [])
    assert cause in line


def test_read_reports_each_file_in_order_despite_a_bad_one(shipcrew):
    Path("dés à lire.png").write_bytes(cv2.imencode(".png", tray_picture([6, 2, 4]))[1])
    files = ["dés à lire.png", "missing.jpg", "dés à lire.png"]
    status, out, err = shipcrew("read", "--json", "--annotate", "seen", *files)
    good, bad, _ = rows = [json.loads(line) for line in out]
    assert (status, len(err), [row["file"] for row in rows]) == (2, 1, files)
    assert set(bad) == {"file", "error"}
    assert (good["sure"], good["problem"], good["why"]) == (True, None, None)
    assert [die["face"] for die in sorted(good["dice"], key=lambda die: die["x"])] == [6, 2, 4]
    assert set(good["dice"][0]) == {"face", "x", "y", "size", "confidence"}
    assert len(list(Path("seen").iterdir())) == 2


def test_watch_follows_a_clip_and_reports_what_a_cut_one_held():
    clip = Path("game.avi")
    truth = write_clip(clip, throws=2)
    clip.write_bytes(clip.read_bytes()[: int(clip.stat().st_size * 0.6)])
    done = in_its_own_process(f"watch --json {clip}")
    roll, end = map(json.loads, done.stdout.splitlines())
    (line,) = done.stderr.splitlines()
    assert (roll["event"], roll["seat"], tuple(roll["thrown"])) == ("roll", 1, truth[0])
    assert 1 < roll["t"] < 2
    assert end == {"event": "end", "over": False, "totals": [0, 0], "winners": []}
    assert done.returncode == 2
    assert "cut short" in line


def test_a_clip_that_leaves_out_its_still_frames_is_followed_as_promptly():
    class WithoutStills(ClipCamera):
        shown = None

        def read(self):
            for frame in iter(super().read, None):
                if self.shown is None or cv2.norm(frame.image, self.shown, cv2.NORM_INF) > 60:
                    self.shown = frame.image
                    return frame
            return None

    truth, lines = write_clip(Path("game.avi"), throws=1), []
    with closing(WithoutStills(Path("game.avi"))) as camera:
        follow_sights(sights_of(camera), Settings(), Transcript(True, lines.append, filmed=True))
    roll = json.loads(lines[0])
    assert tuple(roll["thrown"]) == truth[0]
    assert 0 <= roll["t"] - roll["rested"] < 0.4


def in_its_own_process(arguments):
    command = [sys.executable, "-m", "kiosk", *arguments.split()]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_the_video_libraries_add_nothing_to_the_one_line():
    Path("words.mp4").write_text("not a video\n" * 2000)
    done = in_its_own_process("watch words.mp4")
    assert done.returncode == 2
    assert done.stderr == "shipcrew: words.mp4: not a video, or too damaged to open\n"


def test_demo_with_no_display_plays_a_game_in_the_terminal():
    done = in_its_own_process("demo --seed 1 --set rounds=1")
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].startswith("Totals: ")
    assert "not over" not in done.stdout
    assert done.stderr == ""


def test_starting_imports_nothing_that_only_a_pi_has():
    check = (
        "import sys, kiosk.cli, kiosk.app.start, kiosk.cli.follow, kiosk.cli.read;"
        "print({'gpiozero', 'lgpio', 'picamera2', 'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"set()"


@pytest.mark.parametrize(("fps", "size"), [(10, (480, 640)), (60, (640, 480))])
def test_slow_quick_and_portrait_clips_are_followed(shipcrew, tmp_path, fps, size):
    (truth,) = write_clip(tmp_path / "clip.avi", throws=1, fps=fps, size=size)
    status, lines, _ = shipcrew("watch", tmp_path / "clip.avi", "--json")
    rolls = [event["thrown"] for event in map(json.loads, lines) if event["event"] == "roll"]
    assert (status, rolls) == (0, [list(truth)])


_INTERRUPTED_IMPORT = """
import signal, sys
from kiosk.cli import main
class CtrlC:
    def find_spec(self, name, *rest):
        if name == sys.argv[1]:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, CtrlC())
signal.signal(signal.SIGINT, signal.default_int_handler)
main(["--windowed", "--data", "."])
"""


@pytest.mark.parametrize("module", ["click", "tomlkit", "pygame.base", "kiosk.ui.router"])
def test_ctrl_c_during_start_up_prints_no_traceback(module):
    command = [sys.executable, "-c", _INTERRUPTED_IMPORT, module]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (run.returncode, run.stderr.strip()) == (130, "")


def test_ctrl_c_in_a_finaliser_is_not_lost():
    script = _INTERRUPTED_IMPORT.replace(
        "signal.raise_signal(signal.SIGINT)",
        "type('Doomed', (), {'__del__': lambda self: signal.raise_signal(signal.SIGINT)})()",
    )
    command = [sys.executable, "-c", script, "click"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (run.returncode, run.stderr.strip()) == (130, "")
