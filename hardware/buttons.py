"""The three lit buttons, through gpiozero."""

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, chdir, suppress
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardware.faults import Fault, HardwareError

# With lgpio a level must last this long to count, so a longer time would lose quick taps.
_BOUNCE_SECONDS = 0.02


class Button(StrEnum):
    ROLL = "roll"
    STAND = "stand"
    FIX = "fix"


class PinError(HardwareError):
    """The GPIO pins cannot be used."""


def _header_chip(lgpio: Any, devices: Path) -> int:
    """Kernel updates renumber the chips, so the header's is found by its label."""
    chips = {int(chip.name[8:]): chip for chip in devices.glob("gpiochip[0-9]*")}
    for number in sorted(chips):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label.startswith(("pinctrl-rp1", "pinctrl-bcm2")):
                return number
    if not all(os.access(chip, os.R_OK | os.W_OK) for chip in chips.values()):
        raise PinError(Fault.PINS_FORBIDDEN)
    raise PinError(Fault.NO_HEADER)


def pi_pins(devices: Path = Path("/dev")) -> Any | None:
    """The pin factory for a Pi's header, or None on a machine without lgpio."""
    if not find_spec("lgpio"):
        return None
    try:
        # As it loads, lgpio makes a pipe in the working directory, which may not be writable.
        with TemporaryDirectory() as writable, chdir(writable):
            import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=_header_chip(lgpio, devices))
    except PinError:
        raise
    except Exception as error:  # lgpio raises its own type, which exists only once it is imported
        raise PinError(Fault.PINS_FAILED, "", error) from error


class Panel:
    """`on_change` runs on gpiozero's thread, where one exception kills all buttons."""

    def __init__(
        self,
        pin_factory: Any,
        pins: Mapping[Button, tuple[int, int]],
        on_change: Callable[[Button, bool], None],
    ) -> None:
        """`pins` gives each button's switch and lamp. Switches are wired to ground.

        `on_change` is told which switch changed, and whether it is now closed.
        """
        import gpiozero

        self._switches, self._lamps = {}, {}
        with ExitStack() as devices:
            try:
                for button, (switch_pin, lamp_pin) in pins.items():
                    switch = devices.enter_context(
                        gpiozero.Button(
                            switch_pin, bounce_time=_BOUNCE_SECONDS, pin_factory=pin_factory
                        )
                    )
                    self._switches[button] = switch
                    switch.when_pressed = partial(on_change, button, True)
                    switch.when_released = partial(on_change, button, False)
                    lamp = gpiozero.LED(lamp_pin, pin_factory=pin_factory)
                    self._lamps[button] = devices.enter_context(lamp)
            except Exception as error:
                raise PinError(Fault.PIN_FAILED, button.name, error) from error
            self._devices = devices.pop_all()

    @property
    def held(self) -> list[Button]:
        return [button for button, switch in self._switches.items() if switch.is_pressed]

    def light(self, lit: Collection[Button]) -> None:
        for button, lamp in self._lamps.items():
            if lamp.is_lit != (button in lit):
                lamp.toggle()

    def close(self) -> None:
        self._devices.close()
