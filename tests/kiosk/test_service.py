"""The landlord's screens, driven through mock pins on a fake clock."""

import csv
from datetime import datetime

import pytest

from hardware import machine
from kiosk.sensing.sensor import Aim
from kiosk.settings.declaration import HOUSE_RULES
from kiosk.settings.file import load_settings
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.text.choices import value_in_words
from kiosk.text.settings import label, settings_template
from tests.driven_table import make_table
from tests.hardware.fake_linux import write
from tests.helpers import ScriptedSensor, regular


@pytest.fixture
def commands(monkeypatch):
    ran = []
    monkeypatch.setattr(machine, "run", lambda *command: ran.append(" ".join(command)))
    return ran


@pytest.fixture
def make_pub(make_rig, tmp_path, commands):
    def make(pi=False):
        if pi:
            (tmp_path / "proc/device-tree").mkdir(parents=True, exist_ok=True)
            (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B\0")
        store = SettingsStore(tmp_path / "settings.toml", template=settings_template)
        table = make_table(
            Journal(tmp_path / "journal.sqlite"), ScriptedSensor(), settings=store.load()
        )
        rig = make_rig(table, store=store, root=tmp_path)
        rig.saved = lambda: load_settings(tmp_path / "settings.toml")
        return rig

    return make


@pytest.fixture
def pub(make_pub):
    rig = make_pub()
    rig.open_service()
    return rig


def test_the_menu_closes_itself(pub):
    pub.choose("House rules")
    pub.skip(50)
    assert "Format" in pub.text
    pub.skip(11)
    assert "Play Classic" in pub.text


def test_every_house_rule_can_be_changed_and_the_file_keeps_its_comments(pub, tmp_path):
    comments = [
        line for line in (tmp_path / "settings.toml").read_text().splitlines() if "#" in line
    ]
    pub.choose("House rules")
    for key, rule in HOUSE_RULES.items():
        pub.choose(label(key))
        if isinstance(rule.allowed, range):
            pub.dial(*[1] * len(pub.top.values))
        elif rule.allowed is not bool:
            pub.choose(value_in_words(key, rule.choices[-1]))
        assert pub.saved().value_of(key) == pub.view.settings.value_of(key) != rule.default
    assert comments == [
        line for line in (tmp_path / "settings.toml").read_text().splitlines() if "#" in line
    ]


def test_a_senseless_rule_is_refused_by_name(pub):
    pub.choose("House rules", "Tie", "The pot carries on")
    assert "only in games that are played for a pot" in pub.text
    assert pub.saved().rules.tie == "draw"


def test_games_on_offer_pub_name_volume_and_rotation(pub):
    pub.choose("Games on offer", "Last orders", "Pot", "ROLL starts", "Race")
    pub.press("fix")
    pub.choose("Pub name")
    pub.spell("A", "B", "Space", "C")
    pub.choose("Volume")
    pub.press("stand stand stand stand stand roll")
    pub.choose("Rotation")
    pub.press("stand roll")
    saved = pub.saved()
    assert [game.name for game in saved.games] == [
        "Race",
        "Classic",
        "Who buys?",
        "Best of three",
        "Best of five",
        "Gold",
        "Last orders",
    ]
    assert (saved.pub_name, saved.volume, saved.rotation) == ("Ab C", 0, 90)
    assert pub.painter.size == (480, 800)


def test_the_clock_is_set(pub, commands, tmp_path):
    pub.machine.is_pi, pub.machine._root = True, tmp_path
    write(tmp_path, {"etc/systemd/system/shipcrew-clock@.service": ""})
    pub.choose("Date and time")
    pub.dial(31, 2, 2027, 19, 0, 5)
    assert "no day 31" in pub.text
    pub.press("roll roll")
    pub.dial(28, 2, 2027, 19, 0, 5)
    seconds = round(datetime(2027, 2, 28, 19, 5).timestamp())
    assert commands == [f"systemctl --no-ask-password start shipcrew-clock@{seconds}"]
    assert pub.machine.clock_is_trusted(pub.clock.now)


def play_as(rig, name):
    rig.table.start([regular(name)], rig.clock.now)
    for turn in range(5):
        rig.table.sensor.rest(("A6 B5 C4 D6 E6", "F6 G5 H4 I6 J6")[turn % 2])
        rig.wait(0.7)
    rig.table.clear(rig.clock.now)
    rig.wait(0.5)


def test_counts_a_rude_name_and_resetting_the_records(make_pub):
    rig = make_pub()
    play_as(rig, "BUM")
    assert "All time | BUM | 60" in rig.text
    rig.open_service()
    rig.choose("Counts")
    assert "Games | 1 | Asks | 0 | Corrections | 0" in rig.text
    rig.press("fix")
    rig.choose("Regulars", "BUM", "Ban this name")
    rig.skip(61)
    assert "All time | Anonymous | 60" in rig.text
    rig.open_service()
    rig.choose("Reset records")
    rig.agree()
    rig.skip(61)
    assert "60" not in rig.text


def test_history_goes_to_a_usb_stick(make_pub, tmp_path, monkeypatch):
    rig = make_pub()
    play_as(rig, "=1+1")
    rig.open_service()
    rig.choose("USB stick", "Export history")
    assert "no USB stick was found" in rig.text
    (stick := tmp_path / "media/usb").mkdir(parents=True)
    monkeypatch.setattr(machine.os.path, "ismount", lambda place: place == stick)
    rig.press("roll roll")
    with (stick / "shipcrew-1/games.csv").open(encoding="utf-8-sig") as sheet:
        assert [(row["Name"], row["Total"]) for row in csv.DictReader(sheet)] == [("'=1+1", "60")]


def test_a_pis_first_boot_walks_through_set_up_once(make_pub, commands):
    rig = make_pub(pi=True)
    rig.press("roll")
    assert rig.lit == {"roll"}
    rig.press("roll roll")
    assert "That was ROLL" in rig.text
    rig.skip(15)
    rig.press("fix")
    assert "Nothing came from STAND" in rig.text
    rig.press("roll roll")
    rig.table.sensor.rest("a1 b2 y3 z4")
    rig.wait(0.3)
    rig.press("roll")
    rig.dial(1, 2, 1, 2)
    rig.press("roll")
    rig.table.sensor.rest("C6 D5 E4 F1 G1")
    rig.wait(0.3)
    assert "The table reads 6 5 4 1 1" in rig.text
    rig.press("roll roll")
    assert "Play Classic" in rig.text
    aims = [command for command in rig.table.sensor.commands if isinstance(command, Aim)]
    assert str(aims[-1].outline) == rig.saved().tray != ""
    rig.app.close()
    rig = make_pub(pi=True)
    rig.open_service((1, 2, 1, 2))
    rig.choose("Shut down")
    rig.agree()
    assert commands == ["systemctl poweroff"]


def test_a_laptop_goes_straight_to_play_and_is_never_shut_down(pub, commands):
    pub.choose("Shut down")
    pub.agree()
    assert "Only a Raspberry Pi" in pub.text
    assert not commands
