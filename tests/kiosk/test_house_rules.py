"""Each file in games/ gives its flags after #:, its last event after #> and any words after #"."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.rules import stakes
from kiosk.rules.contest import Stage
from kiosk.rules.evening import Evening
from kiosk.rules.events import Abandon, Join, Keep, Leave, Player, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.illegal import IllegalMoveError
from kiosk.rules.options import Rules
from kiosk.store.codec import decode_game, encode_event, encode_rules
from kiosk.table.seating import with_next_game
from kiosk.text.play import explain_result, explain_step
from kiosk.text.terms import hammer_needs, rules_in_words
from tests.helpers import game_of, random_move, random_rules

GAMES = sorted((Path(__file__).parent / "games").glob("*.txt"))


def notes(path, mark):
    return [line[3:] for line in path.read_text().splitlines() if line.startswith(mark)]


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_typed_game(shipcrew, path):
    flags = notes(path, "#:")[0].split()
    status, out, _ = shipcrew("replay", path, "--json", *flags)
    assert (status, json.loads(out[-1])) == (0, {"event": "end", **json.loads(*notes(path, "#>"))})
    status, out, _ = shipcrew("replay", path, *flags)
    assert status == 0
    assert all(words in "\n".join(out) for words in notes(path, '#"'))


def test_every_house_rule_has_a_typed_game():
    flags = " ".join(notes(path, "#:")[0] for path in GAMES)
    assert [rule.name for rule in fields(Rules) if f" {rule.name}=" not in flags] == []


def test_opening_throws_are_events_of_their_own(shipcrew):
    path = GAMES[0].with_name("first-roll.txt")
    events = map(json.loads, shipcrew("replay", path, "--json", *notes(path, "#:")[0].split())[1])
    openings = [(e["seat"], e["face"]) for e in events if e["event"] == "opening"]
    assert openings == [(1, 2), (2, 5), (3, 5), (2, 1), (3, 4)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--set tie=carry", "tie=carry needs format=pot; use tie=roll-off"),
        ("--players 1 --set format=pot", "format=pot needs two players; use format=total"),
        ("--players 1 --set stakes=gold", "stakes=gold needs two players"),
        ("--set cargo_rerol=none", "did you mean cargo_reroll"),
        ("--set stakes=lowbuys", "did you mean low-buys"),
    ],
)
@pytest.mark.parametrize("verb", [["odds"], ["replay", GAMES[0]]])
def test_senseless_rules_are_refused_by_name(shipcrew, verb, flags, cause):
    status, out, (error,) = shipcrew(*verb, *flags.split())
    assert (status, out) == (2, [])
    assert cause in error


@pytest.mark.parametrize(
    ("moves", "rules", "cause"),
    [
        ("65432/keep 3", {}, "needs the house rule cargo_reroll=either"),
        ("65432/keep 6", {"cargo_reroll": "either"}, "the cargo has no 6"),
        ("65432/4", {"cargo_reroll": "either"}, "keep 3 or keep 2"),
        ("65432/keep 3/44", {"cargo_reroll": "either"}, "needs 1 die, not 2"),
        ("65432", {"first": "roll"}, "needs 1 die, not 5"),
    ],
)
def test_moves_that_the_rules_in_force_refuse(moves, rules, cause):
    with pytest.raises(Exception, match=cause):
        game_of(moves, **rules)


@pytest.mark.parametrize(
    ("moves", "rules", "words"),
    [
        ("65444/stand", {"rounds": 1}, "A cargo of 9 wins, and 8 ties."),
        ("65466/stand", {"format": "pot", "tie": "carry"}, "A cargo of 12 ties."),
        ("65444/stand", {"format": "target", "target": 10}, "A cargo of 10 wins."),
        ("65444/stand", {}, ""),
        ("65444/65444/65412/stand", {"rounds": 1, "stakes": "low-buys"}, "A cargo of 4 is safe."),
        ("score 8/score 3", {"format": "who-buys", "people": 3}, "A cargo of 8 is safe."),
        ("score 12/score 12", {"format": "who-buys", "people": 3}, "A cargo of 12 ties."),
        (
            "score 8",
            {"format": "who-buys"},
            "A cargo of 9 gives a horse. A cargo of 8 avoids a horse.",
        ),
        ("score 0/score 8/score 0", {"format": "who-buys"}, "A cargo of 2 is safe."),
    ],
)
def test_what_the_hammer_needs(moves, rules, words):
    assert hammer_needs(game_of(moves, **rules).state) == words


def test_the_tie_rule_is_always_stated():
    assert rules_in_words(Rules(format="pot", bust=True))[1:] == [
        "A tie splits the pot.",
        "Before the crew is aboard, a throw that banks nothing scores 0.",
    ]


def test_a_sitting_keeps_balances_moves_the_start_on_and_refunds_an_abandoned_pot():
    first = game_of("65466/65411/65412/stand", people=3, format="pot", starter="rotate")
    second = with_next_game(Evening(first), first.rules, ()).game
    assert (second.state.seat, stakes.tokens(second.state)) == (1, (1, -2, -2))
    assert stakes.tokens(second.after(Abandon()).state) == (2, -1, -1)
    with pytest.raises(IllegalMoveError, match="NOTHING_TO_UNDO"):
        second.after(Undo())


def test_a_roll_off_winner_does_not_buy():
    state = game_of(
        "65444/65444/65411/65412/stand", rounds=1, tie="roll-off", stakes="low-buys"
    ).state
    assert (state.winners, stakes.drinks(state)) == ((1,), (1, 0))


def test_undo_at_the_table_takes_back_a_keep_with_its_throw():
    game = game_of("65432/keep 3/6", cargo_reroll="either")
    assert game.after(game.last_choice()).state == game_of("65432", cargo_reroll="either").state


def test_a_latecomer_plays_last_and_a_leaver_is_passed_over():
    game = game_of("65444/stand", rounds=2).after(Join(Player("late", "Late")))
    assert game.state.contest.order == (0, 1, 2)
    assert game.after(Leave(1)).state.seat == 2
    assert game.after(Leave(1)).after(Leave(0)).state.winners == (2,)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(1, 10))
def test_any_game_ends_conserves_its_tokens_and_undoes_exactly(rng, seats):
    rules = random_rules(rng, seats)
    game = Game.begin(rules, line_up(seats))
    for _ in range(3000):
        before = game.state
        if before.over:
            break
        move = random_move(rng, before)
        if len(before.staying) > 1 and rng.random() < 0.01:
            move = Leave(rng.choice(before.staying))
        game = game.after(move)
        state = game.state
        assert game.after(Undo()).state == before
        assert explain_step(game.steps[-1])
        pieces, carried = stakes.gold(state)
        assert sum(pieces) + carried == len(state.round_winners) * (rules.at_stake == "gold")
        in_pot = 0 if state.finished else stakes.pot(state)
        assert sum(stakes.tokens(state)) + in_pot == 0
        assert state.turn.throws < state.turn.limit == state.contest.throws_allowed
        assert isinstance(move, Keep | Leave) or before.seat in before.contest.lineup
    state = game.state
    assert state.finished
    assert explain_result(state)
    assert not state.is_draw or rules.tie == "draw"
    assert sum(state.totals) == sum(s.points for s in state.scores if s.stage is Stage.ROUND)
    if rules.stakes == "low-buys" and not state.left_in_round:
        assert sum(stakes.drinks(state)) == 1
    if rules.format == "who-buys":
        buyer = stakes.drinks(state).index(1)
        assert buyer not in state.winners
        assert {buyer, *state.winners} >= set(state.staying)
    assert decode_game(encode_rules(rules), map(encode_event, game.events)) == game
    assert set(with_next_game(Evening(game), rules, ()).balances) == set(Evening(game).balances)
