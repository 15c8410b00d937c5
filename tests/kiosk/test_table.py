"""The table with no screen: inputs in, announcements and the view out."""

import random
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest

from kiosk.rules.evening import DiceChoice, Evening
from kiosk.rules.events import Brain, Keep, Player, Source, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.settings.values import Settings
from kiosk.table import announcements, commands
from kiosk.table.announcements import Dropped
from kiosk.table.computer import COMPUTER_SECONDS, SOLVER_SECONDS
from kiosk.table.feeds import AdviceFeed
from kiosk.table.inbox import Inbox
from kiosk.table.inputs import Cover
from kiosk.table.table import Table
from tests.driven_table import DrivenTable, make_table
from tests.helpers import ScriptedSensor, regular
from tests.inline_adviser import InlineAdviser


@pytest.fixture
def table():
    table = make_table(seed=4)
    table.start(line_up(1, 1), 0)
    return table


def throws(table):
    return [step.move.faces for step in table.game.steps if isinstance(step.move, Throw)]


def names(table):
    return [player.name for player in table.state.players]


def let_the_computer_play(table, now):
    while not table.state.person_to_play:
        now += 0.1
        table.tick(now)
    return now


def test_each_listener_hears_each_announcement_once_and_in_order():
    table = make_table(rounds=1)
    table.start(line_up(1), 0)
    first, second = table.record(object), table.record(object)
    table.enter((6, 5, 4, 6, 6), 1)
    heard = [type(each).__name__ for each in first]
    assert heard == ["Thrown", "Banked", "Played", "Scored", "Played", "Won", "Changed"]
    assert first == second


def test_inputs_are_taken_in_the_order_they_happened_not_the_order_they_came(table):
    table.inbox.put(commands.StandOnCargo(), 2)
    table.inbox.put(commands.EnterDice((6, 5, 4, 3, 2)), 1)
    table.inbox.deliver(2)
    assert table.state.totals == (5, 0)


def test_a_listener_cannot_enter_the_table_in_mid_throw(table):
    def undo_at_once(announcement):
        if isinstance(announcement, announcements.Thrown):
            table.inbox.put(commands.UndoLast(), 1)

    table.inbox.listen(undo_at_once)
    heard = table.record(announcements.Scored | announcements.Undone)
    table.enter((6, 5, 4, 6, 6), 1)
    assert [type(each) for each in heard] == [announcements.Scored, announcements.Undone]


def test_a_view_never_changes(table):
    view = table.view
    table.tick(0.1)
    assert table.view is view
    table.roll(1)
    assert not view.state.begun
    with pytest.raises(FrozenInstanceError):
        view.evening = Evening()


@pytest.mark.parametrize(
    "command",
    [
        commands.StandOnCargo(),
        commands.UndoLast(),
        commands.SettleUp(),
        commands.EnterDice((6, 5)),
        commands.EnterDice((6,), keep=6),
        commands.TakeName(Player.guest(8), regular("Zoë")),
        commands.RemovePlayer(Player.guest(9)),
    ],
)
def test_a_command_that_does_not_fit_changes_nothing(table, command):
    evening, heard = table.view.evening, table.record(object)
    table.send(command, 1)
    assert table.view.evening == evening
    assert heard in ([], [Dropped()])


def test_a_double_tap_spends_one_throw(table):
    for now in (1, 1.05, 1.3):
        table.roll(now)
    assert len(throws(table)) == 1
    table.roll(1.6)
    assert len(throws(table)) == 2


def test_the_computer_moves_at_a_pace_one_can_follow_and_waits_for_menus(table):
    table.enter((6, 5, 4, 6, 6), 1)
    table.send(Cover.MENU, 1)
    table.tick(2)
    table.tick(60)
    table.roll(60)
    assert len(throws(table)) == 1
    table.send(Cover.NONE, 60)
    times = []
    table.inbox.listen(lambda each: times.append(table.view.changed_at))
    let_the_computer_play(table, 60)
    times = sorted(set(times))
    assert len(times) > 1
    assert all(b - a >= COMPUTER_SECONDS for a, b in zip([60, *times], times, strict=False))


def test_undo_never_buys_different_software_dice(table):
    for now in (1, 2):
        table.roll(now)
    first = throws(table)
    table.undo(3)
    table.undo(3)
    assert throws(table) == []
    for now in (4, 5):
        table.roll(now)
    assert throws(table) == first


def test_undo_goes_back_past_the_computer_and_an_automatic_stand(table):
    start = table.state
    table.enter((6, 5, 4, 6, 6), 1)
    now = let_the_computer_play(table, 1)
    played = throws(table)
    table.undo(now)
    assert table.state == start
    table.enter((6, 5, 4, 6, 6), now)
    let_the_computer_play(table, now)
    assert throws(table) == played


def test_software_dice_cannot_be_edited_or_swapped_for_real_ones(table):
    table.roll(1)
    first = throws(table)
    assert table.view.correctable == ()
    table.undo(2)
    table.send(commands.ChooseDice(DiceChoice.ENTERED), 2)
    table.enter((6, 5, 4, 6, 6), 2)
    assert (table.view.source, table.game.corrected) == (Source.SOFTWARE, {0})
    table.roll(3)
    assert throws(table) == first
    assert (table.view.source, table.game.corrected) == (Source.ENTERED, set())


def test_five_real_dice_do_not_replace_software_dice_that_the_next_player_is_owed():
    table = make_table(sensor=ScriptedSensor(), dice="software")
    table.start(line_up(2), 0)
    table.enter((6, 5, 4, 3, 2), 1)
    table.stand(2)
    table.roll(3)
    owed = throws(table)[-1]
    table.undo(4)
    table.undo(4)
    table.send(commands.ChooseDice(DiceChoice.AUTO), 4)
    table.sensor.rest("A6 B5 C4 D6 E6")
    table.tick(5)
    assert (table.state.totals, table.game.faces_owed) == ((5, 0), owed)


@pytest.mark.parametrize("solves", [True, False])
def test_the_perfect_computer_keeps_a_six_and_moves_even_with_no_solver(solves):
    game = Game.begin(Rules(cargo_reroll="either"), line_up(0, 2, Brain.PERFECT))
    evening = Evening(game.after(Throw((6, 5, 4, 6, 1), Source.SOFTWARE)))
    feeds = [AdviceFeed(InlineAdviser())] * solves
    table = DrivenTable(Inbox(Table(Settings(), evening, seed=1), *feeds))
    table.send(commands.CarryOn(), 0)
    for now in (0, COMPUTER_SECONDS):
        table.tick(now)
    assert (Keep(6) in table.game.events) == solves
    table.tick(COMPUTER_SECONDS + SOLVER_SECONDS)
    assert len(table.game.events) > 3


def test_software_dice_stand_in_while_the_camera_is_down():
    table = make_table(sensor=ScriptedSensor())
    table.start(line_up(2), 0)
    table.tick(0)
    table.roll(1)
    assert (table.view.source, throws(table)) == (Source.CAMERA, [])
    table.sensor.working = False
    table.tick(2)
    table.roll(2)
    assert table.game.events[-1].source is Source.SOFTWARE


def test_unseeded_dice_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "randint", lambda self, low, high: high)
    table = make_table(seed=None)
    table.start(line_up(1), 0)
    table.roll(1)
    assert throws(table) == [(6,) * 5]


def test_software_dice_show_every_face_about_equally(table):
    faces = Counter()
    for game in range(600):
        table.start(line_up(1), game)
        table.roll(game + 0.6)
        faces.update(throws(table)[0])
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 500) ** 2 / 500 for count in faces.values()) < 20.5  # chi-squared, p=0.001


def test_no_two_seats_share_a_name_whichever_came_first():
    table = make_table()
    table.start(line_up(2), 0)
    table.send(commands.TakeName(table.state.players[0], regular("HOUSE")), 1)
    table.send(commands.TakeName(table.state.players[1], regular("Player 3")), 1)
    table.send(commands.AddPlayer(computer=True), 1)
    table.send(commands.AddPlayer(), 1)
    table.send(commands.TakeName(table.state.players[3], regular("house 2")), 1)
    assert names(table) == ["HOUSE", "Player 3", "House 2", "Player 4"]


def test_someone_called_house_and_left_alone_in_a_pot_gets_another_house():
    table = make_table(format="pot")
    table.start((regular("House"), Player.guest(2)), 0)
    table.send(commands.RemovePlayer(Player.guest(2)), 1)
    assert names(table) == ["House", "House 2"]
