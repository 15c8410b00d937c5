"""Only judgement is praised."""

import random
from contextlib import closing

import pytest

from kiosk.odds.advice import Merit, Review
from kiosk.odds.review import review
from kiosk.odds.solver import Solver
from kiosk.rules.events import Source, Stand, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import profiles
from kiosk.store.club import read_club
from kiosk.store.journal import Journal
from kiosk.text.odds import verdict
from tests.helpers import game_of, regular
from tests.stored_games import save_new, solo


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("65445/stand/11111/11111/11111", [1, 0]),
        ("65433/45/stand/11111/11111/11111", [2, 0]),
        ("65456/stand/11111/11111/11111", [0, 0]),  # anyone keeps 11
        ("65411/66/stand/11111/11111/11111", [0, 0]),
        ("65433/23/45/11111/11111/11111", [0, 0]),  # right each time, but only ever ROLL
        ("65445/stand/65434/46/stand", [1, 0]),  # behind, and then ahead, with the last turn
    ],
)
def test_a_choice_counts_only_if_it_needed_thought(typed, choices):
    game = game_of(typed, rounds=1)
    assert game.state.finished
    assert [merit.choices for merit in review(Solver(game.rules, 2), game).merits] == choices


def test_nobody_who_only_pressed_roll_chose_best():
    rng, rules = random.Random(1), Rules(rounds=2)
    solver = Solver(rules, 2)
    for _ in range(25):
        game = Game.begin(rules, line_up(2))
        while not (state := game.state).over:
            faces = tuple(rng.choices(range(1, 7), k=state.dice_to_throw))
            stands = state.cargo_waiting and state.turn.unbeatable
            game = game.after(Stand(automatic=True) if stands else Throw(faces, Source.SOFTWARE))
        assert "Chose best" not in verdict(state, review(solver, game))


def test_the_computer_is_not_praised_for_the_tables_own_moves():
    state = Game.begin(Rules(), line_up(1, 1)).state
    merits = Merit(wasted_share=0.1, choices=2), Merit(choices=3)
    assert "Chose best" not in verdict(state, Review(merits, True))


def test_games_with_nothing_to_choose_do_not_flatter_a_regular(path):
    with closing(Journal(path)) as journal:
        for merit in ((1.0, 0.0, 0), (1.0, 0.2, 0), (1.0, 0.0, 2)):
            game = save_new(journal, solo((1, 2), players=[regular("Ann")])).game
            journal.keep_merits(game, [merit])
            journal.flush()
        roster = journal.read(read_club)[0].roster
        page = journal.read(lambda rows: profiles.profile(rows, roster.called("Ann"), roster))
    assert (page.reviewed, page.judged, page.wasted_share) == (3, 2, 0.2)
