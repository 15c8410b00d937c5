"""Runs a command, and turns bad input or lost output into one line and an exit status."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, TextIO

import click

from hardware.faults import HardwareError
from kiosk.cli import INTERRUPTED
from kiosk.cli.commands import shipcrew
from kiosk.rules.options import SenselessRulesError
from kiosk.userfiles import BadInputError

_READER_LEFT, _REFUSED = 1, 2


def _flush_or_drop(stream: TextIO) -> None:
    """Left in the buffer, it would fail again as Python exits, and print a traceback."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _refuse(cause: str) -> NoReturn:
    with suppress(OSError):
        click.echo(f"shipcrew: {' '.join(cause.splitlines())}", err=True)
    sys.exit(_REFUSED)


def _cause(error: Exception) -> str:
    from kiosk.text.errors import explain  # a start that goes well need not wait for it

    return explain(error)


def run(arguments: Sequence[str] | None) -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    logging.basicConfig(format="shipcrew: %(message)s")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # we name each cause ourselves
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and gain us nothing
    # Without this, Windows can take half a minute to open a webcam.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")  # for a name that the terminal has no letters for
    try:
        shipcrew.main(arguments, "shipcrew", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        _refuse(error.format_message())
    except (BadInputError, HardwareError, SenselessRulesError) as error:
        _refuse(_cause(error))
    except BrokenPipeError:
        sys.exit(_READER_LEFT)
    except OSError as error:
        _refuse(f"{error.filename or 'the output was not written'}: {_cause(error)}")
    except click.Abort:
        sys.exit(INTERRUPTED)
    finally:
        _flush_or_drop(sys.stdout)
        _flush_or_drop(sys.stderr)
