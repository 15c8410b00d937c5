"""Why a move was refused."""

from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import MOST_SEATS
from kiosk.text.language import for_tr, tr, tr_plural

_REASONS = {
    Illegal.NO_SUCH_FACE: for_tr("a die shows 1 to 6, not {first}"),
    Illegal.KEEPING_NOT_ALLOWED: for_tr("keeping one die needs the house rule cargo_reroll=either"),
    Illegal.NO_CARGO_TO_KEEP: for_tr("there is no cargo to keep a die from"),
    Illegal.FACE_NOT_IN_CARGO: for_tr("the cargo has no {first} to keep"),
    Illegal.KEEP_FIRST: for_tr("say which die stays first: keep {first} or keep {second}"),
    Illegal.NO_CARGO_TO_STAND_ON: for_tr("there is no cargo to stand on"),
    Illegal.NOTHING_TO_GIVE_UP: for_tr("only a turn with no crew can be given up"),
    Illegal.TURN_BEGUN: for_tr(
        "a score is a whole turn, and this one has begun; finish it or stand"
    ),
    Illegal.OPENING_FIRST: for_tr("everyone throws one die first, to see who starts"),
    Illegal.RESULT_STILL_OPEN: for_tr("the turns that are left can still change the result"),
    Illegal.GAME_OVER: for_tr("the game is already over"),
    Illegal.NO_PLAYERS: for_tr("nobody has joined the game"),
    Illegal.OTHER_SEATS: for_tr("a sitting goes on only with the same seats"),
    Illegal.ALREADY_SEATED: for_tr("{first} already has a seat"),
    Illegal.TABLE_FULL: for_tr("the table seats {seats} at most"),
    Illegal.TOO_LATE_TO_JOIN: for_tr("it is too late to join this game"),
    Illegal.CANNOT_LEAVE: for_tr("that player cannot leave"),
    Illegal.NOTHING_TO_UNDO: for_tr("there is nothing to undo"),
}


def explain_illegal(error: IllegalMoveError) -> str:
    if error.reason is Illegal.WRONG_COUNT:
        due, thrown = error.values
        return tr_plural(
            "this throw needs {n} die, not {thrown}",
            "this throw needs {n} dice, not {thrown}",
            int(due),
            thrown=thrown,
        )
    if error.reason is Illegal.NO_SUCH_SCORE:
        given, *possible = error.values
        return tr(
            "no turn scores {given}; these rules can give {scores}",
            given=given,
            scores=", ".join(map(str, possible)),
        )
    values = dict(zip(("first", "second"), error.values, strict=False))
    return tr(_REASONS[error.reason], **values, seats=MOST_SEATS)
