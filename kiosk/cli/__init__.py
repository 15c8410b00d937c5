"""The `shipcrew` command."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from hardware.camera import CameraError
from kiosk.cli.commands import shipcrew
from kiosk.rules.options import SenselessRulesError
from kiosk.userfiles import BadInputError


def _refuse(cause: str) -> NoReturn:
    click.echo(f"shipcrew: {' '.join(cause.splitlines())}", err=True)
    sys.exit(2)


def main(arguments: Sequence[str] | None = None) -> None:
    logging.basicConfig(format="shipcrew: %(message)s")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")  # we name each cause ourselves, in one line
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")  # for a name that the terminal has no letters for
    try:
        shipcrew.main(arguments, "shipcrew", standalone_mode=False)
    except click.ClickException as error:
        _refuse(error.format_message())
    except (BadInputError, CameraError, SenselessRulesError) as error:
        _refuse(str(error))
    except click.Abort:
        sys.exit(130)
