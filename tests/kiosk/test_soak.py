"""Short soaks, and proof that a soak notices a referee that is broken."""

from collections import Counter
from dataclasses import replace

import pytest

from kiosk.referee import explanations, questions, referee, throwing
from tests.soak.eyes import AsEvents, ThroughPixels
from tests.soak.games import play_game


def verdicts(games, **options):
    return Counter(play_game(seed, AsEvents, rounds=2, **options)[0] for seed in range(games))


def test_plain_games_need_no_button():
    assert verdicts(10, mishaps=0, attention=0) == {"right": 10}


def test_games_full_of_mishaps_are_never_silently_wrong():
    found = verdicts(25)
    assert set(found) <= {"right", "right but marked", "wrong and marked", "wrong after a question"}
    assert found["right"] > 20


def test_a_game_through_pixels():
    verdict, log = play_game(1, ThroughPixels, rounds=1)
    assert (verdict, log.tally["mishap throws"] > 0) == ("right", True)


def _never_accepting(patch):
    def uncounted(beam, *more):
        found = explanations.explanations(beam, *more)
        return [each for each in found if not each.played]

    patch.setattr(referee, "explanations", uncounted)


def _misreading_threes(patch):
    def misread(dice, real=throwing.likeliest_faces):
        twos = (replace(d, die=replace(d.die, face=2)) if d.die.face == 3 else d for d in dice)
        return real(tuple(twos))

    patch.setattr(throwing, "likeliest_faces", misread)


def _taking_all_dice_for_throws(patch):
    patch.setattr(explanations, "as_handling", lambda case: ())
    patch.setattr(questions, "INTERRUPTION", 2)


@pytest.mark.parametrize(
    ("breakage", "games", "verdict"),
    [
        (_never_accepting, 1, "stuck"),
        (_misreading_threes, 5, "silently wrong"),
        (_taking_all_dice_for_throws, 12, "silently wrong"),
    ],
)
def test_a_broken_referee_fails_the_soak(monkeypatch, breakage, games, verdict):
    breakage(monkeypatch)
    assert verdicts(games, mishaps=2)[verdict]
