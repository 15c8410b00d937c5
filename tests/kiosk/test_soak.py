"""Short soaks, and proof that a soak notices a referee that is broken."""

from collections import Counter
from dataclasses import replace

import pytest

from kiosk.referee import costs, readings, referee
from tests.soak.eyes import AsEvents, ThroughPixels
from tests.soak.games import play_game


def verdicts(games, **options):
    return Counter(play_game(seed, AsEvents, rounds=2, **options)[0] for seed in range(games))


def test_plain_games_need_no_button():
    assert verdicts(10, mishaps=0, attention=0) == {"right": 10}


def test_games_full_of_mishaps_are_never_silently_wrong():
    found = verdicts(25)
    assert set(found) <= {"right", "wrong and marked", "wrong after a question"}
    assert found["right"] > 20


def test_a_game_through_pixels():
    verdict, log = play_game(1, ThroughPixels, rounds=1)
    assert (verdict, log.tally["mishap throws"] > 0) == ("right", True)


def _never_accepting(patch):
    def uncounted(account, burst, *more):
        found = readings.readings(account, burst, *more)
        return (each for each in found if each.played == account.played)

    patch.setattr(referee, "readings", uncounted)


def _misreading_threes(patch):
    def misread(dice, real=readings.likeliest_faces):
        twos = (replace(d, die=replace(d.die, face=2)) if d.die.face == 3 else d for d in dice)
        return real(tuple(twos))

    patch.setattr(readings, "likeliest_faces", misread)


def _never_asking(patch):
    patch.setattr(referee, "question", lambda *_: None)
    patch.setattr(costs, "CLOSE", 0)
    patch.setattr(costs, "FOURTH_THROW", 99)
    patch.setattr(costs, "FIVE_DROPPED", 99)


@pytest.mark.parametrize(
    ("breakage", "games", "verdict"),
    [
        (_never_accepting, 1, "stuck"),
        (_misreading_threes, 5, "silently wrong"),
        (_never_asking, 12, "silently wrong"),
    ],
)
def test_a_broken_referee_fails_the_soak(monkeypatch, breakage, games, verdict):
    breakage(monkeypatch)
    assert verdicts(games, mishaps=2)[verdict]
