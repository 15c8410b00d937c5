import random
from collections import Counter
from dataclasses import replace

import pytest

from kiosk.club.competition import Kind
from kiosk.club.records import RecordKind, record_kind
from kiosk.rules import stakes
from kiosk.rules.contest import FIVE_ALIKE
from kiosk.rules.events import Declare, EarlyFinish, Pass, Stand, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.rules.turn import possible_scores
from kiosk.store.codec import decode_game, encode_event, encode_rules
from kiosk.table import commands
from kiosk.table.announcements import Won
from kiosk.userfiles import BadInputError
from tests.driven_table import make_table
from tests.helpers import game_of, random_move, random_rules, regular


def scored(points):
    return "/".join(f"score {each}" for each in points.split())


@pytest.mark.parametrize(
    ("points", "rules", "is_certain"),
    [
        ("12 0 3 0", {}, True),
        ("12 0 0 0", {}, False),
        ("12 0 3 0", {"pair_bonus": True}, False),
        ("12 0 3 0", {"five_of_a_kind": True}, False),
        ("0 9 0 0 8", {"five_of_a_kind": True}, True),
        ("12 0 3 0", {"stakes": "gold"}, False),
        ("12 0 3 0", {"stakes": "zero-buys"}, False),
        ("12 0 3 0", {"stakes": "low-buys"}, True),
        ("12 0 0 12 3 0", {"people": 3}, True),
        ("12 0 0 12 3 0", {"people": 3, "stakes": "low-buys"}, False),
        ("12 12", {"people": 1}, False),
        ("5 0 0 0 12", {"format": "best-of"}, True),
        ("5 0 0 0 11", {"format": "best-of"}, False),
        ("12 0 9", {"format": "target", "target": 20, "equal_turns": True}, True),
        ("12 0 12 0", {"format": "target", "target": 25}, False),
        ("12 0 12", {"format": "who-buys"}, False),
    ],
)
def test_when_the_result_is_certain(points, rules, is_certain):
    assert game_of(scored(points), rounds=3, **rules).state.may_finish_early is is_certain


def test_an_open_game_cannot_be_finished():
    with pytest.raises(BadInputError, match="can still change the result"):
        game_of("score 12/finish")


def test_a_waiting_cargo_is_scored_and_the_totals_count_as_they_stand():
    game = game_of(scored("12 0 12 0") + "/65432/finish", rounds=3)
    assert (game.state.totals, game.state.finished_early) == ((29, 0), True)
    assert record_kind(game, 0) is RecordKind.ENTERED
    last_turn = game_of(scored("12 0 12 0 0") + "/65432/finish", rounds=3).state
    assert (last_turn.totals, last_turn.finished_early) == ((24, 5), False)


def _result(state):
    return state.winners, stakes.drinks(state), stakes.gold(state), stakes.tokens(state)


def _played_out(rng, state):
    """Fair dice seldom make a comeback, so some seats get the best turns and the rest nothing."""
    scores = possible_scores(state.rules)
    lucky = {seat for seat in state.staying if rng.random() < 0.5}
    best = FIVE_ALIKE if state.rules.five_of_a_kind and rng.random() < 0.5 else scores[-1]
    while not state.over:
        if rng.random() < 0.1 or (state.turn.throws and state.seat in lucky):
            state = state.after(random_move(rng, state))
        elif state.turn.throws:
            state = state.after(Stand() if state.cargo_waiting else Pass())
        else:
            state = state.after(Declare(best if state.seat in lucky else 0))
    return state


def test_no_way_of_playing_on_changes_a_result_that_was_called_certain():
    rng, offered = random.Random(0), Counter()
    for _ in range(1200):
        seats = rng.choice([2, 2, 3, 4])
        rules = replace(random_rules(rng, seats), rounds=rng.randint(2, 5))
        if rng.random() < 0.7:  # with these, few games are certain before their end
            rules = replace(rules, pair_bonus=False, straight_bonus=False)
        game = Game.begin(rules, line_up(seats))
        while not game.state.over:
            if game.state.may_finish_early:
                offered.update([rules.format, rules.stakes, seats, rules.five_of_a_kind])
                early = game.after(EarlyFinish())
                endings = {_result(_played_out(rng, game.state)) for _ in range(6)}
                assert endings == {_result(early.state)}
                assert early.after(Undo()).state == game.state
                assert decode_game(encode_rules(rules), map(encode_event, early.events)) == early
            game = game.after(random_move(rng, game.state))
    assert set(offered) == {"total", "best-of", "target", "none", "low-buys", 2, 3, 4, True, False}


def _play_until_certain(table):
    for now, points in enumerate((12, 0, 12, 0), 1):
        assert commands.FinishEarly not in table.view.legal
        table.send(commands.EnterScore(points), now)


def test_the_table_finishes_early_and_undo_plays_on():
    table = make_table(dice="entered")
    table.start(line_up(2), 0, Rules(rounds=3))
    won = table.record(Won)
    table.send(commands.FinishEarly(), 0)
    _play_until_certain(table)
    table.send(commands.FinishEarly(), 5)
    assert [each.state.winners for each in won] == [(0,)]
    assert commands.FinishEarly not in table.view.legal
    table.undo(6)
    assert (table.state.over, table.state.totals) == (False, (24, 0))
    assert commands.FinishEarly in table.view.legal


@pytest.mark.parametrize(("kind", "results"), [(Kind.KNOCK_OUT, 1), (Kind.LEAGUE, 0)])
def test_a_match_finishes_early_unless_its_cargo_breaks_ties(kind, results):
    table = make_table(dice="entered")
    drawn = table.draw(kind, map(regular, ("Ann", "Bob", "Cy")), 0, Rules(rounds=3))
    table.send(commands.StartMatch(drawn, table.view.club.competition(drawn).ready[0].pair), 0)
    _play_until_certain(table)
    table.send(commands.FinishEarly(), 5)
    assert len(table.view.club.competition(drawn).played) == results
