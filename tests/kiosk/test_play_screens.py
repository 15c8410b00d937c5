"""The real screens, driven through mock pins on a fake clock."""

import random
from contextlib import closing

import pygame
import pytest

from hardware.buttons import PinError
from kiosk.app.start import build_kiosk
from kiosk.demo.autopilot import simulated_table
from kiosk.rules.events import Source, Throw, line_up
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table
from tests.helpers import Clock, ScriptedSensor


@pytest.fixture
def rig(make_rig):
    return make_rig(Table(Settings(), Journal(), seed=1), Clock())


def scores_by_hand(throws):
    """Each turn's score for people who stand at once, worked out without the engine."""
    scores, wanted, thrown = [], [6, 5, 4], 0
    for faces in map(list, throws):
        thrown += 1
        while wanted and wanted[0] in faces:
            faces.remove(wanted.pop(0))
        if not wanted or thrown == 3:
            scores.append(0 if wanted else sum(faces))
            wanted, thrown = [6, 5, 4], 0
    return scores


def test_a_whole_game_from_pixels_and_pins_to_the_totals_drawn(make_rig):
    clock = Clock()
    table, camera = simulated_table(Settings(), Journal(), clock, seed=7)
    rig = make_rig(table, clock)
    rig.choose("Start")
    while not table.state.over:
        assert clock.now < 300, rig.text
        rig.press("stand" if "stand" in rig.lit else "roll" if "roll" in rig.lit else "", then=0.1)
        rig.wait(0.1)
    scores = scores_by_hand(camera.truth)
    first, second = scores[0::2], scores[1::2]
    assert len(scores) == 10
    assert min(sum(first), sum(second)) > 0
    assert rig.row("Player 1") == [*first, sum(first)]
    assert rig.row("Player 2") == [*second, sum(second)]
    assert f"with {max(sum(first), sum(second))}!" in rig.text


def test_lamps_and_legend_show_what_each_button_does(rig):
    rig.choose("Start")
    assert rig.lit == {"roll", "fix"}
    assert all(words in rig.text for words in ("Software dice", "3 throws left", "Throw 5 dice"))
    rig.table.enter((6, 5, 4, 3, 2), rig.clock.now)
    rig.wait(0.1)
    assert rig.lit == {"roll", "stand", "fix"}
    assert all(words in rig.text for words in ("Cargo 5", "2 throws left", "Stand on 5"))


def test_keys_and_clicks_do_what_the_buttons_do(rig):
    rig.post(pygame.KEYDOWN, key=pygame.K_RETURN)
    rig.post(pygame.KEYDOWN, key=pygame.K_SPACE)
    for _ in range(3):
        rig.post(pygame.KEYDOWN, key=pygame.K_RETURN)
    rig.post(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert len(rig.table.state.players) == 3
    width, height = rig.app.window.painter.size
    rig.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(width * 0.2, height * 0.93))
    assert rig.table.state.turn.throws == 1
    rig.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE)
    rig.post(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert rig.table.state.turn.throws == 0
    assert "Undone." in rig.text
    rig.post(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    assert rig.app.window.closed


def test_ten_seats_at_most(rig):
    for label in ["Computers"] * 3 + ["People"] * 7 + ["Start"]:
        rig.choose(label)
    assert rig.table.state.players == line_up(9, 1)
    assert rig.row("House") == [0]


def test_a_question_is_answered_with_the_buttons(make_rig):
    sensor = ScriptedSensor()
    rig = make_rig(Table(Settings(), Journal(), sensor), Clock())
    rig.choose("Start")
    sensor.rest("a6 b5 c4 d1 e2?")
    rig.wait(0.1)
    assert "Check the dice: a die is leaning" in rig.text
    rig.press("roll stand roll stand stand stand stand")
    assert rig.table.game.events[-1] == Throw((1, 3, 4, 5, 6), Source.ENTERED)
    sensor.rest("a6 b5 c4 d1 e2")
    rig.wait(0.1)
    assert "Check the dice" not in rig.text
    assert rig.table.state.turn.throws == 1


def test_entering_dice_gives_way_when_the_camera_gets_there_first(make_rig):
    sensor = ScriptedSensor()
    rig = make_rig(Table(Settings(), Journal(), sensor), Clock())
    rig.choose("Start")
    rig.press("fix")
    rig.choose("Enter dice")
    sensor.rest("a6 b5 c4 d1 e2")
    rig.wait(0.1)
    assert "Cargo 3" in rig.text


def test_ending_a_game_takes_a_second_thought(rig):
    rig.choose("Start")
    rig.press("roll fix")
    rig.choose("New game")
    rig.press("roll")
    assert not rig.table.state.over
    rig.press("fix")
    rig.choose("New game")
    rig.choose("End the game")
    assert rig.table.state.abandoned
    assert rig.lit == {"roll", "stand"}


def test_the_winner_stays_up_through_a_stray_press_and_the_record_survives(make_rig, tmp_path):
    def start():
        return make_rig(Table(Settings(), Journal(tmp_path / "journal.sqlite"), seed=2), Clock())

    rig = start()
    rig.choose("Start")
    while not rig.table.state.over:
        rig.press("stand" if "stand" in rig.lit else "roll")
    rig.press("roll")
    assert rig.table.state.finished
    best = max(rig.table.state.totals)
    rig.wait(2)
    rig.press("roll roll")
    state = rig.table.state
    assert (state.totals, state.turn.throws) == ((0, 0), 1)
    rig.app.close()
    rig = start()
    assert f"Best 5-round total: {best}" in rig.text
    assert rig.table.state == state


def test_the_demo_plays_itself_until_a_key_joins_in(make_rig):
    clock = Clock()
    table, camera = simulated_table(Settings(), Journal(), clock, seed=1)
    rig = make_rig(table, clock, plays_itself=True)
    while len(camera.truth) < 2:  # so that the key comes with dice in the air
        assert clock.now < 20
        rig.wait(0.1)
    assert table.game.steps[2].move.faces == camera.truth[0]
    rig.post(pygame.KEYDOWN, key=pygame.K_a)
    rig.wait(4)
    assert "Guest to play" in rig.text
    assert (table.state.turn.throws, table.ask) == (0, None)


def test_random_presses_never_crash_or_leave_every_button_dead(make_rig):
    rig, rng = (
        make_rig(Table(Settings({"rounds": 1}), Journal(), seed=1), Clock()),
        random.Random(1),
    )
    finished = 0
    for _ in range(1200):
        rig.clock.now += rng.choice([0, 0.5, 2])
        rig.press(rng.choice(["roll", "roll", "roll", "stand", "stand", "fix"]), then=0.1)
        finished += bool(rig.table.game and rig.table.state.finished)
        assert rig.lit
    assert finished


def test_the_keyboard_carries_on_when_the_pins_fail(rig):
    def refuse():
        raise PinError("GPIO busy")

    rig.app.connect_buttons(refuse)
    rig.post(pygame.KEYDOWN, key=pygame.K_SPACE)
    assert "The buttons are not working: GPIO busy" in rig.text
    assert rig.table.game


def test_a_menu_choice_of_dice_is_kept_for_next_time(tmp_path):
    with closing(build_kiosk(tmp_path, None, {"dice": "software"}, (), windowed=True)) as app:
        for key in (*[pygame.K_RETURN] * 3, pygame.K_SPACE):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        app.step(0)
    with closing(build_kiosk(tmp_path, None, {}, (), windowed=True)) as app:
        assert app.table.source is Source.ENTERED


def test_a_broken_settings_file_is_named_and_left_alone(tmp_path):
    (tmp_path / "settings.toml").write_text("rounds = many")
    with closing(build_kiosk(tmp_path, None, {"dice": "software"}, (), windowed=True)) as app:
        assert app.notice.startswith("Using the default settings: settings.toml, line 1")
    assert (tmp_path / "settings.toml").read_text() == "rounds = many"
