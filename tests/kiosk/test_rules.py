from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.rules.events import Abandon, Join, Player, Source, Stand, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.house import house_stands
from kiosk.rules.turn import IllegalMoveError, Turn
from kiosk.text.play import explain_result, explain_step
from kiosk.text.rules import explain_illegal
from tests.helpers import game_of, random_move

NO_CREW = "11111/11111/11111"


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ("65432/61/stand", 7),
        ("55421/63321/5221", 0),
        ("66441/5431/44", 8),
        ("65221/466/stand", 12),
    ],
)
def test_worked_examples(moves, score):
    state = game_of(moves).state
    assert (state.totals, state.seat, state.turn) == ((score, 0), 1, Turn())


def test_worked_example_of_a_last_turn_24_against_31():
    rounds = [("66", "66"), ("66", "66"), ("16", None), (None, None)]
    turns = [f"654{cargo}/stand" if cargo else NO_CREW for pair in rounds for cargo in pair]
    state = game_of("/".join([*turns, NO_CREW, "65111/432"])).state
    assert (state.totals, state.turn.score, state.turn.throws_left) == ((31, 24), 5, 1)
    assert state.after(Stand()).winners == (0,)
    rethrows = [Throw(faces, Source.ENTERED) for faces in product(range(1, 7), repeat=2)]
    assert Counter(state.after(t).winners for t in rethrows) == {(1,): 15, (0, 1): 6, (0,): 15}
    assert not house_stands(state)


def test_chance_of_a_crew_by_enumeration():
    open_turns, crews = {Turn(): Fraction(1)}, []
    for _ in range(3):
        following, crew = Counter(), 0
        for turn, chance in open_turns.items():
            for faces in product(range(1, 7), repeat=turn.dice_to_throw):
                after, share = turn.after(faces), chance / 6 ** len(faces)
                if after.has_crew:
                    crew += share
                else:
                    following[Turn(throws=after.throws, banked=after.banked)] += share
        open_turns, crews = following, [*crews, crew]
    assert crews[0] == Fraction(205, 1296)
    assert [round(float(crew), 6) for crew in crews[1:]] == [0.198046, 0.183750]
    assert sum(crews) == Fraction(42314697971, 78364164096)


def test_five_dice_on_waiting_cargo_stand_and_throw_for_the_next_player():
    game = game_of("65432/66111")
    assert (game.state.totals, game.state.seat, game.state.turn.banked) == ((5, 0), 1, (6,))
    assert game.after(Undo()).state == game_of("65432").state


def test_ties_share_the_round_and_the_game():
    state = game_of("65432/stand/65441/stand/65411/stand", people=3, rounds=1).state
    assert state.winners == state.round_winners[0] == (0, 1)
    assert explain_result(state) == "Player 1 and Player 2 draw on 5."


@pytest.mark.parametrize(
    ("game", "event", "cause"),
    [
        (game_of(), Stand(), "no cargo"),
        (game_of(), Undo(), "nothing to undo"),
        (game_of("65432"), Undo(0), "nothing to undo"),
        (game_of("65432", format="pot"), Join(Player("late", "Late")), "too late"),
        (game_of(people=10), Join(Player("extra", "Extra")), "10 at most"),
        (game_of(), Join(Player("guest-1", "Twin")), "already has a seat"),
        (game_of().after(Abandon()), Throw((1,) * 5, Source.ENTERED), "already over"),
    ],
)
def test_illegal_events_name_their_cause(game, event, cause):
    with pytest.raises(IllegalMoveError) as refused:
        game.after(event)
    assert cause in explain_illegal(refused.value)


@pytest.mark.parametrize(
    ("moves", "rounds", "stands"),
    [
        ("65434", 5, True),
        ("65433", 5, False),
        ("65466/stand/65434", 5, True),  # behind, but the round decides nothing
        ("65455/stand/65445", 1, False),  # 9 would lose
        ("65412/stand/65413", 1, True),  # 4 wins as the hammer
        ("65412/stand/65412", 1, True),  # level is not behind
        ("65412", 1, False),  # ahead, but the hammer is still to come
    ],
)
def test_house_choices(moves, rounds, stands):
    assert house_stands(game_of(moves, rounds=rounds).state) is stands


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("55421", "Nothing banked. The 5 and the 4 go back: no Ship yet. Still needs a 6 (Ship),"),
        ("66441", "Ship banked. The 4 goes back: no Captain yet. Still needs a 5 (Captain) and"),
        ("65521", "Ship and Captain banked. Still needs a 4 (Crew)."),
        ("65221/466", "Crew banked. Cargo 12: midnight!"),
        (NO_CREW, "Nothing banked. No crew, so no cargo. Player 1 scores 0."),
    ],
)
def test_each_throw_is_explained(moves, words):
    assert explain_step(game_of(moves).steps[-1]).startswith(words)


games = given(st.randoms(use_true_random=True), st.integers(1, 10), st.integers(1, 6))


@games
def test_every_game_keeps_its_invariants_and_ends(rng, seats, rounds):
    game = game_of(people=seats, rounds=rounds)
    while not game.state.over:
        before = game.state
        assert not before.winners
        game = game.after(random_move(rng, before))
        assert len(game.steps) <= seats + seats * rounds * 3
        assert game.state.scores[: len(before.scores)] == before.scores
        if roll := game.steps[-1].roll:
            turn = roll.after
            assert turn.banked == (6, 5, 4)[: len(turn.banked)]
            assert sorted(turn.banked + turn.loose) == sorted(roll.before.banked + roll.throw.faces)
            assert turn.has_crew or (6, 5, 4)[len(turn.banked)] not in turn.loose
    state = game.state
    assert [(s.round, s.seat) for s in state.scores] == list(product(range(rounds), range(seats)))
    assert all(2 <= s.points <= 12 if s.turn.has_crew else s.points == 0 for s in state.scores)
    assert sum(state.totals) == sum(score.points for score in state.scores)
    assert set(state.winners) == {n for n in range(seats) if state.totals[n] == max(state.totals)}


@games
def test_undo_restores_the_state_exactly_and_events_fold_to_the_same_game(rng, seats, rounds):
    game = game_of(people=seats, rounds=rounds)
    history = [game.state]
    while not game.state.over:
        if len(history) > 1 and rng.random() < 0.25:
            game = game.after(Undo())
            history.pop()
            assert game.state == history[-1]
        else:
            game = game.after(random_move(rng, game.state))
            history.append(game.state)
    assert Game.fold(game.rules, game.events) == game


@given(st.lists(st.integers(1, 6), min_size=5, max_size=5), st.randoms())
def test_the_order_of_the_dice_does_not_matter(faces, rng):
    assert Turn().after(tuple(faces)) == Turn().after(tuple(rng.sample(faces, 5)))
