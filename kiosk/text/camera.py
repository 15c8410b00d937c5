"""The camera's state, its faults and its questions."""

from kiosk.referee.accounts import Doubt
from kiosk.referee.questions import Ask, Reply
from kiosk.referee.referee import Retraction
from kiosk.rules.events import Source
from kiosk.rules.state import State
from kiosk.sensing.sensor import CameraFault, CameraProblem
from kiosk.table.view import CameraState, View
from kiosk.text.settings import berth_names
from kiosk.text.words import count_dice, listed, spaced
from vision.dice import WHY, Problem
from vision.tracker.landings import Blindness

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
    CameraState.BLIND: "Cannot see",
}
REPLIES = {
    Reply.MY_THROW: "That was my throw",
    Reply.NOT_A_THROW: "Not a throw",
    Reply.NEXT_PLAYER: "Next player",
}
RETRACTIONS = {
    Retraction.HANDLING: "Those were only put back.",
    Retraction.PART: "That was only part of a throw.",
    Retraction.FOURTH_THROW: "That was a fourth throw.",
    Retraction.BROKEN_RULE: "That throw did not count.",
    Retraction.OTHER_SEAT: "The turn was not whose it seemed.",
    Retraction.MISREAD: "That throw has been read again.",
}
_FAULTS = {
    CameraFault.SILENT: "the camera stopped answering",
    CameraFault.PROCESS_ENDED: "the camera process ended",
    CameraFault.CLIP_ENDED: "the clip has ended",
}
BLINDNESS = {
    Blindness.DARK: "the tray is too dark to see; add some light",
    Blindness.BLURRED: "the camera is out of focus; check its lens",
    Blindness.SHAKING: "the camera is shaking; steady it",
    Blindness.FLICKER: "the light is flickering; shade the tray from it",
}
_DOUBTS = {
    Doubt.TOO_FEW: "the camera sees {seen} thrown, and this throw needs {due}; throw the rest",
    Doubt.TOO_MANY: "the camera sees {seen} thrown, and this throw needs {due}; throw again",
    Doubt.KEPT_TOO_SOON: "that {first} needs a {berth} first; throw it too",
    Doubt.LEFT_IN_TRAY: "{each} cannot be kept; throw the rest",
    Doubt.CARGO_KEPT: "the cargo is thrown both together; throw the other die too",
    Doubt.NONE_KEPT: "one die was thrown and none kept; throw the other, or enter the throw",
    Doubt.BANKED_THROWN: "banked dice stay out, so {name} throws only {seen}",
    Doubt.FOURTH_THROW: "{name} has no throws left, so that one does not count",
    Doubt.SET_DOWN: "{faces} were set down one by one; throw them, or was that a throw?",
    Doubt.TURNED: "that die was turned over, and still counts as {first}; turn it back",
    Doubt.KNOCKED: "a die was knocked over; was the throw {faces}?",
    Doubt.UNSEEN: "{faces} landed while the camera could not see; was that {name}'s throw?",
    Doubt.PUT_DOWN: "was {faces} {name}'s throw, or were the dice only put down?",
    Doubt.WHOSE_THROW: "was {faces} {name}'s throw, or the next player's?",
}


def dice_status(view: View) -> str:
    state = f": {CAMERA_STATES[view.camera.state].lower()}" if view.camera_in_play else ""
    return DICE_IN_PLAY[view.source] + state


def explain_camera_problem(problem: CameraProblem) -> str:
    return problem.detail or _FAULTS[problem.fault]


def why_asked(ask: Ask, state: State) -> str:
    if isinstance(ask.problem, Blindness):
        return BLINDNESS[ask.problem]
    if isinstance(ask.problem, Problem):
        if ask.counted:
            return f"a die is hard to read; was that {spaced(ask.guess)}?"
        if Reply.MY_THROW in ask.replies:
            return f"{WHY[ask.problem]}. Or was that {spaced(ask.guess)}?"
        return WHY[ask.problem]
    numbers, names = ask.numbers or (0,), berth_names(state.rules)
    why = _DOUBTS[ask.problem].format(
        seen=count_dice(numbers[0]),
        due=numbers[-1],
        first=numbers[0],
        each=listed([f"the {face}" for face in numbers]),
        berth=names[min(len(state.turn.banked), len(names) - 1)],
        faces=spaced(ask.guess),
        name=state.players[ask.seat].name,
    )
    is_taken_as_next = ask.counted and Reply.NEXT_PLAYER in ask.replies and not why.endswith("?")
    return f"{why}. Or was that the next player's throw?" if is_taken_as_next else why


def question(ask: Ask, state: State) -> str:
    why = why_asked(ask, state)
    return why[0].upper() + why[1:] + "." * (not why.endswith("?"))
