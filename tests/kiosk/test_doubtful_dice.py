"""What the referee makes of a first throw in which the reader doubts the fifth die."""

from types import SimpleNamespace

import pytest

from tests.pub_throws import outcome
from vision.dice import Die, Problem


def judged(sure_faces, chances, chance_of_a_die=1.0):
    dice = [Die(face, 100 * n, 100, 50, 0.99) for n, face in enumerate(sure_faces)]
    face, shares = max(chances, key=chances.get), tuple(chances.get(n, 0) for n in range(1, 7))
    dice.append(Die(face, 100, 300, 50, chances[face] * chance_of_a_die, Problem.UNCLEAR, shares))
    return outcome(dice, SimpleNamespace(dice=dice))


@pytest.mark.parametrize(
    ("chances", "result"),
    [
        ({4: 0.97, 6: 0.03}, "asked: unclear"),
        ({4: 0.995, 6: 0.005}, "accepted"),
        ({2: 0.6, 3: 0.4}, "accepted"),
    ],
)
def test_even_a_slim_chance_of_a_ship_is_asked_about(chances, result):
    assert judged((1, 2, 3, 5), chances) == result


@pytest.mark.parametrize(("chance", "result"), [(0.25, "asked: unclear"), (0.7, "accepted")])
def test_a_stray_mark_does_not_make_up_for_the_die_under_a_stack(chance, result):
    assert judged((6, 5, 1, 1), {1: 1.0}, chance) == result
