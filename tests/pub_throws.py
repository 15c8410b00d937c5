"""Simulated throws, read and judged one picture at a time as a table would."""

import math
from collections import Counter

from vision.dice import Problem
from vision.reader import Reader
from vision.reader.learned import LearnedFaces
from vision.simulator.pubs import is_readable

DUE, MOST_ANSWERS = 5, 2
_SAME_PLACE = 0.4  # die widths


def _near(one, other):
    return math.dist((one.x, one.y), (other.x, other.y)) < _SAME_PLACE * other.size


class PubTable:
    """Knows what a table knows: the empty tray, the dice seen so far, and that five are due."""

    def __init__(self, pub):
        self.reader, self._size = Reader(at_table=True), pub.die_size
        empty = self.reader.read(pub.empty_tray(), self._size)
        self._of_the_tray = empty.dice + empty.maybes

    def new_dice(self, image):
        """Marks that are probably not dice count only if dice are missing."""
        reading = self.reader.read(image, self._size)
        dice, maybes = (
            [die for die in marks if not any(_near(die, old) for old in self._of_the_tray)]
            for marks in (reading.dice, reading.maybes)
        )
        return dice if len(dice) >= DUE else dice + maybes


def outcome(dice, still):
    """Anything but five dice beyond doubt is a question. The truth only marks the result."""
    if problems := [die.problem for die in dice if die.problem]:
        return f"asked: {min(problems, key=lambda code: code is Problem.UNCLEAR)}"
    if len(dice) != DUE:
        return "asked: the number of dice"
    right = sorted(die.face for die in dice) == sorted(die.face for die in still.dice)
    return "accepted" if right else "accepted wrongly"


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
