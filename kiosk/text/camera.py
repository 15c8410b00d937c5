"""The camera's state, its faults and its questions."""

from kiosk.referee.hypotheses import Doubt
from kiosk.referee.questions import Ask, Reply
from kiosk.referee.referee import Retraction
from kiosk.rules.events import Source
from kiosk.rules.state import State
from kiosk.sensing.sensor import CameraFault, CameraProblem
from kiosk.table.view import CameraState, View
from kiosk.text.captions import Caption
from kiosk.text.hardware import explain_cause
from kiosk.text.language import for_tr, tr
from kiosk.text.settings import berth_names
from kiosk.text.words import listed, name_of, sentences, spaced
from vision.dice import Problem
from vision.tracker.landings import Blindness

DICE_IN_PLAY = {
    Source.CAMERA: for_tr("Real dice"),
    Source.ENTERED: for_tr("Real dice, by button"),
    Source.REPORTED: for_tr("Real dice, by button"),
    Source.SOFTWARE: for_tr("Software dice"),
    Source.DEMO: for_tr("Demo dice"),
}
CAMERA_STATES = {
    CameraState.ABSENT: for_tr("No camera"),
    CameraState.READY: for_tr("Ready"),
    CameraState.HAND: for_tr("Hand in tray"),
    CameraState.READING: for_tr("Reading"),
    CameraState.ASKING: for_tr("Check the dice"),
    CameraState.BLIND: for_tr("Cannot see"),
}
REPLIES = {
    Reply.MY_THROW: for_tr("That was my throw"),
    Reply.NOT_A_THROW: for_tr("Not a throw"),
    Reply.NEXT_PLAYER: for_tr("Next player"),
}
RETRACTIONS = {
    Retraction.HANDLING: for_tr("Those were only put back."),
    Retraction.PART: for_tr("That was only part of a throw."),
    Retraction.FOURTH_THROW: for_tr("That was a fourth throw."),
    Retraction.BROKEN_RULE: for_tr("That throw did not count."),
    Retraction.OTHER_SEAT: for_tr("The turn was not whose it seemed."),
    Retraction.MISREAD: for_tr("That throw has been read again."),
}
_FAULTS = {
    CameraFault.SILENT: for_tr("the camera stopped answering"),
    CameraFault.PROCESS_ENDED: for_tr("the camera process ended"),
    CameraFault.CLIP_ENDED: for_tr("the clip has ended"),
}
# Each question is a headline, and then what to do.
BLINDNESS = {
    Blindness.DARK: (for_tr("The tray is too dark to see."), for_tr("Add some light.")),
    Blindness.BLURRED: (for_tr("The camera is out of focus."), for_tr("Check its lens.")),
    Blindness.SHAKING: (for_tr("The camera is shaking."), for_tr("Steady it.")),
    Blindness.FLICKER: (for_tr("The light is flickering."), for_tr("Shade the tray from it.")),
}
_PROBLEMS = {
    Problem.COCKED: (for_tr("A die is leaning."), for_tr("Lay it flat or throw it again.")),
    Problem.STACKED: (for_tr("A die is on top of another."), for_tr("Throw it again.")),
    Problem.COVERED: (for_tr("A die is partly hidden."), for_tr("Clear the view.")),
    Problem.OUT_OF_FRAME: (for_tr("A die is at the picture's edge."), for_tr("Move it in.")),
    Problem.BLURRED: BLINDNESS[Blindness.BLURRED],
    Problem.DARK: BLINDNESS[Blindness.DARK],
    Problem.LOW_ANGLE: (for_tr("The camera is too low."), for_tr("Raise the camera.")),
    Problem.UNKNOWN_FACE: (for_tr("A die shows no pips."), for_tr("Say what it counts as.")),
    Problem.UNCLEAR: (for_tr("A die is hard to read."), for_tr("Nudge it.")),
}
_DOUBTS = {
    Doubt.TOO_FEW: (
        for_tr("Throw the rest."),
        for_tr("The camera sees {first} thrown, and this throw needs {due}."),
    ),
    Doubt.TOO_MANY: (
        for_tr("Too many dice: throw again."),
        for_tr("The camera sees {first} thrown, and this throw needs {due}."),
    ),
    Doubt.KEPT_TOO_SOON: (for_tr("That {first} needs a {berth} first."), for_tr("Throw it too.")),
    Doubt.LEFT_IN_TRAY: (for_tr("{each} cannot be kept."), for_tr("Throw the rest.")),
    Doubt.CARGO_KEPT: (
        for_tr("The cargo is thrown both together."),
        for_tr("Throw the other die too."),
    ),
    Doubt.NONE_KEPT: (
        for_tr("One die was thrown and none kept."),
        for_tr("Throw the other, or enter the throw."),
    ),
    Doubt.BANKED_THROWN: (for_tr("Banked dice stay out."), for_tr("{name} throws only {first}.")),
    Doubt.FOURTH_THROW: (for_tr("{name} has no throws left."), for_tr("That one does not count.")),
    Doubt.SET_DOWN: (
        for_tr("Was that a throw?"),
        for_tr("{faces} were set down one by one. If not, throw them."),
    ),
    Doubt.TURNED: (
        for_tr("That die was turned over."),
        for_tr("It still counts as {first}. Turn it back."),
    ),
    Doubt.KNOCKED: (for_tr("A die was knocked over."), for_tr("Was the throw {faces}?")),
    Doubt.UNSEEN: (
        for_tr("Was that {name}'s throw?"),
        for_tr("{faces} landed while the camera could not see."),
    ),
    Doubt.PUT_DOWN: (
        for_tr("Was that {name}'s throw?"),
        for_tr("{faces} may only have been put down."),
    ),
    Doubt.WHOSE_THROW: (
        for_tr("Whose throw was that?"),
        for_tr("{faces} was either {name}'s or the next player's."),
    ),
    Doubt.TURN_OVER: (for_tr("Has {name} had three throws?"), for_tr("If not, throw again.")),
}


def dice_status(view: View) -> str:
    dice = tr(DICE_IN_PLAY[view.source])
    return f"{dice}: {tr(CAMERA_STATES[view.camera.state])}" if view.camera_in_play else dice


def explain_camera_problem(problem: CameraProblem) -> str:
    return explain_cause(problem.cause) if problem.cause else tr(_FAULTS[problem.fault])


def question(ask: Ask, state: State) -> Caption:
    if isinstance(ask.problem, Blindness):
        return Caption(*map(tr, BLINDNESS[ask.problem]))
    if isinstance(ask.problem, Problem) and ask.counted:
        guess = tr("Was that {faces}?", faces=spaced(ask.guess))
        return Caption(guess, tr(_PROBLEMS[Problem.UNCLEAR][0]))
    if isinstance(ask.problem, Problem):
        headline, advice = map(tr, _PROBLEMS[ask.problem])
        guess = tr("Or was that {faces}?", faces=spaced(ask.guess))
        return Caption(headline, sentences(advice, guess * (Reply.MY_THROW in ask.replies)))
    numbers, names = ask.numbers or (0,), berth_names(state.rules)
    values = {
        "first": numbers[0],
        "due": numbers[-1],
        "each": listed(list(map(str, numbers))),
        "berth": names[min(len(state.turn.banked), len(names) - 1)],
        "faces": spaced(ask.guess),
        "name": name_of(state.players[ask.seat]),
    }
    headline, detail = (tr(part, **values) for part in _DOUBTS[ask.problem])
    if ask.counted and Reply.NEXT_PLAYER in ask.replies and "?" not in headline + detail:
        detail = sentences(detail, tr("Or was that the next player's throw?"))
    return Caption(headline, detail)
