"""People's habits with real dice, as rests of the tray. ScriptedSensor explains the notation."""

import pytest

from kiosk.cli.transcript import code_of
from kiosk.rules.events import Keep, Stand, line_up
from kiosk.table.camera_play import COUNTDOWN_SECONDS
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor
from tests.soak import AsSnapshots, Soak, ThroughPixels

SHIP, SHIP_FROM_A_CUP = "A6 B1 C1 D2 E3", "a6 b1 c1 d2 e3"
CREW, CREW_FROM_A_CUP = "A6 B5 C4 D2 E3", "a6 b5 c4 d2 e3"
EARLY, HAND = {"lasted": False}, {"lasted": False, "obstructed": True}


def table_after(*rests, players=None, **rules):
    table = make_table(sensor=ScriptedSensor(), **rules)
    table.start(players or line_up(2), 0)
    for rest in rests:
        dice, details = rest if isinstance(rest, tuple) else (rest, {})
        table.sensor.rest(dice, **details)
        table.tick(0)
    return table


def words(move):
    if isinstance(move, Keep):
        return f"keep {move.face}"
    return "stand" if isinstance(move, Stand) else "".join(map(str, move.faces))


def follow(*rests, **options):
    """What was played after the first rest's throw, and the question left open."""
    table = table_after(*rests, **options)
    return [words(step.move) for step in table.game.steps[3:]], table.view.camera.ask and code_of(
        table.view.camera.ask
    )


@pytest.mark.parametrize(
    ("rests", "played"),
    [
        pytest.param([SHIP, "", "F1 G2 H5 I6"], ["1256"], id="banked die taken out"),
        pytest.param([SHIP, "a6", "a6 F1 G2 H5 I6"], ["1256"], id="banked die left"),
        pytest.param([SHIP, "z6", "z6 F1 G2 H5 I6"], ["1256"], id="banked die slid aside"),
        pytest.param([SHIP, "z6 F1 G2 H5 I4"], ["1245"], id="slid and thrown in one go"),
        pytest.param([SHIP, "", "z6", "z6 F1 G2 H5 I4"], ["1245"], id="banked die put back"),
        pytest.param([SHIP, "a6", "a6 F1 G2 H5", "a6 f1 g2 h5 I4"], ["1245"], id="late die"),
        pytest.param([SHIP_FROM_A_CUP, "", "f1 g2 h5 i6"], ["1256"], id="a cup"),
        pytest.param([CREW, "a6 b5 c4", "a6 b5 c4 F2 G3"], ["23"], id="the same cargo again"),
        pytest.param([CREW, "a6 b5 c4 F2 G3"], ["23"], id="the same, with no pause"),
        pytest.param([CREW_FROM_A_CUP, "", "f6 g5"], ["56"], id="a cup's cargo like banked dice"),
        pytest.param([CREW, "x6 y5 z4 F1 G1"], ["11"], id="banked dice slid, cargo thrown"),
        pytest.param([CREW, "", "F6 G5 H4 I1 J1"], ["11456"], id="next player throws five"),
        pytest.param([CREW, "", "F6 G6"], ["66", "stand"], id="midnight stands by itself"),
        pytest.param([CREW, "a6 b5 c4 d2", "a6 b5", "a6", ""], [], id="clearing the tray"),
        pytest.param([CREW, ("a6 b5", HAND), CREW_FROM_A_CUP], [], id="a hand over the dice"),
        pytest.param([CREW, "a6 b5 c4 y2 z3"], [], id="the cargo slid about"),
        pytest.param([CREW, "d2 e3", "d2 e3 x6 y5"], [], id="banked dice put back in a pair"),
        pytest.param([CREW, "a6 b5 c1?"], [], id="a finger on an old die"),
        pytest.param([SHIP, "", ("F1 G2", EARLY)], [], id="no question before the rest lasts"),
        pytest.param([CREW, "", ("f1 g2", HAND)], [], id="a cup may still hide three"),
        pytest.param([CREW, "", ("f1 g2", {"obstructed": True})], ["12"], id="a parked cup"),
        pytest.param(
            [("z1", {"baseline": True}), "z1 " + SHIP, "z1", "z1 F1 G2 H5 I6"],
            ["1256"],
            id="a spare die",
        ),
    ],
)
def test_habits_are_followed_unasked(rests, played):
    assert follow(*rests) == (played, None)


@pytest.mark.parametrize(
    ("rests", "problem"),
    [
        ([SHIP, "", "F1 G2 H5"], "too-few"),
        ([SHIP, "", "F1 G2 H5 I3 J6"], "too-many"),
        ([SHIP, "", "F1 G2 H5 I3 J6", "f1 g2 h5 i3"], "too-many"),
        ([CREW, "", "F1 G2 H5 I3", "f1 g2 h5", "f1 g2"], "too-many"),
        ([SHIP, "a6", "A3 F1 G2 H5 I4"], "knocked"),
        ([SHIP, "e3", "e3 F1 G2 H5 I4"], "left-in-tray"),
        ([SHIP, "", "F1 G2 H5 I4?"], "cocked"),
        ([SHIP, ("", {"problem": "dark"})], "dark"),
        ([CREW, "", "x6 y5"], "put-down"),
        ([CREW_FROM_A_CUP, "a6 b5 c4 y2 z3"], "same-faces"),
        ([CREW_FROM_A_CUP, "x6 y5 z4 f1 g1"], "whose-throw"),
    ],
)
def test_doubt_is_asked_about_and_never_scored(rests, problem):
    assert follow(*rests) == ([], problem)


@pytest.mark.parametrize(
    "rests",
    [
        pytest.param(["", "F1 G2 H5 I4?", "f1 g2 h5 i3"], id="straightened"),
        pytest.param(["", "F1 G2 H5 I4?", "f1 g2 h5", "f1 g2 h5 J3"], id="thrown again"),
        pytest.param(["a6", "A4 F1 G2 H5 I3", "a6 f1 g2 h5 i3"], id="turned back"),
        pytest.param(["a6", "A4 F1 G2 H5 I3", "f1 g2 h5 i3"], id="lifted out"),
    ],
)
def test_putting_a_die_right_completes_the_throw(rests):
    assert follow(SHIP, *rests) == (["1235"], None)


def test_three_late_dice_turn_a_cargo_throw_into_the_next_turn():
    rests = (CREW, "", ("F1 G1", {"time": 9}), ("f1 g1 H6 I2 J2", {"time": 9.8}))
    assert follow(*rests) == (["11226"], None)


def test_the_die_left_lying_is_the_one_kept():
    assert follow(CREW, "e3", "e3 F5", cargo_reroll="either") == (["keep 3", "5"], None)
    assert follow(CREW, "", "F5", cargo_reroll="either") == ([], "too-few")


def test_opening_dice_may_be_left_in_the_tray():
    table = table_after("A3", "a3 B5", first="roll")
    assert (table.state.seat, table.state.dice_to_throw) == (1, 5)


def test_dice_found_after_a_camera_restart_are_only_a_baseline():
    assert follow(SHIP, ("f1 g2 h5 i4", {"baseline": True}), "f1 g2 h5 i4") == ([], None)


def test_dice_are_never_thrown_for_the_computer():
    rests = (CREW, "", "F6 G5 H4 I6 J6", "", "K1 L1 M1 N1 O1")
    assert follow(*rests, players=line_up(1, 1)) == (["stand"], None)


def test_five_dice_after_the_last_cargo_only_stand():
    rests = (CREW, "", "F6 G5 H4 I1 J1", "", "K1 L1 M1 N1 O1")
    assert follow(*rests, rounds=1) == (["11456", "stand"], None)


@pytest.mark.parametrize(
    ("rests", "people", "total"),
    [
        pytest.param([""], 1, 5, id="cleared"),
        pytest.param(["a6 b5 c4"], 1, 0, id="only the cargo picked up"),
        pytest.param([("", HAND)], 1, 0, id="hidden"),
        pytest.param(["", "F1 G1"], 1, 0, id="rethrown"),
        pytest.param([""], 2, 0, id="a person throws next"),
    ],
)
def test_clearing_the_dice_counts_down_to_a_stand_when_nobody_throws_next(rests, people, total):
    table = table_after(CREW, *rests, players=line_up(people, 1))
    table.tick(COUNTDOWN_SECONDS - 0.1)
    assert table.state.totals[0] == 0
    table.tick(COUNTDOWN_SECONDS)
    assert table.state.totals[0] == total


def test_an_earlier_throw_is_corrected_and_what_followed_still_stands():
    table = table_after(CREW, "", "F6 G1 H1 I1 J1")
    table.correct(1, (6, 5, 4, 2, 6), 1)
    state = table.state
    assert (state.totals, state.seat, state.turn.banked) == ((8, 0), 1, (6,))
    assert table.game.corrected == {0}


def test_a_correction_drops_the_throws_that_no_longer_fit():
    table = table_after(SHIP, "", "F1 G2 H5 I6")
    table.correct(1, (1, 1, 1, 2, 3), 1)
    assert (table.state.turn.throws, table.state.dice_to_throw) == (1, 5)


def test_a_short_soak_of_snapshots():
    tallies = [Soak(seed, AsSnapshots, misread_rate=0.06).play() for seed in range(40)]
    assert all(sum(tally[key] for tally in tallies) for key in ("countdowns", "entered by button"))
    assert sum(t["asks clean"] for t in tallies) < 0.02 * sum(t["throws clean"] for t in tallies)


def test_a_short_soak_through_pixels():
    assert Soak(1, ThroughPixels, accident_rate=0.3, rounds=2).play()["throws with a mishap"]


def test_a_banked_die_that_reappears_is_not_taken_for_a_throw_of_one():
    sensor = ScriptedSensor()
    table = make_table(sensor=sensor, cargo_reroll="either")
    table.start(line_up(2), 0)
    for dice in ("a6 b5 c4 d2 e1", "a6 b5 d2 e1", "a6 b5 d2 H4"):
        sensor.rest(dice)
        table.tick(0)
    assert (table.state.turn.throws, code_of(table.view.camera.ask)) == (1, "put-down")
    sensor.rest("a6 b5 d2 h4 K3")
    table.tick(0)
    assert table.state.turn.loose == (2, 3)
