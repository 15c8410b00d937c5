"""Switches that stick or chatter, and ones that the table has to learn."""

import random

import pygame
import pytest

from kiosk.rules.events import Throw, Undo
from kiosk.ui.service.menu import offer_first_walk
from tests.driven_table import make_table


def throws(rig):
    return sum(isinstance(event, Throw) for event in rig.table.game.events)


def chatter(rig, button, gaps):
    for gap in gaps:
        rig.press(button, then=0)
        rig.step(gap)


@pytest.mark.parametrize("gap", [0.02, 0.1, 0.25])
def test_a_bouncing_roll_throws_once(rig, gap):
    rig.press("roll")
    chatter(rig, "roll", [gap] * 40)
    assert throws(rig) == 1


@pytest.mark.parametrize("button", ["roll", "stand", "fix"])
@pytest.mark.parametrize("gap", [0.15, 0.9, 3])
def test_a_switch_that_closes_by_itself_is_named_until_it_stops(rig, button, gap):
    rig.press("roll")
    chatter(rig, button, [gap] * max(round(20 / gap), 25))
    assert f"The {button.upper()} button keeps pressing itself" in rig.text
    assert (button in rig.lit, rig.screens.top, len(rig.table.state.players)) == (False, None, 2)
    rig.skip(6)
    assert "ignored" not in rig.text


@pytest.mark.parametrize("button", ["stand", "fix"])
def test_uneven_chatter_is_found_too(rig, button):
    rng = random.Random(1)
    rig.press("roll")
    chatter(rig, button, [rng.uniform(0.2, 1.6) for _ in range(50)])
    assert f"The {button.upper()} button keeps pressing itself" in rig.text


def test_a_fix_that_closes_by_itself_undoes_nothing_while_a_game_is_played(rig):
    rig.press("roll")
    for beat in range(2000):
        chatter(rig, "fix", [0.4])
        if rig.table.state.over:
            break
        if beat % 3 == 0:
            rig.press("stand" if "Stand on" in rig.text else "roll", then=0)
        rig.step(0.5)
    assert rig.table.state.finished
    assert not any(isinstance(event, Undo) for event in rig.table.game.events)


def test_a_stand_that_closes_by_itself_does_not_score_a_whole_game(make_rig):
    rig = make_rig(make_table(dice="entered"))
    rig.press("roll roll")
    chatter(rig, "stand", [0.9] * 30)
    assert len(rig.table.state.scores) == 1


@pytest.mark.parametrize(
    ("stuck", "roll", "stand", "fix"),
    [
        ("roll", "fix", "stand", "fix"),
        ("stand", "roll", "fix", "fix"),
        ("fix", "roll", "stand", "stand"),
    ],
)
def test_two_buttons_do_everything_while_one_is_stuck(rig, stuck, roll, stand, fix):
    rig.press("roll roll")
    rig.pin(stuck).drive_low()
    rig.wait(11)
    assert f"The {stuck.upper()} button is stuck" in rig.text
    while not rig.table.state.over:
        rig.press(stand if "Stand on" in rig.text else roll)
        assert rig.clock.now < 200, rig.text
    rig.hold(fix)
    assert rig.top.title == "Menu"
    rig.pin(stuck).drive_high()
    rig.wait(0.3)
    assert "stuck" not in rig.text


def key(code):
    return lambda rig, down: rig.post(pygame.KEYDOWN if down else pygame.KEYUP, 0.1, key=code)


def axis(number, way):
    return lambda rig, down: rig.post(pygame.JOYAXISMOTION, 0.1, axis=number, value=way * down)


def hat(value):
    return lambda rig, down: rig.post(pygame.JOYHATMOTION, 0.1, value=value if down else (0, 0))


def normally_closed(button):
    def work(rig, down):
        rig.pin(button).drive_high() if down else rig.pin(button).drive_low()
        rig.wait(0.1)

    return work


PANELS = {
    ("key:left ctrl", "key:left alt", "key:space"): map(
        key, (pygame.K_LCTRL, pygame.K_LALT, pygame.K_SPACE)
    ),
    ("axis:0-", "axis:0+", "hat:up"): (axis(0, -1), axis(0, 1), hat((0, 1))),
    ("not pin:5", "not pin:6", "not pin:13"): map(normally_closed, ("roll", "stand", "fix")),
}


@pytest.mark.parametrize(("learned", "switches"), PANELS.items())
def test_the_first_walk_learns_any_panel(rig, learned, switches):
    def tap(switch):
        switch(rig, True)
        switch(rig, False)
        rig.wait(0.8)

    roll, stand, fix = switches
    for switch in (roll, stand, fix):
        switch(rig, False)
    rig.wait(11)
    offer_first_walk(rig.app.router.service)
    for switch in (roll, roll, stand, fix):
        tap(switch)
    assert tuple(map(rig.view.settings.input_of, ("roll", "stand", "fix"))) == learned
    rig.screens.close_all()
    rig.table.clear(rig.clock.now)
    for switch in (roll, stand, roll, fix, roll):
        tap(switch)
    rig.wait(11)
    assert (len(rig.table.state.players), throws(rig), "ignored" in rig.text) == (3, 1, False)


def test_testing_the_standard_buttons_changes_no_setting(rig):
    before = rig.view.settings
    rig.open_service()
    rig.choose("Button and lamp test")
    rig.press("roll stand fix")
    assert (rig.top.title, rig.view.settings) == ("Service", before)
