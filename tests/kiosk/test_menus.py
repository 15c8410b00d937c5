"""The players' menu and Service: what is on each page, and how its values read."""

from enum import StrEnum

import pytest

from kiosk.rules.events import line_up
from kiosk.rules.options import Rules
from kiosk.settings.declaration import HOUSE_RULES, SETTINGS
from kiosk.text.choices import value_in_words
from kiosk.text.settings import label
from kiosk.ui.service.house_rules import house_rule_items
from tests.benchmarks.presses import volume_presses
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor


def expect_one_page_each(rig):
    """For the menu on top, and for every group in it."""
    rig.wait(0.3)
    items = rig.top.items
    assert len(rig.app.window.page.spots) == len(items), rig.text
    for item in items:
        assert item.label in rig.text
    for item in (item for item in items if item.inside):
        item.choose(rig.clock.now)
        expect_one_page_each(rig)
        rig.screens.pop()


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
def test_every_menu_is_one_page(make_rig, size):
    rig = make_rig(make_table(sensor=ScriptedSensor(), clips=True), size=size)
    rig.table.start(line_up(2), 0, Rules(stakes="gold"))
    rig.enter("65466", "65411", "stand", "61111")
    rig.press("fix")
    expect_one_page_each(rig)
    rig.choose("Service")
    rig.give_pin()
    expect_one_page_each(rig)


def test_each_house_rule_is_in_one_group(rig):
    groups = house_rule_items(rig.app.router.service)
    labels = [item.label for group in groups for item in group.inside()]
    assert sorted(labels) == sorted(map(label, HOUSE_RULES))


def test_each_choice_of_a_setting_has_words_of_its_own():
    for key, setting in SETTINGS.items():
        if key != "rotation" and any(isinstance(each, StrEnum) for each in setting.choices):
            words = {value_in_words(key, choice) for choice in setting.choices}
            assert len(words) == len(setting.choices)
            assert words.isdisjoint(setting.choices)


@pytest.mark.parametrize(("old", "new"), [(7, 6), (7, 0), (0, 5), (10, 5), (2, 8), (3, 8)])
def test_any_volume_is_a_few_taps_from_the_pin(old, new):
    assert volume_presses(old, new) <= 8
