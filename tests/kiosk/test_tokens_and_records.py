"""Tokens belong to the evening, and only fair, contested play sets records."""

import pytest

from kiosk.club.people import Listing
from kiosk.club.records import RecordKind, record_kind
from kiosk.rules.events import Player, Source, Stand, Throw, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.table import commands
from kiosk.table.idling import KEEP_SECONDS
from kiosk.table.view import Phase
from tests.driven_table import make_table
from tests.helpers import game_of, regular

POT, GOLD = Rules(format="pot"), Rules(stakes="gold", rounds=1)


def tokens_by_name(table):
    return {balance.player.name: balance.tokens for balance in table.view.balances}


def first_seat_wins(table):
    for seat in range(len(table.state.players)):
        table.enter((6, 5, 4, 2, 1 + (seat == 0)), 0)
        table.stand(0)


@pytest.fixture
def table():
    """Three players, after four pots that the first has won."""
    table = make_table()
    for _ in range(4):
        table.send(commands.Start(POT, line_up(3)), 0)
        first_seat_wins(table)
    return table


def test_tokens_last_through_other_games_and_gold_is_counted_apart(table):
    table.send(commands.Start(GOLD), 0)
    first_seat_wins(table)
    table.send(commands.Start(POT), 0)
    assert tokens_by_name(table) == {"Player 1": 8, "Player 2": -4, "Player 3": -4}
    assert [balance.gold for balance in table.view.balances] == [1, 0, 0]


def test_a_leaver_still_owes_and_a_stranger_does_not_inherit_it(table):
    table.send(commands.RemovePlayer(Player.guest(3)), 0)
    table.send(commands.AddPlayer(), 0)
    first_seat_wins(table)
    assert tokens_by_name(table) == {"Player 1": 10, "Player 2": -5, "Player 3": -4, "Player 4": -1}


def test_a_regular_who_comes_back_has_one_balance(table):
    zoe = regular("Zoë")
    table.send(commands.TakeName(table.state.players[2], zoe), 0)
    table.send(commands.RemovePlayer(zoe), 0)
    table.send(commands.AddPlayer(), 0)
    table.send(commands.TakeName(table.state.players[2], zoe), 0)
    first_seat_wins(table)
    assert tokens_by_name(table) == {"Player 1": 10, "Player 2": -5, "Zoë": -5}


def test_a_banned_name_goes_from_the_balances_too(table):
    rude = regular("BUM")
    table.send(commands.TakeName(table.state.players[2], rude), 0)
    table.send(commands.RemovePlayer(rude), 0)
    table.send(commands.ChangeListing(rude.id, Listing.BANNED), 0)
    assert tokens_by_name(table) == {"Player 1": 8, "Player 2": -4, "Anonymous": -4}


def test_an_idle_table_shows_the_tokens_before_it_clears_them(table):
    table.tick(0)
    table.tick(KEEP_SECONDS + 1)
    assert (table.view.phase, tokens_by_name(table)["Player 1"]) == (Phase.SETTLING, 8)
    table.tick(2 * KEEP_SECONDS)
    assert table.view.phase is Phase.SETTLING
    table.tick(2 * KEEP_SECONDS + 2)
    assert (table.view.phase, tokens_by_name(table)) == (Phase.EMPTY, {})


@pytest.mark.parametrize(
    "escape",
    [
        commands.Start(GOLD),
        commands.Start(POT),
        commands.PlayTheComputer(),
        commands.AddPlayer(),
        commands.EndEvening(),
    ],
)
def test_undoing_a_lost_pot_of_software_dice_does_not_lose_the_loss(escape):
    table, now = make_table(seed=2), 0
    table.start(line_up(2), now, POT)
    while not table.state.over:
        now += 1
        table.stand(now) if table.state.cargo_waiting else table.roll(now)
    settled, first_throw = tokens_by_name(table), table.game.steps[2].move.faces
    assert sorted(settled.values()) == [-1, 1]
    while table.state.begun:
        table.undo(now)
    table.send(escape, now)
    assert tokens_by_name(table) == settled
    assert table.game is None or table.game.faces_owed == first_throw


def test_undoing_a_misread_pot_does_refund_it(table):
    table.undo(0)
    table.send(commands.EndEvening(), 0)
    assert tokens_by_name(table)["Player 1"] == 6


def played(*events, players=2, computers=0, **rules):
    game = Game.begin(Rules(**{"rounds": 1} | rules), line_up(players, computers))
    return Game.fold(game.rules, (*game.events, *events))


def thrown(faces, source):
    return Throw(tuple(map(int, faces)), source)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (Source.CAMERA, RecordKind.CAMERA),
        (Source.ENTERED, RecordKind.ENTERED),
        (Source.SOFTWARE, RecordKind.SOFTWARE),
        (Source.DEMO, None),
    ],
)
def test_each_kind_of_dice_has_its_own_records(source, kind):
    assert record_kind(played(thrown("65461", source), Stand(), players=1), 0) is kind


def test_one_typed_throw_keeps_a_game_off_the_cameras_boards():
    game = played(thrown("65411", Source.CAMERA), thrown("66", Source.ENTERED), Stand(), players=1)
    assert record_kind(game, 0) is RecordKind.ENTERED


@pytest.mark.parametrize(
    ("again", "kind"),
    [([Stand()], RecordKind.SOFTWARE), ([thrown("66", Source.SOFTWARE), Stand()], None)],
)
def test_a_choice_changed_after_seeing_the_computers_dice_sets_no_record(again, kind):
    theirs = thrown("65444", Source.SOFTWARE), Stand()
    mine = thrown("65432", Source.SOFTWARE), Stand()
    game = played(*mine, *theirs, Undo(3), *again, *theirs, players=1, computers=1)
    assert record_kind(game, 0) is kind


@pytest.mark.parametrize(("automatic", "kind"), [(False, None), (True, RecordKind.CAMERA)])
def test_a_real_throw_is_taken_back_free_only_by_the_referee(automatic, kind):
    bad, good = thrown("11111", Source.CAMERA), thrown("65466", Source.CAMERA)
    assert record_kind(played(bad, Undo(1, automatic), good, Stand(), players=1), 0) is kind


def test_a_solo_race_and_a_walkover_set_no_record():
    race = game_of("65466/stand", people=1, format="target", target=5)
    table = make_table()
    table.start(line_up(2), 0)
    table.enter((6, 5, 4, 6, 6), 0)
    table.send(commands.RemovePlayer(Player.guest(2)), 0)
    for game in (race, table.game):
        assert (game.state.winners, record_kind(game, 0)) == ((0,), None)
