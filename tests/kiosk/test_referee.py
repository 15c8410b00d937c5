"""People's habits with real dice, as rests of the tray. A letter is a place; a digit, a face."""

import pytest

from kiosk.rules.events import Stand, line_up
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table
from tests.helpers import ScriptedSensor

SHIP = "a6 b1 c1 d2 e3"
CREW = "a6 b5 c4 d2 e3"


def follow(*rests, players=None, rounds=5):
    """What was played after the first rest's throw, and the question left open."""
    sensor = ScriptedSensor()
    table = Table(Settings({"rounds": rounds}), Journal(), sensor)
    table.start(players or line_up(2), 0)
    for rest in rests:
        sensor.rest(*rest) if isinstance(rest, tuple) else sensor.rest(rest)
        table.tick(0)
    table.close()
    played = [
        "stand" if isinstance(step.move, Stand) else "".join(map(str, step.move.faces))
        for step in table.game.steps[2:]
    ]
    return played[1:], table.ask and table.ask.problem


@pytest.mark.parametrize(
    ("rests", "played"),
    [
        pytest.param([SHIP, "", "f1 g2 h5 i6"], ["1256"], id="banked die taken out"),
        pytest.param([SHIP, "a6", "a6 f1 g2 h5 i6"], ["1256"], id="banked die left"),
        pytest.param([SHIP, "z6", "z6 f1 g2 h5 i6"], ["1256"], id="banked die slid aside"),
        pytest.param([SHIP, "z6 f1 g2 h5 i4"], ["1245"], id="slid and thrown in one go"),
        pytest.param([SHIP, "", "z6", "z6 f1 g2 h5 i4"], ["1245"], id="banked die put back"),
        pytest.param([SHIP, "a6", "a6 f1 g2 h5", "a6 f1 g2 h5 i4"], ["1245"], id="late die"),
        pytest.param([CREW, "a6 b5 c4", "a6 b5 c4 f2 g3"], ["23"], id="the same cargo again"),
        pytest.param([CREW, "", "a6 b5 c4 f2 g3"], ["23"], id="cup over the banked dice"),
        pytest.param([CREW, "", "f6 g5 h4 i1 j1"], ["11456"], id="next player throws five"),
        pytest.param([CREW, "", "f6 g6"], ["66", "stand"], id="midnight stands by itself"),
        pytest.param([CREW, CREW, "a6 b5", "a6", ""], [], id="clearing the tray"),
        pytest.param([CREW, "a6 b5", CREW], [], id="a hand over the dice"),
        pytest.param([CREW, "a6 b5 c4 d2 z3"], [], id="a nudge"),
        pytest.param([CREW, "x6 y5 z4 d2 e3"], [], id="setting dice aside"),
        pytest.param([CREW, ("a6 b5", "covered")], [], id="a finger on an old die"),
    ],
)
def test_habits_are_followed_unasked(rests, played):
    assert follow(*rests) == (played, None)


@pytest.mark.parametrize(
    ("rests", "problem"),
    [
        ([SHIP, "", "f1 g2 h5"], "too-few"),
        ([SHIP, "", "f1 g2 h5 i3 j3"], "too-many"),
        ([SHIP, "", "f1 g2 h5 i3 j6"], "too-many"),
        ([SHIP, "e3", "e3 f1 g2 h5 i4"], "left-in-tray"),
        ([SHIP, "", ("f1 g2 h5 i4", "cocked")], "cocked"),
        ([SHIP, ("", "dark")], "dark"),
        ([CREW, "a6 b5 c4 y2 z3"], "same-faces"),
        ([CREW, "x6 y5 z4 f1 g1"], "whose-throw"),
    ],
)
def test_doubt_is_asked_about_and_never_scored(rests, problem):
    assert follow(*rests) == ([], problem)


def test_straightening_a_cocked_die_completes_the_throw():
    assert follow(SHIP, "", ("f1 g2 h5 i4", "cocked"), "f1 g2 h5 i3") == (["1235"], None)


def test_dice_found_after_a_camera_restart_are_only_a_baseline():
    assert follow(SHIP, ("f1 g2 h5 i4", None, True), "f1 g2 h5 i4") == ([], None)


def test_dice_are_never_thrown_for_the_computer():
    rests = (CREW, "", "f6 g5 h4 i6 j6", "", "k1 l1 m1 n1 o1")
    assert follow(*rests, players=line_up(1, 1)) == (["stand"], None)


def test_five_dice_after_the_last_cargo_only_stand():
    rests = (CREW, "", "f6 g5 h4 i1 j1", "", "k1 l1 m1 n1 o1")
    assert follow(*rests, rounds=1) == (["11456", "stand"], None)
