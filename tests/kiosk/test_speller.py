"""Spelling by the colours of the keys."""

from itertools import chain, product
from statistics import mean

import pygame
import pytest

from kiosk.settings.declaration import Language
from kiosk.text.next_letter import known_names, letter_chances
from kiosk.ui.widgets.halving import best_cuts
from tests.benchmarks.first_names import FIRST_NAMES
from tests.benchmarks.presses import name_presses
from tests.driven_table import make_table


@pytest.fixture
def spelling(rig):
    rig.press("roll stand")
    rig.choose("New name")
    return rig


def test_the_benchmark_has_a_hundred_names_that_the_speller_has_not_learned():
    names = {name.lower() for name in chain(*FIRST_NAMES.values())}
    assert len(names) == 100
    assert names.isdisjoint(chain(*map(known_names, Language)))


def test_a_sample_of_the_benchmarks_names_takes_few_taps():
    counts = [name_presses(code, names[::10]) for code, names in FIRST_NAMES.items()]
    assert mean(chain(*counts)) <= 25


@pytest.mark.parametrize("word", ["", "Stev", "Xq", "Ярос", "(["])
def test_the_chances_of_the_next_letter_sum_to_one(word):
    assert sum(letter_chances(word, Language.ENGLISH).values()) == pytest.approx(1)


def test_no_other_cuts_take_fewer_presses():
    def cost(weights, keys, cuts_of):
        if len(keys) == 1:
            return 0
        parts = ((range(keys.start, cut), range(cut, keys.stop)) for cut in cuts_of(keys))
        below = min(sum(cost(weights, part, cuts_of) for part in both) for both in parts)
        return sum(weights[keys.start : keys.stop]) + below

    for weights in product((1, 3, 20), repeat=5):
        cuts = best_cuts(weights)
        chosen = cost(weights, range(5), lambda keys, cuts=cuts: [cuts[keys]])
        assert chosen == cost(weights, range(5), lambda keys: keys[1:])


@pytest.mark.parametrize(
    ("language", "keys", "name"),
    [("de", "JÖRß", "Jörß"), ("de", "ÜLKÄ", "Ülkä"), ("es", "ÍÑIGÓ", "Íñigó")],
)
def test_each_language_has_keys_for_its_own_letters(make_rig, language, keys, name):
    rig = make_rig(make_table(language=language))
    rig.press("roll stand")
    rig.choose("New name")
    rig.spell(*keys)
    assert rig.table.state.players[0].name == name


def test_red_takes_back_a_wrong_colour_then_a_letter_and_then_leaves(spelling):
    spelling.choose("J")
    shown = spelling.text
    spelling.press("stand fix")
    assert spelling.text == shown
    spelling.press("fix")
    assert spelling.top.text == ""
    spelling.press("fix")
    assert spelling.top.title == "Who is playing?"


def test_buttons_touch_and_keys_can_be_mixed(spelling):
    spelling.press("stand")
    spelling.touch("A")
    spelling.type("n")
    spelling.press("stand")
    spelling.choose("N")
    spelling.type("e")
    spelling.key(pygame.K_RETURN)
    assert spelling.table.state.players[0].name == "Anne"
