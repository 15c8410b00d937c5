"""What the referee is given can be kept, played again, and counted."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from kiosk.cli import fit_chances
from kiosk.recordings.folder import MOST_GAMES, RecordingFolder, kept_recordings
from kiosk.recordings.lines import read_recording
from kiosk.recordings.recorder import Recorder
from kiosk.recordings.replay import inputs_in, table_for
from kiosk.referee.chances import camera, people
from kiosk.store.journal import Journal
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, regular, write_clip
from tests.soak.eyes import AsEvents
from tests.soak.games import play_game

KEPT_GAMES = sorted(Path(__file__).parents[1].glob("recordings/*.jsonl"))


def replayed(path):
    table = table_for(recording := read_recording(path))
    for at, given in inputs_in(recording):
        table.take(at, given)
    return table.view.state.totals, recording.totals


def soak_recording(path, seed):
    recorder = Recorder()
    play_game(seed, AsEvents, rounds=2, listener=recorder.hear)
    path.write_text(recorder.text)
    return path


@pytest.mark.parametrize("path", KEPT_GAMES, ids=lambda path: path.stem)
def test_a_kept_game_gives_the_totals_on_its_last_line(path):
    shown, right = replayed(path)
    assert shown == right


@pytest.mark.parametrize("seed", range(6))
def test_a_game_with_answers_and_presses_ends_as_it_did(tmp_path, seed):
    shown, then = replayed(soak_recording(tmp_path / "game.jsonl", seed))
    assert shown == then


def test_a_recording_of_a_clip_gives_the_same_events(shipcrew, tmp_path):
    clip, record = tmp_path / "clip.avi", tmp_path / "game.jsonl"
    write_clip(clip, throws=2)
    filmed = shipcrew("watch", "--json", "--record", record, clip)
    assert [json.loads(line)["event"] for line in filmed[1]].count("roll") >= 1
    assert shipcrew("watch", "--json", record) == filmed


def test_a_file_that_is_no_recording_is_never_replaced(shipcrew, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    status, _, error = shipcrew("watch", "--record", notes, KEPT_GAMES[0])
    assert (status, notes.read_text()) == (2, "mine")
    assert "no recording" in "".join(error)


@pytest.mark.parametrize("line", ["{", '{"t": 1, "ids": [999]}', '{"t": "soon"}', "[]"])
def test_a_damaged_line_is_named(shipcrew, tmp_path, line):
    lines = KEPT_GAMES[0].read_text().splitlines()
    (path := tmp_path / "game.jsonl").write_text("\n".join([*lines[:2], line, *lines[2:]]))
    status, _, (error,) = shipcrew("watch", path)
    assert (status, "line 3" in error) == (2, True)


def test_the_kiosk_keeps_a_game_with_its_correction_and_no_names(make_rig, path):
    table = make_table(Journal(path), ScriptedSensor(), rounds=1)
    rig = make_rig(table)
    table.start([regular("Marguerite"), regular("Bob")], rig.clock.now)
    for rest in ("A6 B5 C4 D2 E3", "", "F6 G5 H4 I1 J1"):
        table.sensor.rest(rest)
        rig.wait(1)
    table.correct(1, (6, 5, 4, 2, 6), rig.clock.now)
    rig.enter("stand")
    (kept,) = kept_recordings(path.parent)
    assert replayed(kept) == ((8, 2), (8, 2))
    assert "Marguerite" not in kept.read_text()


def test_only_the_latest_games_are_kept(tmp_path):
    folder = RecordingFolder(tmp_path)
    for number in range(MOST_GAMES + 3):
        folder.keep(number, "so far")
        folder.keep(number, str(number))
    kept = [int(path.read_text()) for path in kept_recordings(tmp_path)]
    assert kept == list(range(3, MOST_GAMES + 3))


def test_fitting_counts_right_games_and_leaves_out_wrong_ones(tmp_path):
    right, wrong = soak_recording(tmp_path / "right.jsonl", 1), tmp_path / "wrong.jsonl"
    wrong.write_text(right.read_text() + '{"totals": [99, 99]}\n')

    def counts(*files):
        result = CliRunner().invoke(
            fit_chances.main, [*map(str, files), "--output", tmp_path / "counts"]
        )
        assert f"1 of {len(files)} games" in result.output
        return json.loads((tmp_path / "counts").read_text())

    assert counts(right, wrong) == counts(right)
    assert counts(right)["found.throw"]["all"] >= 4


@pytest.mark.parametrize("chances", [people, camera])
def test_every_row_of_chances_sums_to_one(chances):
    sums = {}
    for (table, row, _), chance in chances._chances.items():
        sums[table, row] = sums.get((table, row), 0) + chance.p
    assert list(sums.values()) == pytest.approx([1] * len(sums))
