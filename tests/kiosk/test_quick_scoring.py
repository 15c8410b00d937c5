"""Real dice with no camera: one score a turn, or what each throw banked."""

import json
import random

import pygame
import pytest

from kiosk.rules.events import Declare, Source, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.reports import cargo_worth, faces_banking
from kiosk.store.journal import Journal
from kiosk.ui.art.dice import die
from tests.benchmarks.presses import mean_presses
from tests.driven_table import make_table
from tests.helpers import random_move, random_rules
from tests.inline_adviser import InlineAdviser
from tests.stored_games import figures


@pytest.fixture
def make_quick(make_rig):
    def make(*given, dice="entered", **values):
        rig = make_rig(make_table(*given, dice=dice, **values))
        rig.press("roll roll")
        return rig

    return make


@pytest.mark.parametrize("seed", range(60))
def test_reports_give_the_same_game_as_the_faces_would(seed):
    rng = random.Random(seed)
    full = Game.begin(rules := random_rules(rng, 3), line_up(3))
    by_turn = by_throw = full.state
    while not full.state.over:
        full = full.after(random_move(rng, full.state))
        step, move = full.steps[-1], full.steps[-1].move
        if step.roll and not step.roll.after.five_alike:
            turn = step.roll.after
            cargo = cargo_worth(rules, turn.score) if turn.has_crew else ()
            if turn.known_loose and rules.cargo_reroll == "either" and turn.has_crew:
                cargo = move.faces if step.roll.before.has_crew else turn.loose
            move = Throw(faces_banking(step.roll.before, len(turn.banked), cargo), Source.REPORTED)
        by_throw = by_throw.after(move)
        if step.after.openings != step.before.openings:
            by_turn = by_turn.after(step.move)
        for score in step.after.scores[len(step.before.scores) :]:
            by_turn = by_turn.after(Declare(10_000 if score.turn.five_alike else score.points))
    assert by_throw.contest == full.state.contest
    # A bare score sets no limit on throws.
    assert by_turn.contest._replace(limit=None) == full.state.contest._replace(limit=None)
    assert by_turn.round_winners == by_throw.round_winners == full.state.round_winners


def test_a_score_is_given_by_button_touch_or_keyboard(make_quick):
    rig = make_quick(adviser=InlineAdviser(), rounds=3)
    rig.press("stand roll")
    rig.choose("9")
    rig.wait(1)
    rig.touch("5")
    rig.type("11")
    rig.key(pygame.K_RETURN, pygame.K_RETURN)
    assert (rig.row("Player 1"), rig.row("Player 2")) == ([0, 5, 0, 5], [9, 11, 20])
    assert "100%" in rig.text


def test_a_score_is_corrected_or_undone_and_survives_a_power_cut(make_quick, make_rig, path):
    rig = make_quick(Journal(path), rounds=2)
    for cargo in ("9", "4", "8"):
        rig.press("roll")
        rig.choose(cargo)
    rig.press("fix")
    rig.choose("Change an earlier one", "Player 2", "10")
    assert (rig.table.state.totals, "10*" in rig.text) == ((17, 10), True)
    rig.press("fix")
    rig.choose("Undo")
    rig.app.close()
    assert make_rig(make_table(Journal(path))).table.state.totals == (9, 10)


def test_throw_by_throw_gives_hints_and_shows_no_die_that_it_was_not_told(make_quick, path):
    rig = make_quick(
        Journal(path), dice="each-throw", rounds=1, hints=True, adviser=InlineAdviser()
    )
    rig.press("stand roll")
    rig.choose("Ship, Captain and Crew", "4")
    rig.wait(0.5)
    for words in ("Cargo 4", "1 throw left", "Rethrow: win"):
        assert words in rig.text
    drawn = [mark.details[1] for mark in rig.painter.calls if mark.details[0] is die]
    assert drawn == [6, 5, 4]
    rig.press("fix")
    rig.choose("Change the last throw", "Ship and Captain")
    assert "Needs a | 4" in rig.text
    for _ in range(4):
        rig.press("stand", then=1.1)
    assert rig.table.state.finished
    assert figures(rig.table.journal).faces == (0,) * 6


def test_the_cargos_faces_are_asked_for_if_one_may_be_kept(make_quick):
    rig = make_quick(dice="each-throw", cargo_reroll="either")
    rig.press("roll")
    rig.choose("Ship, Captain and Crew", "6", "1")
    rig.press("roll")
    rig.choose("Keep the 6", "5")
    assert rig.table.state.turn.loose == (5, 6)


@pytest.mark.parametrize(
    ("task", "most"),
    [("quick", 70), ("each-throw", 300), ("regulars", 20), ("correction", 7)],
)
def test_the_press_benchmark_runs(task, most):
    assert 1 < mean_presses(task, 1 if most > 20 else 5, seed=1) <= most


def events(shipcrew, tmp_path, text, *flags):
    (tmp_path / "game.txt").write_text(text.replace("/", "\n"))
    status, lines, errors = shipcrew("replay", tmp_path / "game.txt", "--json", *flags)
    return errors if status else list(map(json.loads, lines))


def test_a_typed_score_is_a_whole_turn(shipcrew, tmp_path):
    *turns, end = events(
        shipcrew, tmp_path, "score 9/ SCORE  0 /score 3/undo/Score: 12", "--review"
    )
    assert turns[:3] == [
        {"event": "turn", "seat": seat, "score": score} for seat, score in ((1, 9), (2, 0), (1, 12))
    ]
    assert end["totals"] == [21, 0]
    assert [line["event"] for line in events(shipcrew, tmp_path, "61111/score 0")] == [
        "roll",
        "turn",
        "end",
    ]


@pytest.mark.parametrize(
    ("text", "rule", "cause"),
    [
        ("score 13", "bust=off", "line 1: no turn scores 13; these rules can give 0, 2, 3"),
        ("score 1", "bust=off", "no turn scores 1;"),
        ("score 100", "bust=off", "no turn scores 100"),
        ("score 2", "pair_bonus=on", "no turn scores 2"),
        ("score 10000", "five_of_a_kind=on", "no turn scores 10000"),
        ("score -5", "bust=off", "expected dice"),
        ("score 1 2", "bust=off", "expected dice"),
        ("61111/score 9", "bust=off", "line 2: a score is a whole turn"),
        ("65411/score 0", "bust=off", "only a turn with no crew"),
        ("score 9", "first=roll", "one die first"),
    ],
)
def test_a_score_that_the_rules_cannot_give_is_refused(shipcrew, tmp_path, text, rule, cause):
    (error,) = events(shipcrew, tmp_path, text, "--set", rule)
    assert cause in error
