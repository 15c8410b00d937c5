"""Headlines, the number that matters, the tumble, and the pub's own look."""

import random
import re

import pygame
import pytest
from PIL import Image

from kiosk.odds.advice import Merit, Review
from kiosk.rules.events import line_up
from kiosk.rules.game import Game
from kiosk.rules.turn import Turn
from kiosk.settings.declaration import COLOURS
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.text.captions import caption
from kiosk.text.odds import verdict
from kiosk.text.terms import rules_in_words
from kiosk.ui.board.tumble import TUMBLE_SECONDS, flight, landing_order
from kiosk.ui.palette import luminance, palette_for
from tests.drawn import texts_in
from tests.driven_table import make_table
from tests.helpers import game_of, random_move, random_rules


def test_no_headline_has_more_than_eight_words():
    rng, lengths = random.Random(1), set()
    for _ in range(60):
        game = Game.begin(random_rules(rng, 3), line_up(2, 1))
        while not game.state.over:
            game = game.after(random_move(rng, game.state))
            roll = game.latest_step.roll
            for lingering in {False, bool(roll) and roll.go < len(game.state.scores)}:
                headline = caption(game, rng.random() < 0.2, lingering).headline
                lengths.add(len(re.sub(r"Player \d", "Name", headline).split()))
    assert 5 < max(lengths) <= 8


def largest_numbers(rig):
    numbers = [mark.details[:2] for mark in texts_in(rig.painter) if mark.details[0].isdecimal()]
    return [words for words, size in numbers if size == max(size for _, size in numbers)]


def test_the_largest_numbers_are_the_score_to_beat_and_the_pot(make_rig):
    rig = make_rig(make_table(game="Pot", dice="each-throw"))
    rig.table.start(line_up(4), rig.clock.now)
    rig.enter("65463", "stand", "65411", "stand")
    assert largest_numbers(rig) == ["9", "4"]


def test_the_largest_number_is_what_is_needed_and_then_the_games_won(make_rig, tmp_path):
    def switch_on():
        return make_rig(
            make_table(Journal(tmp_path / "journal.sqlite"), rounds=1, dice="each-throw")
        )

    rig = switch_on()
    rig.press("roll")
    for winners_cargo, losers_cargo in ((63, 11), (11, 63), (63, 11)):
        rig.enter(f"654{winners_cargo}", "stand")
        assert largest_numbers(rig) == [str(winners_cargo // 10 + winners_cargo % 10 + 1)]
        rig.enter(f"654{losers_cargo}", "stand")
        rig.wait(3)
        rig.press("roll")
    rig.app.close()
    rig = switch_on()
    assert "Player 1: games won | 2 | Player 2: games won | 1" in rig.text
    assert largest_numbers(rig) == ["2", "1"]


def test_golds_description_mentions_gold():
    assert "gold" in " ".join(rules_in_words(Settings.of(game="Gold").rules)[:2])


def test_only_someone_who_had_a_choice_chose_best():
    state = game_of("65433/stand/65466/stand", rounds=1).state
    no_choice, careless, careful = Merit(), Merit(wasted_share=0.1, choices=1), Merit(choices=2)
    assert "Chose best" not in verdict(state, Review((careless, no_choice), True))
    assert "Chose best: Player 2" in verdict(state, Review((careless, careful), True))


def test_the_deciding_die_stops_last_and_no_die_in_the_air_gives_its_face_away():
    assert landing_order(Turn(), (5, 1, 6, 2, 4)) == (5, 1, 6, 2, 4)
    assert landing_order(Turn(), (5, 6, 1, 2, 2)) == (6, 1, 2, 2, 5)
    for age in range(round(TUMBLE_SECONDS * 100)):
        one, other = (flight((1, 2, 3, 4, last), age / 100) for last in (1, 6))
        assert one == other
    assert [die.face for die in flight((1, 2, 6), TUMBLE_SECONDS)] == [1, 2, 6]


def test_nothing_on_screen_or_lamps_depends_on_dice_that_are_still_tumbling(make_rig):
    seen, outcomes = set(), set()
    for seed in range(6):
        rig = make_rig(make_table(seed=seed, dice="software"))
        rig.press("roll")
        rig.press("roll", then=0.5)
        rig.wait(0.4)
        seen.add((rig.text, *rig.lit))
        outcomes.add(rig.table.state.turn.banked)
        rig.app.close()
    assert len(seen) == 1
    assert len(outcomes) > 1


@pytest.mark.parametrize("button", ["roll", "stand", "fix"])
def test_any_press_skips_the_tumble_and_does_nothing_else(make_rig, button):
    rig = make_rig(make_table(dice="software"))
    rig.press("roll")
    rig.press("roll", then=0.6)
    game = rig.table.game
    rig.press(button, then=0.1)
    assert "2 throws left" in rig.text
    assert rig.table.game is game


@pytest.mark.parametrize("colour", [*COLOURS, "#ffff00", "#FFFFFF", "#000000"])
def test_any_colour_keeps_every_contrast(colour):
    palette = palette_for(Settings.of(colour=colour).colour)
    assert any(old != new for old, new in palette.items())
    for old, new in palette.items():
        assert (luminance(new) + 0.05) / (luminance(old) + 0.05) == pytest.approx(1, abs=0.03)


def test_a_logo_is_shown_and_a_bad_one_is_named(make_rig, tmp_path):
    Image.new("RGB", (300, 100), (255, 0, 255)).save(tmp_path / "Logo.PNG")
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    assert rig.app.window.display.get_at((40, 18))[:3] == pytest.approx((255, 0, 255), abs=8)
    (tmp_path / "Logo.PNG").write_text("not a picture")
    rig.skip(6)
    assert "Skipped Logo.PNG: not a picture" in rig.text


@pytest.mark.parametrize("end", [0.03, 0.97])
def test_a_table_top_faces_both_ends_and_takes_a_touch_from_either(make_rig, end):
    rig = make_rig(make_table(table_top=True))
    display = rig.app.window.display
    turned = pygame.transform.rotate(display, 180)
    assert pygame.image.tobytes(turned, "RGB") == pygame.image.tobytes(display, "RGB")
    place = {"x": end, "y": 0.2 if end < 0.5 else 0.8}
    rig.post(pygame.FINGERDOWN, 0, **place)
    rig.post(pygame.FINGERUP, **place)
    assert rig.table.game
