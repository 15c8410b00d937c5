"""Keys, touches and encoders, and presses that must not count."""

import random

import pygame
import pytest

from kiosk.rules.events import Throw
from kiosk.ui.service.menu import open_service
from tests.driven_table import make_table
from tests.monkey import monkey


def throws(rig):
    return sum(isinstance(event, Throw) for event in rig.table.game.events)


def test_keys_do_what_the_buttons_do(rig):
    rig.key(pygame.K_SPACE, pygame.K_RETURN, pygame.K_SPACE, pygame.K_BACKSPACE, pygame.K_SPACE)
    assert (len(rig.table.state.players), throws(rig)) == (3, 1)
    rig.key(pygame.K_BACKSPACE)
    rig.post(pygame.KEYDOWN, 1, key=pygame.K_SPACE)
    assert "Undone." in rig.text
    rig.key(pygame.K_ESCAPE)
    assert rig.app.window.closed


def test_only_ctrl_alt_f2_leaves_a_table_with_no_desktop(rig):
    window = rig.app.window
    window.is_appliance = True
    rig.key(pygame.K_ESCAPE)
    rig.post(pygame.KEYDOWN, key=pygame.K_F2, mod=pygame.KMOD_LCTRL)
    assert not window.closed
    rig.post(pygame.KEYDOWN, key=pygame.K_F2, mod=pygame.KMOD_LCTRL | pygame.KMOD_LALT)
    assert (window.closed, window.wants_shell) == (True, True)


def test_a_pin_can_be_typed_and_enter_accepts_it(rig):
    rig.press("fix")
    rig.choose("Service")
    rig.type("1x402")
    rig.key(pygame.K_RETURN)
    assert "Games and dice" in rig.text


def test_the_arrows_move_every_kind_of_cursor(rig):
    rig.press("roll stand")
    rig.key(pygame.K_RIGHT, pygame.K_RETURN)
    assert rig.top.title == "Your name"
    rig.key(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN)
    assert rig.top.text == "L"
    rig.skip(61)
    rig.press("fix")
    rig.choose("Service")
    rig.key(pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN)
    assert rig.top.values == [1, 9, 0, 0]


def test_an_arcade_encoder_does_what_the_buttons_do(rig):
    for button in (0, 1, 0, 2, 0, 2):
        rig.post(pygame.JOYBUTTONDOWN, 0, button=button)
        rig.post(pygame.JOYBUTTONUP, button=button)
    assert (len(rig.table.state.players), throws(rig), rig.top.title) == (3, 1, "Menu")


def test_a_finger_works_the_legend_and_the_menus_and_counts_once(rig):
    rig.touch("Play Classic")
    rig.post(pygame.FINGERDOWN, 0.2, x=0.5, y=0.93)
    rig.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 446), touch=True)
    assert rig.top.selected.label == "Add a player"
    rig.touch("Add a computer")
    rig.touch("Done")
    rig.touch("ROLL")
    rig.touch("FIX")
    rig.touch("Undo")
    assert rig.table.state.begun
    rig.touch("Undo", seconds=1)
    assert (rig.table.state.players[2].name, rig.table.state.begun) == ("House", False)


def test_a_held_button_repeats_but_never_into_the_next_screen(rig):
    rig.press("roll stand")
    rig.choose("New name")
    rig.type("Barnacles")
    rig.hold("fix", 1)
    assert rig.top.text in ("Barn", "Barna", "Barnac")
    rig.hold("fix", 5)
    assert (rig.top.title, rig.top.text) == ("Your name", "")


@pytest.mark.parametrize("seed", range(4))
def test_three_presses_a_second_trip_no_guard(rig, seed):
    rng = random.Random(seed)
    rig.open_service()
    for _ in range(20):
        rig.screens.close_all()
        open_service(rig.app.router.service, 0)
        for button in ["roll", *["stand"] * rng.randrange(9), "fix", *["stand"] * rng.randrange(3)]:
            rig.press(button, then=0)
            rig.step(1 / 3)
            assert "Steady on" not in rig.text
            assert not rig.app.router.presses.faults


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
    seen = "Menu", "LineUp", "DieChanger", "Speller", "games finished", "with a switch ignored"
    assert min(tally[name] for name in seen) > 0
