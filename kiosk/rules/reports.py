"""Turns and throws that a person sums up, in place of giving every face.

The rules work on faces, so a report is played as stand-in faces that bank and score the same.
They are never shown, printed or counted as dice.
"""

from itertools import combinations_with_replacement, cycle, islice

from kiosk.rules.contest import FIVE_ALIKE
from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import Rules
from kiosk.rules.turn import DICE, THROWS, Faces, Turn, possible_scores


def cargo_worth(rules: Rules, points: int) -> Faces:
    for cargo in combinations_with_replacement(range(1, 7), 2):
        if Turn(rules, 1, rules.berths, cargo).score == points:
            return cargo
    raise IllegalMoveError(Illegal.NO_SUCH_SCORE, points, *possible_scores(rules))


def whole_turn(rules: Rules, points: int) -> Turn:
    if points == FIVE_ALIKE and rules.five_of_a_kind:
        return Turn(rules, THROWS, five_alike=True, is_reported=True)
    if not points:
        return Turn(rules, THROWS, is_reported=True)
    return Turn(rules, THROWS, rules.berths, cargo_worth(rules, points), is_reported=True)


def faces_banking(turn: Turn, aboard: int, cargo: Faces = ()) -> Faces:
    """A throw that leaves this many dice banked, and with a full crew this cargo."""
    banking = turn.rules.berths[len(turn.banked) : aboard]
    useless = cycle(face for face in range(1, 7) if face not in turn.rules.berths)
    return (*banking, *(cargo or islice(useless, DICE - aboard)))
