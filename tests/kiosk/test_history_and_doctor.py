import csv
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest
from gpiozero.pins.mock import MockFactory

from hardware import cameras, machine
from kiosk.doctor import devices
from kiosk.odds.fairness import chance_if_fair
from kiosk.settings.values import Settings
from kiosk.text.odds import explain_fairness
from tests.helpers import game_of, regular, write_clip
from tests.stored_games import solo, store

AWKWARD = ["=1+1", "+44", "-x", "@SUM(A1)", "007", "TRUE", 'Zoë, "the Bo\'sun"']


@pytest.fixture
def data(tmp_path):
    games = [solo((1, n % 6 + 1), players=[regular(name)]) for n, name in enumerate(AWKWARD)]
    store(tmp_path / "journal.sqlite", *games, replace(game_of("65432/stand"), name="Classic"))
    return tmp_path


def test_history_lists_games_and_records(shipcrew, data):
    status, lines, _ = shipcrew("history", "--data", data)
    assert status == 0
    assert lines[8].endswith("Classic, unfinished: Player 1 5, Player 2 0")
    assert lines[-1] == "  All time    TRUE 7, 007 6, @SUM(A1) 5"
    *games, records = map(json.loads, shipcrew("history", "--data", data, "--json")[1])
    assert [game["seats"][0]["name"] for game in games[:-1]] == AWKWARD
    assert (records["dice"], records["all"][0]) == ("real", {"name": "TRUE", "mark": 7})


def test_names_stay_text_in_a_spreadsheet(shipcrew, data):
    _, lines, _ = shipcrew("history", "--data", data, "--csv")
    assert lines[0].startswith("\N{BYTE ORDER MARK}game,")
    names = [row["name"] for row in csv.DictReader(lines)]
    assert names[: len(AWKWARD)] == [*(f"'{name}" for name in AWKWARD[:-1]), AWKWARD[-1]]


def test_a_seat_that_never_threw_has_no_kind_of_dice(shipcrew, data):
    rows = list(csv.DictReader(shipcrew("history", "--data", data, "--csv")[1]))
    assert [row["dice"] for row in rows[-2:]] == ["real", "none"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full disk to write to")
@pytest.mark.parametrize("flags", [["--csv"], ["--json"], []])
def test_history_into_a_full_disk_gets_one_line(data, flags):
    command = [sys.executable, "-m", "kiosk", "history", "--data", data, *flags]
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert run.returncode == 2
    assert run.stderr == "shipcrew: the output was not written: no space left on device\n"


@pytest.mark.parametrize("verb", ["doctor", "history"])
def test_a_fresh_process_prints_nothing_but_json(data, verb):
    quiet = "PYGAME_HIDE_SUPPORT_PROMPT"
    plain = {name: value for name, value in os.environ.items() if name != quiet}
    command = [sys.executable, "-m", "kiosk", verb, "--data", data, "--json"]
    run = subprocess.run(command, env=plain, capture_output=True, text=True, check=False)
    assert len([json.loads(line) for line in run.stdout.splitlines()]) > len(AWKWARD)


def test_history_changes_nothing_and_names_what_it_cannot_read(shipcrew, data):
    (data / "empty").mkdir()
    assert shipcrew("history", "--data", data / "empty")[:2] == (
        0,
        ["No games have been played yet."],
    )
    assert not list((data / "empty").iterdir())
    assert "no such folder" in shipcrew("history", "--data", data / "typo")[2][0]
    with closing(sqlite3.connect(data / "journal.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 99")
    status, _, (error,) = shipcrew("history", "--data", data)
    assert (status, "newer release" in error) == (2, True)


def doctor(shipcrew, data):
    status, lines, _ = shipcrew("doctor", "--data", data, "--json")
    return status, {finding["check"]: finding for finding in map(json.loads, lines)}


def test_the_doctor_passes_a_sound_table(shipcrew, data):
    write_clip(data / "tray.avi", throws=1)
    (data / "settings.toml").write_text(f"camera = '{data / 'tray.avi'}'")
    status, findings = doctor(shipcrew, data)
    assert status == 0
    assert findings["camera"]["found"].startswith("it sees")
    assert "glare good" in findings["view"]["found"]
    assert findings["journal"]["found"].startswith("8 games")
    assert " ms " in findings["reader"]["found"]


def test_the_doctor_says_how_to_mend_each_fault(shipcrew, data):
    (data / "settings.toml").write_text(f"dice = 'camera'\ncamera = '{data / 'gone.avi'}'")
    (data / "journal.sqlite").write_bytes(b"beer" * 500)
    status, findings = doctor(shipcrew, data)
    assert (status, {name for name, f in findings.items() if not f["ok"] and f["fix"]}) == (
        1,
        {"camera", "journal"},
    )
    assert (data / "journal.sqlite").read_bytes() == b"beer" * 500


def test_the_doctor_names_a_broken_picamera2(tmp_path, monkeypatch):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(devices, "open_camera", open_without_webcams)
    (finding,) = devices.check_camera(Settings())
    assert (finding.ok, finding.found) == (False, "picamera2 failed (numpy.dtype size changed)")


def open_without_webcams(*details):
    cameras.list_webcams = list
    return cameras.open_camera(*details)


def test_the_doctor_fails_a_display_that_is_there_but_will_not_open(monkeypatch):
    monkeypatch.setattr(pygame.display, "set_mode", Mock(side_effect=pygame.error("EGL not found")))
    finding = devices.check_display()
    assert (finding.ok, finding.found) == (False, "the display cannot be opened: EGL not found")
    assert "apt install libegl1" in finding.fix


def test_the_doctor_finds_a_stuck_button(monkeypatch):
    pins = MockFactory()
    monkeypatch.setattr(pins.pin(6), "_set_pull", lambda pull: None)
    monkeypatch.setattr(devices, "pi_pins", lambda: pins)
    assert devices.check_buttons(Settings(), machine.Machine()).found == "STAND held down"


@pytest.mark.parametrize(
    ("bits", "celsius", "faults"),
    [
        ("0x0", 52, []),
        ("0x50005", 52, ["power"]),
        ("0x10000", 81, ["power", "heat"]),
        ("0x40000", 60, ["heat"]),
    ],
)
def test_the_doctor_reports_under_voltage_and_heat(tmp_path, monkeypatch, bits, celsius, faults):
    for name, text in {
        "proc/device-tree/model": "Raspberry Pi 4",
        "sys/class/thermal/thermal_zone0/temp": f"{celsius}000\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "run", lambda *command: f"throttled={bits}\n")
    findings = devices.check_power_and_heat(machine.Machine(tmp_path))
    assert [finding.check for finding in findings if not finding.ok] == faults


def test_the_fairness_test_is_chi_squared_and_knows_its_limits():
    # These counts give 11.08; with five degrees of freedom, tables put the 5% point at 11.07.
    assert chance_if_fair([123, 77, 105, 95, 100, 100]) == pytest.approx(0.05, abs=0.001)
    assert explain_fairness([0, 0, 0, 0, 0, 200]).startswith("Too few throws")
    assert explain_fairness([100] * 6).startswith("No sign of bias")
    assert explain_fairness([100] * 5 + [170]).startswith("Suspicious")
