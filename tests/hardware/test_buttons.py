import os
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button, Panel, PinError, pi_pins
from tests.hardware.fake_linux import write

PINS = {Button.ROLL: (5, 17), Button.STAND: (6, 27), Button.FIX: (13, 22)}


@pytest.fixture
def pins():
    with closing(MockFactory()) as factory:
        yield factory


def test_a_press_arrives_once_from_another_thread_and_lamps_follow(pins):
    presses = []
    with closing(Panel(pins, PINS, lambda *change: presses.append(change))) as panel:
        finger = threading.Thread(target=pins.pin(6).drive_low)
        finger.start()
        finger.join()
        pins.pin(6).drive_high()
        assert presses == [(Button.STAND, True), (Button.STAND, False)]
        assert pins.pin(6).bounce == 0.02
        panel.light({Button.ROLL, Button.FIX})
        panel.light({Button.FIX})
        assert [bool(pins.pin(lamp).state) for lamp in (17, 27, 22)] == [False, False, True]


def test_a_pin_that_cannot_be_had_is_named_and_the_rest_are_freed(pins):
    with pytest.raises(PinError, match="FIX"):
        Panel(pins, PINS | {Button.FIX: (5, 22)}, print)
    Panel(pins, PINS, print).close()


def test_no_lgpio_means_no_pins(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert pi_pins() is None


LGPIO = """
import os

error, SET_PULL_NONE, BOTH_EDGES, RISING_EDGE, FALLING_EDGE = OSError, 128, 3, 1, 2
LABELS = {0: "gpio-brcmstb@107d508500", 10: "pinctrl-rp1"}
gpiochip_open = gpiochip_close = int
LOADED_IN = os.getcwd()


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", LABELS[handle]]
"""


@pytest.fixture
def pi_5(monkeypatch, tmp_path):
    """The real gpiozero, on a stand-in for lgpio. Gives the folder of devices."""
    write(tmp_path, {"lgpio.py": LGPIO, "gpiochip0": "", "gpiochip10": ""})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda factory: 0xD04170)
    yield tmp_path
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


def test_a_pi_5s_header_is_found_by_its_label(pi_5):
    assert pi_pins(pi_5).chip == 10


def test_lgpio_is_loaded_away_from_the_working_directory(pi_5):
    before = Path.cwd()
    pi_pins(pi_5)
    assert Path(sys.modules["lgpio"].LOADED_IN) != Path.cwd() == before


def test_a_broken_lgpio_is_not_taken_for_a_missing_one(pi_5):
    write(pi_5, {"lgpio.py": "raise ImportError('liblgpio.so.1: cannot open')"})
    with pytest.raises(PinError, match="liblgpio"):
        pi_pins(pi_5)


def test_a_lack_of_permission_is_named(pi_5, monkeypatch):
    write(pi_5, {"lgpio.py": LGPIO + "def gpiochip_open(number): raise error"})
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(PinError, match="PINS_FORBIDDEN"):
        pi_pins(pi_5)
