"""The board as plain values, and the show that the screen makes of it."""

import json
import random
from dataclasses import asdict

import pytest

from kiosk.present.board import Presenter
from kiosk.present.showing import Showing
from kiosk.present.standings import Status
from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.table.commands import AddNames
from kiosk.ui.art import ship
from kiosk.ui.board.replay import SLOWDOWN
from kiosk.ui.title_picture import show_title_picture
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, random_rules, regular
from tests.inline_adviser import InlineAdviser


def board_of(table):
    return Presenter().board(table.view, Showing(table.game))


def played(throws, seats=2, **rules):
    table = make_table(adviser=InlineAdviser(), dice="each-throw")
    table.start(line_up(seats), 0, Rules(**rules))
    for throw in throws.split():
        table.stand(0) if throw == "stand" else table.enter(map(int, throw), 0)
    table.tick(0)
    return table


@pytest.mark.parametrize("seed", range(12))
def test_every_board_can_be_written_as_json(seed):
    rng, table = random.Random(seed), make_table(dice="each-throw")
    table.start(line_up(3), 0, random_rules(rng, 3))
    while not table.state.over:
        if table.state.cargo_waiting:
            table.stand(0)
        else:
            table.enter(rng.choices(range(1, 7), k=table.state.dice_to_throw), 0)
        lanes = json.loads(json.dumps(board_of(table).standings, default=asdict))[0]
        assert sorted(lane[0] for lane in lanes) == ["Player 1", "Player 2", "Player 3"]
        assert json.dumps(board_of(table), default=asdict)


@pytest.mark.parametrize(
    ("throws", "rules", "figures"),
    [
        ("", {}, [("Needs a", 6)]),
        ("65432", {}, [("Cargo", 5)]),
        ("65444 stand", {"rounds": 1}, [("Needs", 9)]),
        ("65444 stand", {}, [("To lead", 9)]),
        ("65444 stand", {"format": "target"}, [("Needs", 50)]),
        ("65444 stand", {"format": "who-buys"}, [("To beat", 8)]),
        ("65466 65466", {"format": "pot", "tie": "carry"}, [("Pot", 4)]),
    ],
)
def test_the_figure_is_the_number_that_matters_now(throws, rules, figures):
    assert [figure[:2] for figure in board_of(played(throws, **rules)).figures] == figures


def test_chances_appear_only_in_a_deciding_round():
    first, last = played("65466", rounds=2), played("65466 65455 stand 65444 stand", rounds=2)
    assert [lane.chance for lane in board_of(first).standings.lanes] == ["", ""]
    assert all(lane.chance.endswith("%") for lane in board_of(last).standings.lanes)


def test_a_regular_keeps_their_flag_and_no_guest_takes_its_colour_or_pattern():
    table, flags = make_table(), []
    table.send(AddNames(("Kraken", "Walrus")), 0)
    for players in ((*line_up(9), regular("Walrus")), (regular("Walrus"), *line_up(1))):
        table.start(players, 0)
        lanes = board_of(table).standings.lanes
        flags += [lane.flag for lane in lanes if lane.name == "Walrus"]
        assert all(
            len(set(part)) == len(lanes) for part in zip(*(n.flag for n in lanes), strict=True)
        )
    assert flags[0] == flags[1]


def test_who_buys_shows_who_is_safe_and_the_horses_and_ends_on_the_buyer():
    opening = "65466 65411 stand 65412 stand 65411 stand 65466"
    lanes = board_of(played(opening, 3, format="who-buys")).standings.lanes
    assert [(lane.status, lane.horses) for lane in lanes] == [
        (Status.SAFE, None),
        (Status.PLAYING, 1),
        (Status.WAITING, 0),
    ]
    ending = board_of(played(f"{opening} 65411 stand 65466", 3, format="who-buys")).ending
    assert (ending.who, ending.how, ending.drinks) == ("Player 2", "buys the drinks!", 3)


def test_the_ending_of_low_buys_belongs_to_the_buyer_too():
    ending = board_of(played("65466 65411 stand", rounds=1, stakes="low-buys")).ending
    assert (ending.who, ending.note) == ("Player 2", "Player 1 wins with 12!")


def test_five_friends_start_who_buys_in_four_presses(rig):
    rig.press("stand roll stand roll")
    assert (rig.table.game.name, len(rig.table.state.players)) == ("Who buys?", 5)
    assert "Throw 5 dice" in rig.text


@pytest.mark.parametrize(("dice", "finish"), [("each-throw", "hold"), ("software", "press")])
def test_a_game_that_cannot_be_lost_is_finished_with_yellow(make_rig, dice, finish):
    rig = make_rig(make_table(dice=dice, rounds=3))
    rig.table.start(line_up(2), 0)
    rig.enter("65466", "11111", "11111", "11111", "65466", "11111", "11111", "11111")
    rig.wait(2)
    assert "Nobody can catch Player 1" in rig.text
    getattr(rig, finish)("stand")
    assert (rig.table.state.winners, rig.table.state.totals) == ((0,), (24, 0))


def test_the_last_score_goes_straight_to_the_winner(make_rig):
    rig, seen = make_rig(make_table(dice="entered", rounds=1)), ""
    rig.press("roll roll")
    rig.touch("9")
    rig.disk_is_slow = True
    rig.touch("4", then=0)
    for _ in range(60):
        rig.step(1 / 60)
        seen += rig.text
    assert "wins with 9!" in seen
    assert "dice." not in seen


def test_a_player_with_no_six_sinks_no_solid_ship(rig):
    rig.press("roll")
    rig.enter("11122", "11122", "11122")
    assert [mark.details[1] for mark in rig.painter.calls if mark.details[0] is ship.wreck] == [0]
    assert "No ship!" in rig.text


@pytest.fixture
def midnight(make_rig):
    rig = make_rig(make_table(sensor=ScriptedSensor()))
    rig.press("roll")
    for _ in range(8):
        rig.table.sensor.stir()
        rig.wait(0.1)
    rig.table.sensor.rest("A6 B5 C4 D6 E6", pause=0.1, then=0.1)
    rig.table.sensor.rest("a6 b5 c4 d6 e6")
    rig.wait(0.3)
    return rig


def test_midnight_is_replayed_slowly(midnight):
    midnight.wait(1)
    assert "Slow replay" in midnight.text
    midnight.wait(2 * SLOWDOWN)
    assert "Slow replay" not in midnight.text


def test_the_next_throw_cuts_a_replay_short(midnight):
    midnight.wait(1)
    midnight.table.sensor.stir()
    midnight.wait(0.1)
    assert "Slow replay" not in midnight.text


def test_effects_give_way_on_a_slow_machine_and_come_back(midnight):
    for _ in range(20):
        midnight.app.pacing.note_moving_frame(0.05, midnight.clock.now)
    midnight.wait(1)
    assert ("Slow replay" in midnight.text, midnight.painter.moving) == (False, False)
    assert "Midnight!" in midnight.text
    midnight.skip(301)
    assert midnight.painter.has_effects


def test_the_title_picture_is_drawn_before_the_game_has_loaded(rig):
    show_title_picture(fullscreen=False)
    display = rig.app.window.display
    assert display.get_at(display.get_rect().center) != display.get_at((0, 0))
