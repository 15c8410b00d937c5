"""People's habits with real dice, as rests of the tray. ScriptedSensor explains the notation."""

import random
from dataclasses import replace
from functools import reduce

import pytest

from kiosk.cli.transcript import code_of
from kiosk.referee.chances import Chance
from kiosk.referee.hypotheses import Doubt, Entry, Hypothesis
from kiosk.referee.questions import Ask, Reply, agreeing
from kiosk.referee.questions import question as question_about
from kiosk.referee.referee import Retraction
from kiosk.rules.events import Source, Throw, line_up
from kiosk.rules.state import State
from kiosk.table import commands
from kiosk.table.announcements import Withdrawn
from kiosk.table.camera_play import COUNTDOWN_SECONDS
from kiosk.table.computer import COMPUTER_SECONDS, QUESTION_SECONDS
from kiosk.table.view import CameraState
from kiosk.text.camera import question
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, random_rules
from vision.tracker.landings import Arrival, Blindness

SHIP, SHIP_FROM_A_CUP = "A6 B1 C1 D2 E3", "a6 b1 c1 d2 e3"
CREW, CREW_FROM_A_CUP = "A6 B5 C4 D2 E3", "a6 b5 c4 d2 e3"
NOTHING = "A1 B1 C2 D2 E3"
NEAR, FAR, AT_ONCE = {"side": 1j}, {"side": -1j}, {"pause": 0.5}


def show(table, *rests):
    for rest in rests:
        dice, details = rest if isinstance(rest, tuple) else (rest, {})
        table.sensor.rest(dice, **details)
        table.tick(0)
    return table


def table_after(*rests, players=None, **rules):
    table = make_table(sensor=ScriptedSensor(), **rules)
    table.start(players or line_up(2), 0)
    return show(table, *rests)


def words(step):
    if isinstance(step.move, Throw):
        return f"{step.thrower + 1}:" + "".join(map(str, step.move.faces))
    return f"{type(step.move).__name__.lower()}{getattr(step.move, 'face', '')}"


def outcome(table):
    """What was played after the first throw, and the question left open."""
    ask = table.view.camera.ask
    return " ".join(map(words, table.game.steps[3:])), ask and code_of(ask.problem)


def follow(*rests, **options):
    return outcome(table_after(*rests, **options))


@pytest.mark.parametrize(
    ("rests", "played"),
    [
        pytest.param([SHIP, "", "F1 G2 H5 I6"], "1:1256", id="banked die taken out"),
        pytest.param([SHIP, "a6", "a6 F1 G2 H5 I6"], "1:1256", id="banked die left"),
        pytest.param([SHIP, "z6", "z6 F1 G2 H5 I6"], "1:1256", id="banked die slid aside"),
        pytest.param([SHIP, "z6 F1 G2 H5 I4"], "1:1245", id="slid and thrown in one go"),
        pytest.param([SHIP, "", "z6", "z6 F1 G2 H5 I4"], "1:1245", id="banked die put back"),
        pytest.param([SHIP, "a6", "a6 F1 G2 H5", "a6 f1 g2 h5 I4"], "1:1245", id="late die"),
        pytest.param([SHIP_FROM_A_CUP, "", "f1 g2 h5 i6"], "1:1256", id="a cup"),
        pytest.param([CREW, "a6 b5 c4", "a6 b5 c4 F2 G3"], "1:23", id="the same cargo again"),
        pytest.param([CREW, "a6 b5 c4 F2 G3"], "1:23", id="the same, with no pause"),
        pytest.param([CREW_FROM_A_CUP, "", "f6 g5"], "1:56", id="a cup's cargo like banked dice"),
        pytest.param([CREW, "x6 y5 z4 F1 G1"], "1:11", id="banked dice slid, cargo thrown"),
        pytest.param([CREW, "", "F6 G5 H4 I1 J1"], "2:11456", id="next player throws five"),
        pytest.param([CREW, "", "F6 G6"], "1:66 stand", id="midnight stands by itself"),
        pytest.param([CREW, "a6 b5 c4 d2", "a6 b5", "a6", ""], "", id="clearing the tray"),
        pytest.param([CREW, "a6 b5 c4 y2 z3"], "", id="the cargo slid about"),
        pytest.param([CREW, "a6 b5 c4", "a6 b5 c4 y2 z3"], "", id="second thoughts"),
        pytest.param([CREW, "d2 e3", "d2 e3 x6 y5"], "", id="banked dice put back in a pair"),
        pytest.param([CREW, "a6 b5 c1?"], "", id="a finger on an old die"),
        pytest.param(
            [(CREW, NEAR), ("f1 g1 h2 i3 j6", NEAR | AT_ONCE)], "", id="dropped for the next player"
        ),
        pytest.param([SHIP, "", ("F1 G2", {"then": 0.3})], "", id="no question too soon"),
        pytest.param([SHIP, "a6", "A3! F1 G2 H5 I4"], "1:1245", id="a banked die is knocked"),
        pytest.param(
            [SHIP, "a6", "A3! F1 G2 H5 I4", "a6 f1 g2 h5 i4"], "1:1245", id="and turned back"
        ),
        pytest.param([SHIP, "a6 z1", "a6 z1 F1 G2 H5 I6"], "1:1256", id="a spare die"),
        pytest.param(
            [(SHIP, NEAR), "a6", ("a6 F1 G2 H5 I6", FAR)], "1:1256", id="he walks round the table"
        ),
        pytest.param(
            [(CREW, NEAR), "", ("F6 G5 H4 I1 J1", NEAR)], "2:11456", id="they sit side by side"
        ),
        pytest.param(
            [(SHIP, NEAR), "", ("F1 G2 H2 I3", NEAR), "", (NOTHING, FAR)],
            "1:1223 pass 2:11223",
            id="he gives up",
        ),
        pytest.param(
            [SHIP, "", "F1", "f1 G2", "f1 g2 H5", "f1 g2 h5 I4"], "1:1245", id="one at a time"
        ),
        pytest.param([SHIP, "", "F1 G2~ H5 I6"], "1:1256", id="a doubt that changes nothing"),
    ],
)
def test_habits_are_followed_unasked(rests, played):
    assert follow(*rests) == (played, None)


@pytest.mark.parametrize(
    ("rests", "said"),
    [
        ([SHIP, "", "F1 G2 H5"], "The camera sees 3 thrown, and this throw needs 4"),
        ([SHIP, "", "F1 G2 H5 I3 J6"], "Banked dice stay out. Player 1 throws only 4"),
        ([CREW, "", "F1 G2 H5 I3 J3 K1"], "The camera sees 6 thrown, and this throw needs 5"),
        (["A5 B1 C1 D2 E3", "a5", "a5 F1 G2 H3 I3"], "That 5 needs a Ship first"),
        (["A6 B4 C1 D2 E3", "b4", "b4 F1 G2 H3"], "That 4 needs a Captain first"),
        ([SHIP, "a6 e3", "a6 e3 F1 G2 H2"], "3 cannot be kept"),
        ([CREW, "a6 b5 c4 e3", "a6 b5 c4 e3 F1"], "The cargo is thrown both together"),
        ([SHIP, "", "F1 G2 H5 I4?"], "A die is leaning"),
        ([CREW, "a6 b5 c4 d6 e3"], "That die was turned over. It still counts as 2"),
        ([CREW, "a6 b5 c4", "a6 b5 c4 Z2"], "The camera sees 1 thrown, and this throw needs 2"),
        ([CREW, "", "f1", "f1 z1"], "1 1 were set down one by one"),
    ],
)
def test_a_broken_rule_is_named_and_not_scored(rests, said):
    table = table_after(*rests)
    assert outcome(table)[0] == ""
    assert said in " ".join(question(table.view.camera.ask, table.state))


@pytest.mark.parametrize(("look", "seat"), [((0, 0, 0), 0), ((4, 0, 0), 1)])
def test_after_two_throws_of_nothing_the_arm_says_whose_the_third_is(look, seat):
    arm = NEAR | {"look": (0, 0, 0)}
    table = table_after((NOTHING, arm), "", (NOTHING, arm), "", (CREW, NEAR | {"look": look}))
    assert table.game.steps[-1].thrower == seat
    assert outcome(table)[1] in (None, "whose-throw" * seat)


def test_too_few_dice_from_a_very_low_camera_say_to_raise_it(monkeypatch):
    die = ScriptedSensor._die
    monkeypatch.setattr(ScriptedSensor, "_die", lambda *given: replace(die(*given), elevation=15))
    table = table_after("A6 B1 C1 D2")
    assert "Raise the camera" in " ".join(question(table.view.camera.ask, table.state))


def test_a_fourth_throw_is_named_and_the_next_player_is_followed():
    table = table_after(SHIP, "", "F1 G2 H5 I3", "", "J1 K1 L2", "", "F4 G6 H6")
    assert outcome(table) == ("1:1235 1:112", "fourth-throw")
    assert outcome(show(table, "", CREW)) == ("1:1235 1:112 2:23456", None)


@pytest.mark.parametrize(
    "rests",
    [
        pytest.param(["", "F1 G2 H5 I4?", "f1 g2 h5 i3"], id="straightened"),
        pytest.param(["", "F1 G2 H5 I4?", "f1 g2 h5", "f1 g2 h5 J3"], id="thrown again"),
        pytest.param(["", "F1 G2 H5", "f1 g2 z5", "f1 g2 z5 J3"], id="slid while one is missing"),
        pytest.param(["", "F1 G2 H2 I3 J3", "z6", "z6 K1 L2 M3 N5"], id="forgot to bank"),
    ],
)
def test_putting_it_right_in_the_tray_needs_no_button(rests):
    assert follow(SHIP, *rests) == ("1:1235", None)


def test_a_die_that_slips_and_is_turned_back_needs_no_button():
    assert follow(CREW, "a6 b5 c4 d6 e3", CREW_FROM_A_CUP) == ("", None)


def test_dice_that_were_only_put_back_are_withdrawn_when_the_real_throw_comes():
    table = table_after((CREW, NEAR), "", ("f6 g1 h1 i2 j2", NEAR))
    withdrawn = table.record(Withdrawn)
    assert outcome(table)[0] == "2:11226"
    assert outcome(show(table, "", (NOTHING, FAR))) == ("2:11223", None)
    assert (len(withdrawn), table.view.camera.retraction) == (1, Retraction.HANDLING)
    assert (table.state.totals, table.game.changed_with_hindsight) == ((5, 0), False)
    assert not table.game.corrected
    assert show(table, "", "F1 G2").view.camera.retraction is None


def test_late_dice_turn_a_cargo_throw_into_the_next_turn():
    table = table_after(CREW, "", "F1 G1")
    assert outcome(table) == ("1:11", None)
    assert outcome(show(table, "f1 g1 H6 I2 J2"))[0] == "2:11226"


def test_nothing_older_than_two_turns_is_withdrawn():
    # Only the sides, much later, say that the second five dice were merely put back.
    turn = [(CREW, NEAR), "", ("f6 g5 h4 i1 j1", NEAR), ""]
    table = table_after(*turn, players=line_up(3), rounds=9)
    withdrawn = table.record(Withdrawn)
    for side in (1, 1j, -1j, -1, 1, 1j, -1j, 1j, 1j, -1):
        go = len(table.state.scores)
        show(table, (CREW, {"side": side}), "")
        assert all(each.steps[0].roll.go >= go - 2 for each in withdrawn)
        withdrawn.clear()
    assert table.state.round > 2


@pytest.mark.parametrize(
    ("reply", "played"), [(Reply.NOT_A_THROW, ""), (Reply.NEXT_PLAYER, "pass 2:12335")]
)
def test_one_press_says_whose_five_dice_they_were(reply, played):
    table = table_after(SHIP, "", "F1 G2 H5 I3 J3")
    table.send(commands.Answer(reply), 0)
    assert outcome(table) == (played, None)


@pytest.mark.parametrize(("reply", "played"), [(Reply.MY_THROW, "1:1245"), (Reply.NOT_A_THROW, "")])
def test_a_throw_made_while_the_camera_was_away_is_offered(reply, played):
    table = table_after(SHIP)
    table.sensor.restart("a6 f1 g2 h5 i4")
    table.tick(0)
    assert outcome(table) == ("", "unseen")
    table.send(commands.Answer(reply), 0)
    assert outcome(table) == (played, None)


def test_next_player_keeps_offered_cargo_if_the_computer_is_next():
    table = table_after(SHIP, players=line_up(1, 1))
    table.sensor.restart("a6 f1 g6 h5 i4")
    table.tick(0)
    table.send(commands.Answer(Reply.NEXT_PLAYER), 0)
    assert (table.state.totals[0], table.state.seat) == (7, 1)


def test_my_throw_is_true_of_any_turn_of_the_named_player_and_of_no_other():
    state, faces = table_after().state, (1, 1, 2, 4, 6)
    moves = (Throw(faces, Source.CAMERA),)
    beam = [Hypothesis(state, entries=(Entry(1, go, go % 2, faces, 0, moves),)) for go in range(4)]
    ask = Ask(Doubt.WHOSE_THROW, guess=faces, seat=1, go=1, burst=1)
    assert [each.entries[0].go for each in agreeing(beam, ask, Reply.MY_THROW)] == [1, 3]


def test_an_offer_that_nobody_answers_is_settled_by_the_next_throw():
    table = table_after(SHIP)
    table.sensor.restart("a6 f1 g2 h5 i4")
    assert outcome(show(table, "a6 h5 i4", "a6 h5 i4 K3 L6")) == ("1:1245 1:36", None)


@pytest.mark.parametrize("dice", [SHIP, CREW])
def test_dice_that_lie_as_they_did_before_a_restart_are_no_throw(dice):
    table = table_after(dice)
    table.sensor.restart(dice.lower())
    table.tick(0)
    assert outcome(table) == ("", None)


def test_dice_may_be_handled_while_there_is_no_game():
    table = show(make_table(sensor=ScriptedSensor()), "a1", "b1", "b1 C2", "b4 c2", "")
    assert (table.game, table.view.camera.ask) == (None, None)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_lies_in_the_tray_the_game_matches_the_referee(seed):
    rng, table = random.Random(seed), make_table(sensor=ScriptedSensor())
    table.start(line_up(rng.randint(1, 3), 1), 0, random_rules(rng, 2))
    dice = []
    for _ in range(40):
        dice = [each.lower() for each in dice if rng.random() < 0.5 and each[0].lower() in "abcdef"]
        free = [place for place in "abcdefgh" if place not in {each[0] for each in dice}]
        for place in free[: rng.choice([0, 1, 1, 2, 5 - len(dice)])]:
            flaw = rng.choice(["", "", "", "", "", "", "?", "~", "*"])
            dice.append(f"{rng.choice([place, place.upper()])}{rng.randint(1, 6)}{flaw}")
        show(table, (" ".join(dice), {"pause": rng.uniform(0.3, 4)}))
        if (ask := table.view.camera.ask) and ask.replies and rng.random() < 0.3:
            table.send(commands.Answer(rng.choice(ask.replies)), 0)
        assert table.inbox._table.referee.shown.state == table.state


def test_dice_that_were_there_before_the_camera_first_looked_are_no_throw():
    table = make_table(sensor=ScriptedSensor())
    table.start(line_up(2), 0)
    show(table, (CREW_FROM_A_CUP, {"arrival": Arrival.FOUND}))
    assert (table.state.begun, table.view.camera.ask) == (False, None)


@pytest.mark.parametrize(
    ("dice", "problem"), [("F5~ G3", "unclear"), ("F4* G3", "unknown-face")], ids=str
)
def test_a_doubtful_face_that_matters_is_shown_and_asked_about(dice, problem):
    table = table_after(CREW, "", dice)
    assert (table.state.turn.throws, outcome(table)[1]) == (2, problem)
    table.send(commands.Answer(Reply.NOT_A_THROW), 0)
    assert outcome(table) == ("", None)


def test_an_answer_settles_the_faces_that_were_on_the_screen():
    table = table_after(SHIP, "", "F4~ G4 H2 I6")
    table.send(commands.Answer(Reply.MY_THROW), 0)
    assert outcome(show(table, "", "F1 G2 H2")) == ("1:2446", "too-few")


def test_a_turn_that_is_handed_on_with_a_die_missing_is_marked():
    table = table_after(SHIP, "", "F5 G1 H1 I2", "", "F4 G2")
    table.send(commands.Answer(Reply.NEXT_PLAYER), 0)
    assert (table.game.unknown, table.state.seat) == ({0}, 1)


def test_it_is_marked_too_if_the_computer_is_next():
    rests = (SHIP, "a6", "a6 F5 G4 H1 I5", "a6 f5 h1 i5", "a6 f5 h1 i5 z4", "a6 f5 z4")
    table = table_after(*rests, "a6 f5 z4 K6", players=line_up(1, 1))
    table.send(commands.Answer(Reply.NEXT_PLAYER), 0)
    assert (table.game.unknown, table.state.seat) == ({0}, 1)


def test_a_die_that_the_camera_missed_is_worked_out_from_the_throws_that_follow():
    # The reader misses the 6, so every throw of this turn seems to be the wrong size.
    rests = ("B1 C1 D2 E3", "", "F1 G2 H5 I3", "", "F4 G2 H2", "", CREW)
    table = table_after(*rests)
    assert (table.state.totals, table.state.seat, table.state.turn.score) == ((4, 0), 1, 5)


def test_a_turn_that_stays_in_doubt_keeps_its_mark():
    table = table_after(CREW, "", "F6", "", CREW)
    assert table.game.unknown == {0}
    assert show(table, "", CREW, "", "F1 G2", "", CREW).game.unknown == {0}


def test_next_player_is_offered_once_a_turn_is_lost():
    table = table_after("B1 C5 D4", "", "F1 G2 H5", "", "I1 J2 K3")
    table.send(commands.Answer(Reply.NEXT_PLAYER), 0)
    assert (table.game.unknown, table.state.seat, table.view.camera.ask) == ({0}, 1, None)


@pytest.mark.parametrize("why", Blindness)
def test_a_blind_camera_says_why_and_holds_no_press_up(why):
    table = table_after(CREW, (CREW_FROM_A_CUP, {"blind": why}))
    assert (outcome(table)[1], table.view.camera.state) == (why, CameraState.BLIND)
    table.enter((6, 2), 1)
    table.stand(2)
    assert table.state.totals == (8, 0)


def test_the_die_left_lying_is_the_one_kept():
    assert follow(CREW, "e3", "e3 F5", cargo_reroll="either") == ("keep3 1:5", None)
    assert follow(CREW, "", "F5", cargo_reroll="either") == ("", "none-kept")


def test_a_banked_die_that_is_put_back_is_not_a_throw_of_one():
    table = table_after(CREW, "a6 b5 d2 e3", "a6 b5 d2 z4", cargo_reroll="either")
    assert outcome(table)[0] == ""
    assert outcome(show(table, "a6 b5 d2 z4 K3")) == ("keep2 1:3", None)


def test_opening_dice_may_be_left_in_the_tray():
    table = table_after("A3", "a3 B5", first="roll")
    assert (table.state.seat, table.state.dice_to_throw) == (1, 5)


def test_a_first_throw_of_one_die_at_a_time_is_not_more_throws_for_first():
    openings = ("A3", "", "B1", "", "C2", "")
    singly = ("D3", "d3 E3", "d3 e3 F3", "d3 e3 f3 G1", "d3 e3 f3 g1 H2")
    table = table_after(*openings, *singly, players=line_up(3), first="roll")
    assert ([each.face for each in table.state.openings], table.state.turn.throws) == ([3, 1, 2], 1)


def test_five_dice_that_hand_a_turn_early_to_the_computer_are_asked_about():
    table = table_after(SHIP, "a6", "a6 F5 G1 H1 I2", "", NOTHING, players=line_up(1, 1))
    assert outcome(table) == ("1:1125 pass", "banked-thrown")
    table.send(commands.Answer(Reply.NOT_A_THROW), 0)
    assert (outcome(table), table.state.seat) == (("1:1125", None), 0)


def either_two_throws_or_three(chance_of_three):
    """Two hypotheses of a turn before the computer's. The first five may have been dropped."""
    start = table_after(players=line_up(1, 1)).state
    beam = []
    for bursts, chance in (((2, 3), 1 - chance_of_three), ((1, 2, 3), chance_of_three)):
        throw = Throw((1, 1, 2, 2, 3), Source.CAMERA)
        entries = tuple(Entry(burst, 0, 0, throw.faces, 0, (throw,)) for burst in bursts)
        state = reduce(State.after, [throw] * len(bursts), start)
        beam.append(Hypothesis(state, Chance(chance), entries))
    return beam


def test_it_asks_if_a_turn_may_be_over_when_no_more_dice_will_tell():
    assert question_about(either_two_throws_or_three(0.01), 0, None) is None
    ask = question_about(beam := either_two_throws_or_three(0.2), 0, None)
    assert (ask.problem, ask.replies) == (Doubt.TURN_OVER, (Reply.NEXT_PLAYER,))
    assert [each.state.seat for each in agreeing(beam, ask, Reply.NEXT_PLAYER)] == [1]


def test_the_computer_waits_while_the_turn_before_may_not_be_over():
    rests = (CREW_FROM_A_CUP, "", "f1 g1", "", "h1 i1")  # the last two may have been put back
    table = table_after(*rests, players=line_up(1, 1))
    table.tick(COMPUTER_SECONDS + 1)
    assert (table.state.seat, table.state.turn.throws) == (1, 0)
    table.tick(COMPUTER_SECONDS + QUESTION_SECONDS)
    assert table.game.steps[-1].thrower == 1


def test_next_player_after_a_fourth_throw_skips_nobody():
    table = table_after(SHIP, "", "F1 G2 H5 I3", "", "J1 K1 L2", "", "F4 G6 H6", players=line_up(3))
    table.send(commands.Answer(Reply.NEXT_PLAYER), 0)
    assert (table.state.seat, len(table.state.scores)) == (1, 1)


def test_dice_are_never_thrown_for_the_computer():
    rests = (CREW, "", "F6 G5 H4 I6 J6", "", "K1 L1 M1 N1 O1")
    assert follow(*rests, players=line_up(1, 1)) == ("stand", None)


def test_the_computer_waits_a_while_for_an_answer():
    table = table_after(CREW, "", "F1 G2", "", "H5~ I3", players=line_up(1, 1))
    table.tick(COMPUTER_SECONDS + QUESTION_SECONDS - 0.1)
    assert (table.state.turn.throws, outcome(table)[1]) == (0, "unclear")
    table.tick(COMPUTER_SECONDS + QUESTION_SECONDS)
    assert (table.game.steps[-1].thrower, table.game.unknown) == (1, {0})


def test_five_dice_after_the_last_cargo_only_stand():
    rests = (CREW, "", "F6 G5 H4 I1 J1", "", "K1 L1 M1 N1 O1")
    assert follow(*rests, rounds=1) == ("2:11456 stand", None)


@pytest.mark.parametrize(
    ("rests", "people", "total"),
    [
        pytest.param([""], 1, 5, id="cleared"),
        pytest.param(["a6 b5 c4"], 1, 0, id="only the cargo picked up"),
        pytest.param([("", {"hand": True})], 1, 0, id="a hand is still there"),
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


def test_a_throw_that_a_person_undid_never_comes_back():
    table = table_after(SHIP, "a6", "a6 F1 G2 H5 I6")
    table.undo(1)
    assert outcome(show(table, "a6", "a6 K1 L2 M3 N3")) == ("1:1233", None)
