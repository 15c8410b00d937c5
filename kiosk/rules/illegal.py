"""Why a game cannot take a move. `kiosk.text.rules` puts each reason into words."""

from enum import Enum, auto


class Illegal(Enum):
    """The comments give the values that go with a reason."""

    NO_SUCH_FACE = auto()  # the face
    WRONG_COUNT = auto()  # how many dice are due, and how many were thrown
    KEEPING_NOT_ALLOWED = auto()
    NO_CARGO_TO_KEEP = auto()
    FACE_NOT_IN_CARGO = auto()  # the face
    KEEP_FIRST = auto()  # the faces that could be kept
    NO_CARGO_TO_STAND_ON = auto()
    NOTHING_TO_GIVE_UP = auto()
    NO_SUCH_SCORE = auto()  # the score, and then every one that the rules can give
    TURN_BEGUN = auto()
    OPENING_FIRST = auto()
    RESULT_STILL_OPEN = auto()
    GAME_OVER = auto()
    NO_PLAYERS = auto()
    OTHER_SEATS = auto()
    ALREADY_SEATED = auto()  # the player's name
    TABLE_FULL = auto()
    TOO_LATE_TO_JOIN = auto()
    CANNOT_LEAVE = auto()
    NOTHING_TO_UNDO = auto()


class IllegalMoveError(ValueError):
    def __init__(self, reason: Illegal, *values: int | str) -> None:
        super().__init__(reason, *values)
        self.reason, self.values = reason, values
