"""No table keeps a PIN that a stranger could know."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hardware import machine
from kiosk.app.start import build_kiosk
from kiosk.settings import pins
from kiosk.settings.file import load_settings
from kiosk.settings.store import SettingsStore
from kiosk.text.errors import explain
from kiosk.text.settings import settings_template
from tests.driven_table import make_table


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def switch_on(make_rig, file):
    def start():
        store = SettingsStore(file, template=settings_template)
        return make_rig(make_table(settings=store.load()), store=store)

    return start


def pin_on_screen(rig):
    return rig.text.partition("your PIN is ")[2][:4]


def test_the_menu_needs_the_pin_and_guessing_locks_it(rig):
    for _ in range(3):
        rig.open_service("6543")
        assert "Wrong PIN" in rig.text
        rig.skip(31)
    rig.press("fix")
    rig.choose("Service")
    assert "Too many tries" in rig.text
    rig.skip(120)
    rig.open_service()
    assert "Games and dice" in rig.text


def test_made_up_pins_differ_and_are_never_easy(monkeypatch):
    assert len({SettingsStore().load().pin for _ in range(20)}) > 10
    draws = iter([6543, 0, 7777, 42])
    monkeypatch.setattr(pins.secrets, "randbelow", lambda limit: next(draws))
    assert pins.made_up_pin() == "0042"


@pytest.mark.parametrize("text", [None, "volume = 3\n"], ids=["new", "a file with no PIN"])
def test_a_made_up_pin_is_shown_until_it_is_noted(switch_on, file, text, caplog):
    if text:
        file.write_text(text)
    rig = switch_on()
    shown = pin_on_screen(rig)
    assert text or pin_on_screen(switch_on()) == shown
    rig.press("fix")
    rig.choose("Service")
    rig.dial(*map(int, shown))
    rig.press("fix")
    assert pin_on_screen(rig) == shown
    rig.open_service(shown)
    assert "Games and dice" in rig.text
    rig = switch_on()
    assert (pin_on_screen(rig), rig.view.settings.pin, shown in caplog.text) == ("", shown, False)


def test_a_pin_that_is_typed_into_the_file_is_not_shown(switch_on, file):
    shown = pin_on_screen(switch_on())
    file.write_text(file.read_text().replace(f'\npin = "{shown}"', '\npin = "0000"'))
    rig = switch_on()
    assert (rig.view.settings.pin, "PIN" in rig.text) == ("0000", False)


def test_the_published_pin_must_be_changed_before_anything_opens(switch_on, file):
    file.write_text('pin = "6543"\n')
    rig = switch_on()
    rig.open_service("6543")
    rig.press("roll fix")
    assert "Play Classic" in rig.text
    rig.open_service("6543")
    for too_easy in ((6, 5, 4, 3), (0, 0, 0, 0)):
        rig.press("roll")
        rig.dial(*too_easy)
        assert "Too easy" in rig.text
    rig.press("roll")
    rig.dial(0, 4, 7, 2)
    rig.press("roll")
    assert ("Games and dice" in rig.text, load_settings(file).pin) == (True, "0472")


@pytest.mark.skipif(sys.platform != "linux", reason="it runs the service's own shell line")
@pytest.mark.parametrize("name", ["reset-pin", "reset-pin.txt"])
def test_reset_pin_works_once(tmp_path, file, name):
    unit = (Path(machine.__file__).parents[1] / "systemd/shipcrew.service").read_text()
    line = unit.replace("\\\n", " ").partition("ExecStartPre=-+")[2].splitlines()[0]
    for old, new in {
        "$$": "$",
        "/boot/firmware": f"{tmp_path}/boot",
        "/var/lib/ship-captain-crew": str(tmp_path),
        "-o shipcrew": f"-o {os.getuid()}",
        "sync": "true",
    }.items():
        line = line.replace(old, new)

    def boot():
        subprocess.run(shlex.split(line), check=True)
        app = build_kiosk(tmp_path, None, {"dice": "software"}, (), windowed=True)
        app.close()
        return app.inbox.view.settings

    (tmp_path / "boot").mkdir()
    (tmp_path / "boot" / name).touch()
    file.write_text('pin = "0000"\n')
    assert (settings := boot()).shows_pin
    assert settings.pin == load_settings(file).pin != "0000"
    SettingsStore(file).save("pin", "1212")
    assert (boot().pin, list((tmp_path / "boot").iterdir())) == ("1212", [])


@pytest.mark.parametrize("slip", ["pin 1402", 'pin = ["1402"]', 'pin = "14022"', "1402 pin"])
def test_a_mistake_in_the_pins_line_does_not_give_it_away(file, slip):
    file.write_text(f"{slip}\n")
    store = SettingsStore(file)
    store.load()
    mistake = store.problem.cause
    assert "1402" not in f"{explain(mistake, whole_paths=False)} {mistake!r}"
