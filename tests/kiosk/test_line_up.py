"""Seating and naming players, and undoing the accidents."""

import pygame
import pytest

from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.store.journal import Journal
from kiosk.ui.club import picking
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor
from tests.stored_games import run_sql


def order(rig):
    return [player.name for player in rig.view.order_of_play]


@pytest.fixture
def seating(make_rig):
    rig = make_rig(make_table(regulars="Zoë, Łucja, Tom"))
    rig.press("roll stand")
    return rig


def test_everything_is_done_without_leaving_the_line_up(seating):
    rig = seating
    rig.choose("Tom", "Zoë", "Łucja", "Add a player", "Add a computer")
    assert order(rig) == ["Tom", "Zoë", "Łucja", "Player 4", "House"]
    rig.choose("Player 4", "A nickname", "Kraken", "Zoë", "Remove", "Łucja", "Move up")
    rig.press("fix")
    assert "Order of play | Łucja | Tom | Kraken | House" in rig.text
    rig.choose("Done")
    assert "Łucja, throw 5 dice" in rig.text


def test_each_change_can_be_undone_in_turn(seating):
    rig, orders = seating, []
    for path in (["Tom"], ["Add a player"], ["Player 2", "Remove"]):
        orders.append(order(rig))
        rig.choose(*path)
    while orders:
        rig.choose("Undo")
        assert order(rig) == orders.pop()
    assert "Undo" not in rig.text


def test_the_table_seats_ten(seating):
    seating.press("roll " * 12)
    assert (len(order(seating)), seating.top.selected.label) == (10, "Table full")


def test_the_wrong_leaver_gets_their_seat_and_scores_back(rig):
    rig.table.start(line_up(3), 0)
    rig.enter("65466")
    before = rig.table.state
    rig.press("fix")
    rig.choose("Players", "Player 1", "Remove")
    assert order(rig) == ["Player 2", "Player 3"]
    rig.choose("Undo")
    assert rig.table.state == before


def test_the_rows_show_who_really_starts_the_next_pot(rig):
    rig.table.start(line_up(3), 0, Rules(format="pot", starter="rotate"))
    rig.enter("65466", "65411", "stand", "65411", "stand")
    promised = order(rig)
    rig.wait(3)
    rig.press("roll")
    drawn = [words for words in rig.text.split(" | ") if words in promised]
    assert drawn == promised == ["Player 2", "Player 3", "Player 1"]


@pytest.mark.parametrize("name", ["Rose & Crown", "Löwen", "O'Néill 2", "Ярослав"])
def test_a_typed_name_keeps_every_letter(seating, name):
    seating.choose("New name")
    seating.type(name + "x")
    seating.key(*[pygame.K_BACKSPACE] * (len(name) < 12), pygame.K_RETURN)
    assert order(seating)[0] == name


def test_a_name_that_no_font_can_draw_is_refused(seating, monkeypatch):
    monkeypatch.setattr(picking, "can_draw", str.isascii)
    seating.choose("New name")
    seating.type("李小龍")
    seating.key(pygame.K_RETURN)
    assert ("no font" in seating.text, order(seating)[0]) == (True, "Player 1")


def test_spaces_accents_and_capitals_by_button_and_by_touch(seating):
    seating.choose("New name", "L", "O", "áöñ", "Space", "J", "T", "a/A")
    for words in ("&", "E", "áöñ", "Done"):
        seating.touch(words)
    assert order(seating)[0] == "Lö JT&é"


def test_a_name_that_is_taken_is_kept_for_mending(seating):
    seating.choose("Tom", "New name")
    seating.spell("T", "O", "M")
    assert "Tom is taken" in seating.text
    seating.press("roll")
    seating.spell("Space", "B")
    assert order(seating) == ["Tom", "Tom B"]


def test_a_rematch_that_tossed_dice_started_is_undone_to_the_winners_screen(make_rig, path):
    rig = make_rig(make_table(Journal(path), ScriptedSensor(), format="pot"))
    rig.press("roll")
    rig.enter("65466", "65411", "stand")
    rig.wait(6)
    won = rig.view.evening
    rig.table.sensor.rest("A6 B1 C1 D2 E2")
    rig.wait(1)
    assert rig.table.state.turn.throws == 1
    rig.press("fix")
    rig.choose("Undo")
    rig.wait(3)
    assert (rig.view.evening, "takes the pot" in rig.text) == (won, True)
    assert run_sql(path, "SELECT game, total FROM results") == [(1, 12), (1, 2)]
    rig.app.close()
    assert make_rig(make_table(Journal(path))).view.evening == won
