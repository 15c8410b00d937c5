"""The camera's state, its faults and its questions."""

from kiosk.referee import Ask, Doubt
from kiosk.rules.events import Source
from kiosk.sensing.sensor import CameraFault, CameraProblem
from kiosk.table.view import CameraState, View
from kiosk.text.words import count_dice, listed
from vision.dice import WHY

DICE_IN_PLAY = {
    Source.CAMERA: "Real dice",
    Source.ENTERED: "Real dice, by button",
    Source.REPORTED: "Real dice, by button",
    Source.SOFTWARE: "Software dice",
    Source.DEMO: "Demo dice",
}
CAMERA_STATES = {
    CameraState.ABSENT: "No camera",
    CameraState.READY: "Ready",
    CameraState.HAND: "Hand in tray",
    CameraState.READING: "Reading",
    CameraState.ASKING: "Check the dice",
}
_FAULTS = {
    CameraFault.SILENT: "the camera stopped answering",
    CameraFault.PROCESS_ENDED: "the camera process ended",
    CameraFault.CLIP_ENDED: "the clip has ended",
}
_DOUBTS = {
    Doubt.NONE_KEPT: (
        "the camera sees one die thrown and none kept; throw the other, or enter the throw"
    ),
    Doubt.DICE_TAKEN: "dice were taken from the throw; throw again",
    Doubt.SAME_FACES: "the dice moved but show the same faces; if that was a throw, enter it",
    Doubt.PUT_DOWN: (
        "those dice seem to have been put down; if that was a throw, enter it or throw again"
    ),
    Doubt.KNOCKED: "a banked die was knocked; lift it out, or turn it back",
    Doubt.WHOSE_THROW: "was that the cargo or a new turn? Enter the cargo, or throw again",
}


def dice_status(view: View) -> str:
    state = f": {CAMERA_STATES[view.camera.state].lower()}" if view.camera_in_play else ""
    return DICE_IN_PLAY[view.source] + state


def explain_camera_problem(problem: CameraProblem) -> str:
    return problem.detail or _FAULTS[problem.fault]


def why_asked(ask: Ask) -> str:
    if ask.problem in (Doubt.TOO_FEW, Doubt.TOO_MANY):
        thrown, due = ask.numbers
        remedy = "throw the rest" if thrown < due else "throw again"
        return f"the camera sees {count_dice(thrown)} thrown, and this throw needs {due}; {remedy}"
    if ask.problem is Doubt.LEFT_IN_TRAY:
        dice = listed([f"a {face}" for face in ask.numbers])
        return f"the tray also holds {dice}; clear it and throw again"
    return _DOUBTS[ask.problem] if isinstance(ask.problem, Doubt) else WHY[ask.problem]


def question(ask: Ask) -> str:
    return f"Check the dice: {why_asked(ask)}."
