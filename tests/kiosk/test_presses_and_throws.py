"""A press never overtakes a throw that the camera is still reading."""

import pytest

from kiosk.rules.events import Player, line_up
from kiosk.table import commands
from kiosk.table.held_commands import LONGEST_WAIT
from kiosk.table.view import CameraState
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, regular


def show(table, dice, now):
    table.sensor.rest(dice)
    table.tick(now)


@pytest.fixture
def table():
    """The first of three players has a cargo of 3, and the dice have just left their hand."""
    table = make_table(sensor=ScriptedSensor())
    table.start(line_up(3), 0)
    show(table, "A6 B5 C4 D1 E2", 1)
    table.sensor.stir()
    table.tick(2)
    return table


def test_stand_waits_for_the_rethrow(table):
    table.stand(2.1)
    assert table.view.press_is_waiting
    show(table, "a6 b5 c4 F6 G5", 2.5)
    assert (table.state.totals, table.view.press_is_waiting) == ((11, 0, 0), False)


def test_stand_is_not_passed_on_to_the_next_player(table):
    table.stand(2.1)
    table.stand(2.6)
    show(table, "F6 G5 H4 I1 J1", 3)
    assert (table.state.totals, table.state.cargo_waiting) == ((3, 0, 0), True)


def test_stand_does_not_bury_a_rethrow_that_is_in_question(table):
    table.stand(2.1)
    show(table, "a6 b5 c4 F6 G5?", 3)
    table.stand(3.5)
    show(table, "a6 b5 c4 f6 g5", 5)
    assert (table.state.totals, table.state.turn.score) == ((0, 0, 0), 11)


def test_stand_goes_through_when_the_motion_was_no_throw(table):
    table.stand(2.1)
    show(table, "", 2.4)
    assert table.state.totals == (3, 0, 0)


def test_stand_goes_through_when_the_camera_fails_or_never_settles(table):
    table.stand(2.1)
    table.tick(2.1 + LONGEST_WAIT[CameraState.READING])
    assert table.state.totals == (3, 0, 0)
    table.enter((6, 5, 4, 2, 2), 13)
    table.sensor.working = False
    table.tick(13.1)
    assert table.state.turn.score == 4


@pytest.mark.parametrize("command", [commands.EnterDice((6, 5)), commands.UndoLast()])
def test_a_press_meant_for_the_tray_as_it_was_is_dropped(table, command):
    table.send(command, 2.1)
    show(table, "a6 b5 c4 F6 G5", 2.5)
    assert (table.state.turn.throws, table.state.turn.score) == (2, 11)


def test_a_leavers_throw_is_not_given_to_the_next_player(table):
    table.send(commands.RemovePlayer(Player.guest(1)), 2.1)
    show(table, "a6 b5 c4 F6 G6", 2.5)
    assert (table.state.totals, table.state.turn.throws) == ((12, 0, 0), 0)


@pytest.mark.parametrize(
    "command",
    [
        commands.AddPlayer(),
        commands.TakeName(Player.guest(1), regular("Zoë")),
        commands.RemovePlayer(Player.guest(3)),
        commands.ChooseHints(True),
    ],
)
def test_changing_the_seats_keeps_a_throw_that_is_in_question(table, command):
    show(table, "a6 b5 c4 F6 G5?", 3)
    evening = table.view.evening
    table.send(command, 4)
    assert table.view.evening != evening
    assert table.view.camera.ask
    show(table, "a6 b5 c4 f6 g5", 5)
    assert table.state.turn.score == 11
