"""Faults that play goes on through. The journal's and the settings' have their own files."""

from kiosk.sensing.sensor import CameraProblem
from kiosk.text.camera import explain_camera_problem
from kiosk.text.errors import explain
from kiosk.text.language import tr

NO_SOUND = "No sound: no speaker was found"
CLOCK_JUMPED = "The clock has jumped, so records run from switch-on"


def no_camera(problem: CameraProblem) -> str:
    return f"No camera, so ROLL throws software dice: {explain_camera_problem(problem)}"


def no_buttons(cause: str) -> str:
    return f"The buttons are not working: {cause}"


def stuck(button: str) -> str:
    return f"The {button} button is stuck, so it is ignored"


def chattering(button: str) -> str:
    return f"The {button} button keeps pressing itself, so it is ignored"


def club_not_saved(failure: Exception) -> str:
    cause = explain(failure, whole_paths=False)
    return tr("Regulars and competitions are not being saved: {cause}", cause=cause)
