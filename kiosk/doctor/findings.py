"""Every check, in the order that they are reported."""

from collections.abc import Iterator
from pathlib import Path

from hardware.machine import Machine
from kiosk.doctor import Finding, devices
from kiosk.doctor.data import check_journal, check_settings, check_storage


def findings(data: Path, config: Path | None, devices_are_free: bool = True) -> Iterator[Finding]:
    """The camera, pins, screen and speaker each allow one program at a time."""
    settings, finding = check_settings(config or data / "settings.toml")
    machine = Machine()
    yield finding
    yield check_storage(data)
    yield check_journal(data / "journal.sqlite")
    if devices_are_free:
        yield from devices.check_camera(settings)
    yield devices.check_reader()
    if devices_are_free:
        yield devices.check_buttons(settings, machine)
        yield devices.check_display()
        yield devices.check_sound(settings.speaker)
    yield devices.check_clock(machine)
    yield from devices.check_power_and_heat(machine)
