"""Why a move was refused."""

from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import MOST_SEATS
from kiosk.text.words import count_dice

_REASONS = {
    Illegal.NO_SUCH_FACE: "a die shows 1 to 6, not {}",
    Illegal.KEEPING_NOT_ALLOWED: "keeping one die needs the house rule cargo_reroll=either",
    Illegal.NO_CARGO_TO_KEEP: "there is no cargo to keep a die from",
    Illegal.FACE_NOT_IN_CARGO: "the cargo has no {} to keep",
    Illegal.KEEP_FIRST: "say which die stays first: keep {} or keep {}",
    Illegal.NO_CARGO_TO_STAND_ON: "there is no cargo to stand on",
    Illegal.NOTHING_TO_GIVE_UP: "only a turn with no crew can be given up",
    Illegal.TURN_BEGUN: "a score is a whole turn, and this one has begun; finish it or stand",
    Illegal.OPENING_FIRST: "everyone throws one die first, to see who starts",
    Illegal.GAME_OVER: "the game is already over",
    Illegal.NO_PLAYERS: "nobody has joined the game",
    Illegal.OTHER_SEATS: "a sitting goes on only with the same seats",
    Illegal.ALREADY_SEATED: "{} already has a seat",
    Illegal.TABLE_FULL: f"the table seats {MOST_SEATS} at most",
    Illegal.TOO_LATE_TO_JOIN: "it is too late to join this game",
    Illegal.CANNOT_LEAVE: "that player cannot leave",
    Illegal.NOTHING_TO_UNDO: "there is nothing to undo",
}


def explain_illegal(error: IllegalMoveError) -> str:
    if error.reason is Illegal.WRONG_COUNT:
        due, thrown = error.values
        return f"this throw needs {count_dice(int(due))}, not {thrown}"
    if error.reason is Illegal.NO_SUCH_SCORE:
        given, *possible = error.values
        return f"no turn scores {given}; these rules can give {', '.join(map(str, possible))}"
    return _REASONS[error.reason].format(*error.values)
