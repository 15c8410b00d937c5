"""A deliberate press is taken, or the screen says that it was not."""

import pygame
import pytest

from kiosk.rules.events import line_up
from kiosk.table.commands import StandOnCargo
from tests.drawn import texts_in
from tests.driven_table import make_table


@pytest.fixture
def quick(make_rig):
    rig = make_rig(make_table(dice="entered"))
    rig.table.start(line_up(4), 0)
    rig.press("roll")
    return rig


def scores(rig):
    return [score.points for score in rig.table.state.scores]


def touch_key(rig, number, then):
    """The lanes show numbers too, so it looks only at the keys."""
    (box,) = (box for box, action in rig.app.window.page.spots if action.label == number)
    assert any(m.details[0] == number and box.contains(m.box) for m in texts_in(rig.painter))
    rig.post(pygame.MOUSEBUTTONDOWN, 0, button=1, pos=rig.painter.pixels(box).center)
    rig.post(pygame.MOUSEBUTTONUP, then, button=1, pos=rig.painter.pixels(box).center)


def test_scores_touched_in_quick_succession_go_to_the_right_people(quick):
    for number in ("4", "11", "3", "10"):
        touch_key(quick, number, then=0.8)
    assert quick.table.state.totals == (4, 11, 3, 10)


def test_ten_touches_are_ten_scores(quick):
    for _ in range(10):
        touch_key(quick, "8", then=0.7)
    assert scores(quick) == [8] * 10


def test_ten_taps_of_no_crew_are_ten_scores(quick):
    quick.press("stand " * 10, then=0.7)
    assert scores(quick) == [0] * 10


@pytest.mark.parametrize("gap", [0.1, 0.2, 0.3, 0.4, 0.6, 1.0])
@pytest.mark.parametrize("dice", ["entered", "each-throw", "software"])
@pytest.mark.parametrize("button", ["roll", "stand"])
def test_at_any_pace_a_press_changes_the_screen_or_is_refused_on_it(make_rig, gap, dice, button):
    rig = make_rig(make_table(dice=dice, rounds=2))
    rig.press("roll roll")
    router = rig.app.router
    for _ in range(14):
        before = rig.view.evening, rig.top, rig.top.position
        action = router.presses.actions(rig.clock.now).get(button)
        rig.press(button, then=0.1)
        is_taken = (rig.view.evening, rig.top, rig.top.position) != before
        is_refused = rig.app.window.page.saying.urgent or router.presses.faults
        assert is_taken or is_refused or action.label == "Skip", rig.text
        rig.wait(gap - 0.1)


def test_a_double_touch_scores_once_and_says_so(quick):
    touch_key(quick, "4", then=0.2)
    touch_key(quick, "4", then=0.2)
    assert (scores(quick), "Too quick" in quick.text) == ([4], True)
    quick.wait(2)
    assert "Too quick" not in quick.text


def test_a_touch_on_nothing_says_so(quick):
    quick.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 10))
    assert (scores(quick), "nothing to touch" in quick.text) == ([], True)


def test_a_command_that_the_table_drops_is_refused_on_screen(quick):
    quick.table.send(StandOnCargo(), quick.clock.now)
    quick.wait(0.3)
    assert "that press did not count" in quick.text
