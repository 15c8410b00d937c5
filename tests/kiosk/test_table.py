import random
from collections import Counter
from contextlib import closing

import pytest

from kiosk.rules.correction import correctable
from kiosk.rules.events import Brain, Keep, Source, Throw, line_up
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table
from kiosk.table.computer import COMPUTER_SECONDS, PATIENCE_SECONDS
from tests.helpers import ScriptedSensor


@pytest.fixture
def table():
    with closing(Table(Settings(), Journal(), seed=4)) as table:
        table.start(line_up(1, 1), 0)
        yield table


def throws(table):
    return [step.move.faces for step in table.game.steps if isinstance(step.move, Throw)]


def let_the_computer_play(table, now):
    while not table.state.person_to_play:
        now += 0.1
        table.tick(now)
    return now


def test_a_double_tap_spends_one_throw(table):
    for now in (1, 1.05, 1.3):
        table.roll(now)
    assert len(throws(table)) == 1
    table.roll(1.6)
    assert len(throws(table)) == 2


def test_the_computer_moves_at_a_pace_one_can_follow_and_waits_for_menus(table):
    times = []
    table.enter((6, 5, 4, 6, 6), 1)
    table.tick(2, paused=True)
    table.tick(60, paused=True)
    table.roll(60)
    assert len(throws(table)) == 1
    table.on_step = lambda step: times.append(table.changed_at)
    let_the_computer_play(table, 60)
    assert len(times) > 1
    assert all(b - a >= COMPUTER_SECONDS for a, b in zip([60, *times], times, strict=False))


def test_undo_never_buys_different_software_dice(table):
    for now in (1, 2):
        table.roll(now)
    first = throws(table)
    table.undo(3)
    table.undo(3)
    assert throws(table) == []
    for now in (4, 5):
        table.roll(now)
    assert throws(table) == first


def test_undo_goes_back_past_the_computer_and_an_automatic_stand(table):
    start = table.state
    table.enter((6, 5, 4, 6, 6), 1)
    now = let_the_computer_play(table, 1)
    played = throws(table)
    table.undo(now)
    assert table.state == start
    table.enter((6, 5, 4, 6, 6), now)
    let_the_computer_play(table, now)
    assert throws(table) == played


def test_software_dice_cannot_be_edited_or_swapped_for_real_ones(table):
    table.roll(1)
    first = throws(table)
    assert correctable(table.game) == []
    table.undo(2)
    table.settings = Settings({"dice": "entered"})
    assert (table.source, table.game.corrected) == (Source.SOFTWARE, {0})
    table.roll(3)
    assert (throws(table), table.source, table.game.corrected) == (first, Source.ENTERED, set())


class SilentAdviser:
    def answer(self, request):
        return None

    def close(self):
        pass


@pytest.mark.parametrize("adviser", [None, SilentAdviser()])
def test_the_perfect_computer_keeps_a_six_and_moves_even_with_no_solver(adviser):
    settings = Settings({"cargo_reroll": "either"})
    with closing(Table(settings, Journal(), adviser=adviser, seed=1)) as table:
        table.start(line_up(0, 2, Brain.PERFECT), 0)
        table.play([Throw((6, 5, 4, 6, 1), Source.SOFTWARE)], 0)
        for now in (0, COMPUTER_SECONDS):
            table.tick(now)
        assert (Keep(6) in table.game.events) == (adviser is None)
        table.tick(COMPUTER_SECONDS + PATIENCE_SECONDS)
        assert len(table.game.events) > 3


def test_software_dice_stand_in_while_the_camera_is_down():
    sensor = ScriptedSensor()
    with closing(Table(Settings(), Journal(), sensor)) as table:
        table.start(line_up(2), 0)
        table.roll(1)
        assert (table.source, throws(table)) == (Source.CAMERA, [])
        sensor.working = False
        table.roll(2)
        assert table.game.events[-1].source is Source.SOFTWARE


def test_unseeded_dice_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "randint", lambda self, low, high: high)
    with closing(Table(Settings(), Journal())) as table:
        table.start(line_up(1), 0)
        table.roll(1)
        assert throws(table) == [(6,) * 5]


def test_software_dice_show_every_face_about_equally(table):
    faces = Counter()
    for game in range(600):
        table.start(line_up(1), game)
        table.roll(game + 0.6)
        faces.update(throws(table)[0])
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 500) ** 2 / 500 for count in faces.values()) < 20.5  # chi-squared, p=0.001
