"""Keys, touches and encoders, and presses that must not count."""

import random

import pygame
import pytest

from kiosk.rules.events import Throw
from tests.driven_table import make_table
from tests.monkey import monkey


def throws(rig):
    return sum(isinstance(event, Throw) for event in rig.table.game.events)


def test_keys_do_what_the_buttons_do(rig):
    for key in (pygame.K_SPACE, pygame.K_RETURN, pygame.K_SPACE):
        rig.post(pygame.KEYDOWN, key=key)
    assert (len(rig.table.state.players), throws(rig)) == (3, 1)
    for key in (pygame.K_BACKSPACE, pygame.K_SPACE):
        rig.post(pygame.KEYDOWN, key=key)
    assert "Undone." in rig.text
    rig.post(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    assert rig.app.window.closed


def test_dice_can_be_typed(make_rig):
    rig = make_rig(make_table(dice="entered"))
    rig.press("roll roll")
    for digit in "6x59433":
        rig.post(pygame.KEYDOWN, key=ord(digit), unicode=digit)
    rig.press("stand")
    assert "Cargo 6" in rig.text


def test_an_arcade_encoder_does_what_the_buttons_do(rig):
    for button in (0, 1, 0, 2):
        rig.post(pygame.JOYBUTTONDOWN, button=button)
    assert (len(rig.table.state.players), throws(rig), rig.top.title) == (3, 1, "Menu")


def test_a_finger_works_the_legend_and_the_menus_and_counts_once(rig):
    rig.touch("Play Classic")
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=0.5, y=0.93))
    rig.wait(0.2)
    rig.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 446), touch=True)
    rig.touch("FIX")
    rig.touch("Players")
    rig.touch("Add a computer")
    assert [player.name for player in rig.table.state.players][2:] == ["Player 3", "House"]


@pytest.mark.parametrize(
    ("rotation", "corner"),
    [("0", (60, 455)), ("90", (40, 40)), ("180", (740, 25)), ("270", (760, 440))],
)
def test_the_picture_and_touches_turn_together(make_rig, rotation, corner):
    rig = make_rig(make_table(rotation=rotation))
    rig.post(pygame.MOUSEBUTTONDOWN, button=1, pos=corner)
    rig.press("roll")
    assert throws(rig) == 1
    turned = pygame.transform.rotate(rig.painter.surface, -int(rotation))
    assert pygame.image.tobytes(turned, "RGB") == pygame.image.tobytes(
        rig.app.window.display, "RGB"
    )


@pytest.mark.parametrize("gap", [0.02, 0.1, 0.3])
def test_a_chattering_button_throws_once(rig, gap):
    rig.press("roll")
    for _ in range(40):
        rig.press("roll", then=0)
        rig.step(gap)
    assert throws(rig) == 1


def test_a_stuck_button_throws_once_and_the_others_still_work(rig):
    rig.press("roll")
    rig.pin("roll").drive_low()
    rig.wait(20)
    rig.press("fix")
    assert (throws(rig), rig.top.title) == (1, "Menu")


def test_a_double_tap_on_stand_does_nothing_more(rig):
    rig.press("roll")
    rig.enter("65432")
    rig.press("stand stand", then=0.2)
    assert rig.top is rig.app.router.scoreboard
    assert rig.table.state.totals == (5, 0)


@pytest.mark.parametrize("seed", range(8))
def test_mashing_every_button_leaves_the_game_standing(rig, seed):
    rng = random.Random(seed)
    rig.press("roll")
    rig.enter(*["65466"] * 6)
    for _ in range(300):
        rig.press(rng.choice(["roll", "stand", "fix"]), then=0)
        rig.step(rng.uniform(0.03, 0.25))
    assert rig.table.game
    assert len(rig.table.state.scores) >= 5
    assert rig.screens.gives_way


def test_a_monkey_finds_no_crash_or_dead_end_and_changes_no_setting(tmp_path):
    tally = monkey(tmp_path, 6000, seed=1)
    assert tally["games finished"]
    assert min(tally[name] for name in ("Menu", "DiceDials", "DieChanger", "Question")) > 0
