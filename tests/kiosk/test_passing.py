"""Giving a turn up, and marking one that the table could not follow."""

import pytest

from kiosk.club.records import record_kind
from kiosk.odds.review import review
from kiosk.odds.solver import Solver
from kiosk.rules.events import Mark, Pass, Source, Stand, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.illegal import IllegalMoveError
from kiosk.store.codec import decode_game, encode_event, encode_rules
from tests.helpers import game_of


@pytest.mark.parametrize("moves", ["", "61123", "61123/5221"])
def test_a_turn_with_no_crew_may_be_given_up(moves):
    state = game_of(moves).after(Pass()).state
    assert ([score.points for score in state.scores], state.seat) == ([0], 1)


@pytest.mark.parametrize("game", [game_of("65412"), game_of(first="roll")])
def test_a_cargo_or_a_throw_for_first_may_not(game):
    with pytest.raises(IllegalMoveError):
        game.after(Pass())


def test_a_mark_is_stored_and_goes_with_its_turn():
    game = game_of("61123").after(Pass()).after(Mark(0))
    assert decode_game(encode_rules(game.rules), map(encode_event, game.events)) == game
    assert (game.unknown, game.after(Mark(0, unknown=False)).unknown) == ({0}, set())
    assert (game.after(Undo()).unknown, game.after(Undo()).state.turn.banked) == (set(), (6,))


def test_a_seat_with_an_unknown_turn_sets_no_record():
    start = game_of("61123", rounds=1)
    rest = Pass(), Mark(0), Throw((6, 5, 4, 1, 2), Source.ENTERED), Stand()
    game = Game.fold(start.rules, start.events + rest)
    assert [record_kind(game, seat) for seat in (0, 1)] == [None, "entered"]
    assert len(review(Solver(game.rules, 2), game).merits) == 2
