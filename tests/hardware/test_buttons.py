import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button, Panel, PinError, pi_pins

PINS = {Button.ROLL: (5, 17), Button.STAND: (6, 27), Button.FIX: (13, 22)}


@pytest.fixture
def pins():
    with closing(MockFactory()) as factory:
        yield factory


def test_a_press_arrives_once_from_another_thread_and_lamps_follow(pins):
    presses = []
    with closing(Panel(pins, PINS, presses.append)) as panel:
        finger = threading.Thread(target=pins.pin(6).drive_low)
        finger.start()
        finger.join()
        pins.pin(6).drive_high()
        assert presses == [Button.STAND]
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


@pytest.mark.parametrize("obeys", [True, False])
def test_the_header_is_found_by_its_label(monkeypatch, tmp_path, obeys):
    labels = {0: "gpio-brcmstb@107d508500", 10: "pinctrl-rp1"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=int,
        gpiochip_close=int,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    factories = SimpleNamespace(
        LGPIOFactory=lambda chip: SimpleNamespace(chip=chip if obeys else 0, close=list)
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", factories)
    if obeys:
        assert pi_pins(tmp_path).chip == 10
    else:
        with pytest.raises(PinError, match="opens chip 0, not 10"):
            pi_pins(tmp_path)
