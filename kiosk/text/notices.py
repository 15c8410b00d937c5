"""Faults that play goes on through. The journal's and the settings' have their own files."""

from pathlib import Path

from hardware.faults import Cause
from kiosk.sensing.sensor import CameraProblem
from kiosk.text.camera import explain_camera_problem
from kiosk.text.errors import explain
from kiosk.text.hardware import explain_cause
from kiosk.text.language import for_tr, tr
from kiosk.userfiles import BadFileError, FileFault

NO_SOUND = for_tr("No sound: no speaker was found")
CLOCK_JUMPED = for_tr("The clock has jumped, so records run from switch-on")


def no_camera(problem: CameraProblem) -> str:
    return tr(
        "No camera, so ROLL throws software dice: {cause}", cause=explain_camera_problem(problem)
    )


def no_buttons(cause: Cause) -> str:
    return tr("The buttons are not working: {cause}", cause=explain_cause(cause))


def stuck(button: str) -> str:
    return tr("The {button} button is stuck, so it is ignored", button=button)


def chattering(button: str) -> str:
    return tr("The {button} button keeps pressing itself, so it is ignored", button=button)


def faces_not_saved(failure: Exception) -> str:
    cause = explain(failure, whole_paths=False)
    return tr("The taught dice are not saved yet: {cause}", cause=cause)


NO_PHONES = {
    "no-network": for_tr("Phones cannot join: the table has no network"),
    "port-taken": for_tr("Phones cannot join: another program has their port"),
    "no-server": for_tr("Phones cannot join: their server does not start"),
}


def skipped(file: Path, fault: FileFault) -> str:
    return tr("Skipped {cause}", cause=explain(BadFileError(fault, file), whole_paths=False))


def faces_lost(file: str) -> str:
    return tr("{file} cannot be read, so the dice must be taught again", file=file)
