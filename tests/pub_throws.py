"""Simulated throws, read and judged one picture at a time as a table would."""

import math
from collections import Counter

from kiosk.referee.referee import Referee
from kiosk.rules.events import Source, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from vision.dice import Problem
from vision.reader import Reader
from vision.reader.learned import LearnedFaces
from vision.simulator.pubs import is_readable
from vision.tracker.landings import Arrival, Landing, TrayState

MOST_ANSWERS = 2
_SAME_PLACE = 0.4  # die widths
_START = Game.begin(Rules(), line_up(2)).state


def _near(one, other):
    return math.dist((one.x, one.y), (other.x, other.y)) < _SAME_PLACE * other.size


class PubTable:
    """Knows the empty tray, the size of the dice and the dice seen so far."""

    def __init__(self, pub):
        self.reader, self._size = Reader(at_table=True), pub.die_size
        empty = self.reader.read(pub.empty_tray(), self._size)
        self._of_the_tray = empty.dice + empty.maybes

    def new_dice(self, image):
        """As in the tracker, a mark stays the old one unless it is surely another face."""
        reading = self.reader.read(image, self._size)
        return [
            die
            for die in reading.dice + reading.maybes
            if not any(
                _near(die, old) and (die.problem or die.face == old.face)
                for old in self._of_the_tray
            )
        ]


def outcome(dice, still):
    """What the referee makes of these, if all tumbled in as a game's first throw.

    The truth only marks the result.
    """
    landings = tuple(Landing(n, die, 2, Arrival.TUMBLED, 0.5) for n, die in enumerate(dice))
    referee = Referee.begin(_START, Source.CAMERA)
    for tray in (TrayState(0), TrayState(2, landings), TrayState(4, landings)):
        referee, _ = referee.seen(tray)
    if referee.ask:
        return f"asked: {referee.ask.problem.name.lower()}"
    moves = (move for entry in referee.shown.played for move in entry.moves)
    if not (throws := [move.faces for move in moves if isinstance(move, Throw)]):
        return "missed"
    if throws == [faces := tuple(sorted(die.face for die in still.dice))]:
        return "accepted"
    # The referee does not ask about a doubtful die that cannot matter, such as a 2 or a 3 here.
    shown, true = referee.shown.state.turn, _START.after(Throw(faces, Source.CAMERA)).turn
    harmless = shown.banked == true.banked and not true.has_crew
    was_sure = not any(die.problem for die in dice)
    return "guessed wrongly, to no effect" if harmless and not was_sure else "accepted wrongly"


def learning(pub, throws):
    """A player who looks at the die in question answers for each face at most twice.

    Throws in which the table is taught are counted apart from the others.
    """
    table, answers, tally = PubTable(pub), Counter(), Counter()
    learned = LearnedFaces()
    for _ in range(throws):
        if not is_readable(still := pub.throw()):
            tally["left out"] += 1
            continue
        dice, before = table.new_dice(still.image), answers.total()
        for die in (die for die in dice if die.problem is Problem.UNKNOWN_FACE):
            face = next((true.face for true in still.dice if _near(die, true)), None)
            if face and answers[face] < MOST_ANSWERS and not learned.face_of(die.emblem):
                answers[face] += 1
                table.reader.learned = learned = learned.taught(die.emblem, face)
        if answers.total() == before:
            tally[outcome(dice, still)] += 1
            continue
        tally["taught"] += 1
        for die in dice:  # those read unasked in the same throw must be right too
            face = learned.face_of(die.emblem) if die.problem and die.emblem else die.face
            if face and (die.emblem or not die.problem):
                tally["wrong dice while teaching"] += not any(
                    _near(die, true) and true.face == face for true in still.dice
                )
    return tally + Counter(answers=answers.total(), faces=len(answers))
