"""`shipcrew doctor`: a line for each part of the table."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from hardware.machine import Machine
from kiosk.doctor import Finding, devices
from kiosk.doctor.data import check_journal, check_settings, check_storage


def _findings(data: Path, config: Path | None) -> Iterator[Finding]:
    settings, finding = check_settings(config or data / "settings.toml")
    machine = Machine()
    yield finding
    yield check_storage(data)
    yield check_journal(data / "journal.sqlite")
    yield devices.check_camera(settings)
    yield devices.check_reader()
    yield devices.check_buttons(settings, machine)
    yield devices.check_display()
    yield devices.check_sound()
    yield devices.check_clock(machine)
    yield from devices.check_power_and_heat(machine)


def print_findings(data: Path, config: Path | None, as_json: bool) -> bool:
    """Whether all is well."""
    well = True
    for finding in _findings(data, config):
        well &= finding.ok
        mark = "FAULT" if not finding.ok else "note" if finding.fix else "ok"
        fix = f"\n{'':16}{finding.fix}" if finding.fix else ""
        click.echo(
            json.dumps(finding._asdict())
            if as_json
            else f"{mark:6}{finding.check:10}{finding.found}{fix}"
        )
    return well
