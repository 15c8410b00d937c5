"""`shipcrew doctor`: a line for each part of the table."""

import json
from pathlib import Path

import click

from kiosk.doctor import as_line
from kiosk.doctor.findings import findings


def print_findings(data: Path, config: Path | None, as_json: bool) -> bool:
    """Whether all is well."""
    well = True
    for finding in findings(data, config):
        well &= finding.ok
        click.echo(json.dumps(finding._asdict()) if as_json else as_line(finding))
    return well
