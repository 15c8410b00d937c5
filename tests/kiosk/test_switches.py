"""Switches that stick or chatter, and ones that the table has to learn."""

import random
from contextlib import contextmanager
from itertools import repeat

import pygame
import pytest

from kiosk.rules.events import Throw, Undo
from kiosk.ui.faulty_switches import REPORTED_QUIET_SECONDS
from kiosk.ui.press_runs import RUN_PAUSE_SECONDS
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
@pytest.mark.parametrize("gaps", [[0.03] * 15, [0.15] * 70, [0.02, 0.3, 0.05, 0.2] * 20])
def test_a_switch_that_is_faster_than_a_finger_is_named_until_it_stops(rig, button, gaps):
    rig.press("roll")
    chatter(rig, button, gaps)
    assert f"The {button.upper()} button keeps pressing itself" in rig.text
    assert (button in rig.lit, rig.screens.top, len(rig.table.state.players)) == (False, None, 2)
    rig.skip(6)
    assert "ignored" not in rig.text


def test_a_steady_hand_is_never_taken_for_a_fault(make_rig):
    rig = make_rig(make_table(dice="entered"))
    rig.press("roll roll")
    chatter(rig, "stand", [0.7] * 10)
    assert (len(rig.table.state.scores), rig.app.router.presses.faults) == (10, {})


@contextmanager
def closing_by_itself(rig, button, gaps):
    """It goes on through whatever the test presses, except while a finger keeps it down."""
    step, pin, due = rig.step, rig.pin(button), [rig.clock.now + next(gaps)]

    def step_with_fault(seconds):
        if rig.clock.now >= due[0] and pin.state:
            due[0] = rig.clock.now + next(gaps)
            pin.drive_low()
            pin.drive_high()
        step(seconds)

    rig.step = step_with_fault
    yield
    rig.step = step


def report(rig, button):
    """Presses green as soon as the cursor is on the item, however it got there."""
    while rig.top.title != "Menu":
        rig.press("fix", then=0.4)
    while rig.top.selected.label != "A faulty button":
        rig.press("stand", then=0.1)
        rig.wait(0.1 * (rig.top.selected.label != "A faulty button"))
    rig.press("roll")
    rig.hold(button)


@pytest.mark.parametrize("seed", range(8))
def test_all_that_a_jittering_stand_did_while_roll_was_in_use_is_undone_at_once(rig, seed):
    rng = random.Random(seed)
    rig.press("roll")
    rig.enter("65466", "65466")
    before = rig.table.state
    with closing_by_itself(rig, "stand", iter(lambda: rng.uniform(0.3, 1.6), None)):
        rig.enter("65411")
        rig.wait(2)
        while len(rig.table.state.scores) < 6:
            rig.press("roll", then=1.5)
        report(rig, "stand")
        assert "The STAND button keeps pressing itself" in rig.text
        rig.agree()
        rig.wait(20)
        assert (rig.table.state.scores, rig.table.state.turn.score) == (before.scores, 2)
        rig.press("fix")  # red stands in for yellow
        assert rig.table.state.totals == (14, 12)


@pytest.mark.parametrize(("button", "total"), [("stand", 0), ("roll", 28)])
def test_a_game_that_a_switch_played_every_seven_seconds_is_undone_at_once(make_rig, button, total):
    rig = make_rig(make_table(dice="entered"))
    rig.press("roll roll")
    rig.touch("9")
    rig.touch("5")
    rig.skip(RUN_PAUSE_SECONDS)
    with closing_by_itself(rig, button, repeat(7)):
        for _ in range(200):
            rig.step(1)
        assert (rig.table.state.over, rig.table.state.totals) == (True, (9 + total, 5 + total))
        while rig.screens.top:
            rig.press("fix")
        report(rig, button)
        assert "That undoes 8 turns." in rig.text
        rig.hold("fix" if button == "roll" else "roll")
        for _ in range(90):
            rig.step(1)
        assert [score.points for score in rig.table.state.scores] == [9, 5]
    rig.skip(REPORTED_QUIET_SECONDS)
    assert "ignored" not in rig.text


def test_a_jittering_fix_is_held_down_until_the_other_two_can_report_it(rig):
    rig.press("roll roll")
    played = rig.table.game
    with closing_by_itself(rig, "fix", repeat(0.9)):
        rig.pin("fix").drive_low()
        rig.wait(11)
        rig.hold("stand")
        rig.choose("A faulty button")
        rig.pin("fix").drive_high()
        assert "FIX is ignored | It works again" in rig.text
        rig.press("roll")
        rig.wait(5)
        assert (rig.screens.top, rig.table.game) == (None, played)


def test_a_fix_that_closes_by_itself_undoes_nothing_while_a_game_is_played(rig):
    rig.press("roll")
    for beat in range(2000):
        chatter(rig, "fix", [0.4])
        if rig.table.state.over:
            break
        if beat % 3 == 0 and not rig.screens.top:
            rig.press("stand" if "Stand on" in rig.text else "roll", then=0)
        rig.step(0.5)
    assert rig.table.state.finished
    assert not any(isinstance(event, Undo) for event in rig.table.game.events)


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
    assert (rig.top.title, rig.view.settings) == ("Upkeep", before)
