"""The players' screens, driven through mock pins on a fake clock."""

import threading

import pygame
import pytest

from kiosk.rules.events import Brain, Source, Throw, line_up
from kiosk.rules.options import Rules
from kiosk.store import journal as journal_module
from kiosk.store.journal import Journal
from kiosk.table.commands import AddPlayer, RemovePlayer, TakeName
from tests.driven_table import demo_table, make_table
from tests.helpers import Clock, ScriptedSensor, regular
from tests.inline_adviser import InlineAdviser


@pytest.fixture
def camera_rig(make_rig):
    rig = make_rig(make_table(sensor=ScriptedSensor(), rounds=1))

    def rest(dice):
        rig.table.sensor.rest(dice)
        rig.wait(0.7)

    rig.rest = rest
    return rig


def names(rig):
    return [player.name for player in rig.table.state.players]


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
    table, camera = demo_table(clock, 7)
    rig = make_rig(table, clock)
    rig.press("roll")
    while not table.state.over:
        assert clock.now < 300, rig.text
        rig.press("stand" if "Stand on" in rig.text else "roll" * ("roll" in rig.lit), then=0.4)
        rig.wait(0.1)
    rig.wait(4)
    scores = scores_by_hand(camera.truth)
    first, second = scores[0::2], scores[1::2]
    assert len(scores) == 10
    assert min(sum(first), sum(second)) > 0
    assert rig.row("Player 1")[-4:] == [*first[-3:], sum(first)]
    assert rig.row("Player 2")[-4:] == [*second[-3:], sum(second)]
    assert f"with {max(sum(first), sum(second))}!" in rig.text


def test_attract_mode_teaches_a_turn_in_fifteen_seconds(rig):
    seen = ""
    for _ in range(5):
        rig.wait(1)
        seen += rig.text
        rig.wait(2)
    for words in (
        "in that order",
        "your Ship",
        "your Captain",
        "your Crew",
        "scores 11",
        "Tonight",
    ):
        assert words in seen
    assert "camera" not in seen.lower()


@pytest.mark.parametrize(
    ("presses", "game", "tie"),
    [
        ("roll", "Classic", "A tie is a draw"),
        ("stand roll roll", "Who buys?", "two horses buy"),
        ("stand stand roll", "Pot", "On a tie the pot stays"),
        ("stand stand stand roll", "Best of three", "roll-off"),
        ("stand stand stand stand stand roll", "Race", "No ties"),
        ("stand stand stand stand stand stand roll", "Gold", "A tie is a draw"),
    ],
)
def test_each_game_starts_from_attract_mode_and_shows_its_tie_rule(rig, presses, game, tie):
    rig.press(presses)
    assert rig.table.game.name == game
    assert tie in rig.text
    rig.play_out()
    assert rig.table.state.finished


def test_lamps_and_legend_show_what_each_button_does(rig):
    rig.press("roll")
    rig.enter("65432", "stand", "65411", "stand")
    assert rig.lit == {"roll", "fix"}
    assert all(words in rig.text for words in ("Software dice", "3 throws left", "Throw 5 dice"))
    rig.enter("65432")
    assert rig.lit == {"roll", "stand", "fix"}
    assert all(words in rig.text for words in ("Cargo 5", "2 throws left", "Stand on 5"))


def test_one_person_plays_the_computer_or_alone(make_rig):
    rig = make_rig(make_table(computer="perfect", rounds=1, adviser=InlineAdviser()))
    rig.press("roll fix roll")
    assert [player.brain for player in rig.table.state.players] == [Brain.PERSON, Brain.PERFECT]
    rig.play_out()
    assert "Luckiest" in rig.text
    rig.press("fix")
    rig.choose("Players", "Perfect", "Remove")
    assert names(rig) == ["Player 1"]


def test_a_latecomer_waits_for_the_next_pot_and_a_leaver_takes_their_tokens(rig):
    rig.press("stand stand roll stand roll fix")
    rig.enter("65432", "stand")
    rig.press("fix")
    rig.choose("Players", "Add a player")
    assert "Player 4 (next game)" in rig.text
    rig.choose("Player 3", "Remove")
    rig.enter("65466")
    rig.wait(2.5)
    assert "takes the pot of 3" in rig.text
    rig.press("roll")
    assert names(rig) == ["Player 1", "Player 2", "Player 4"]
    assert balances(rig) == [-2, 1, -1]
    assert rig.table.state.seat == 1


def test_the_winner_survives_a_stray_press_and_takes_the_record_by_name(make_rig, tmp_path):
    def start():
        return make_rig(make_table(Journal(tmp_path / "journal.sqlite"), rounds=1, dice="entered"))

    rig = start()
    rig.press("roll")
    rig.enter("65432", "65466")
    rig.press("roll roll roll")
    assert rig.table.state.finished
    rig.wait(1)
    rig.press("stand")
    rig.choose("New name")
    rig.spell("A")
    assert "All time: the best total!" in rig.text
    rig.press("roll")
    assert (names(rig), rig.table.state.totals) == (["Player 1", "A"], (0, 0))
    rig.table.clear(rig.clock.now)
    rig.app.close()
    rig = start()
    rig.wait(0.5)
    assert "All time | A | 12" in rig.text


def test_a_game_is_offered_back_after_a_power_cut(make_rig, tmp_path):
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    rig.press("roll roll")
    state = rig.table.state
    rig.app.close()
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    assert "A game is waiting" in rig.text
    rig.press("roll")
    assert rig.table.state == state
    assert "2 throws left" in rig.text


def test_a_game_that_everyone_walked_away_from_gives_way_to_attract_mode(rig):
    rig.press("roll")
    rig.enter("65466")
    rig.skip(601)
    assert "A game is waiting" in rig.text
    rig.skip(1801)
    assert rig.table.game is None
    assert "Play Classic" in rig.text


def test_ending_a_game_takes_a_second_thought(rig):
    rig.press("roll roll fix")
    rig.choose("End the game")
    rig.press("roll stand roll")
    assert "Keep holding" in rig.text
    assert rig.table.game
    rig.agree()
    assert "Play Classic" in rig.text


def test_dice_are_switched_mid_game_without_changing_a_setting(rig):
    rig.press("roll roll fix")
    rig.choose("Dice", "Real dice, throw by throw")
    assert "Enter the throw" in rig.text
    rig.table.clear(rig.clock.now)
    assert rig.table.view.source is Source.SOFTWARE


def test_one_cargo_die_can_be_kept(make_rig):
    rig = make_rig(make_table(cargo_reroll="either"))
    rig.press("roll")
    rig.enter("65461")
    rig.press("roll")
    rig.choose("Keep the 6")
    assert len(rig.table.game.steps[4].move.faces) == 1
    assert 6 in rig.table.game.steps[4].after.turn.loose


def test_hints_chances_and_what_the_hammer_needs(make_rig):
    rig = make_rig(make_table(rounds=1, adviser=InlineAdviser()))
    rig.press("roll")
    rig.enter("65444", "65421")
    assert "A cargo of 9 wins, and 8 ties." in rig.text
    assert "Rethrow" not in rig.text
    rig.press("fix")
    rig.choose("Hints")
    rig.press("fix fix")
    # It wins 10/36 + 21/36 * 10/36 of the time, as an 8 is worth standing on.
    assert "Rethrow: win 44%, draw 22%. | Stand: lose." in rig.text


def test_an_estimated_chance_is_marked(make_rig):
    rig = make_rig(make_table(adviser=InlineAdviser()))
    rig.table.start(line_up(10), 0, Rules(format="target", target=12))
    rig.wait(0.3)
    assert "\N{ALMOST EQUAL TO}1" in rig.text


@pytest.mark.parametrize(
    ("throws", "words", "cue"),
    [
        (["65466"], "Midnight!", "midnight"),
        (["61111", "5111", "432"], "Saved on the last throw!", "rescue"),
        (["61111"], "Needs a | 5", "bank"),
        (["11122"], "Nothing banked", "miss"),
        (["65466", "65411", "stand"], "wins with 12!", "win"),
    ],
)
def test_each_moment_has_its_words_and_its_sound(make_rig, throws, words, cue):
    rig, cues = make_rig(make_table(rounds=1)), []
    rig.press("roll")
    play = rig.app.speaker.play
    rig.app.speaker.play = lambda *sound: (cues.append(sound), play(*sound))
    rig.enter(*throws)
    assert words in rig.text
    assert cues[-1] == (cue, 6)
    assert 0.3 < rig.app.speaker._sounds[cue].get_length() < 2.5


def test_a_score_waits_for_the_disk_but_only_for_half_a_second(rig, monkeypatch):
    rig.press("roll")
    disk, rig.disk_is_slow = threading.Event(), True
    write = journal_module.write_evening
    monkeypatch.setattr(
        journal_module, "write_evening", lambda *given: disk.wait(10) and write(*given)
    )
    rig.table.enter((6, 5, 4, 6, 6), rig.clock.now)
    rig.wait(0.4)
    assert (rig.row("Player 1"), "Midnight" in rig.text) == ([0], False)
    rig.wait(0.3)
    assert (rig.row("Player 1"), "Not saved" in rig.text) == ([12, 12], True)
    disk.set()
    rig.disk_is_slow = False
    rig.wait(0.5)
    assert "Not saved" not in rig.text


def test_a_question_is_answered_with_the_buttons(camera_rig):
    rig = camera_rig
    rig.press("roll")
    rig.rest("a6 b5 c4 d1 e2?")
    assert "A die is leaning" in rig.text
    assert "was that 1 2 4 5 6?" in rig.text
    rig.press("roll")
    assert rig.table.game.steps[-1].move == Throw((1, 2, 4, 5, 6), Source.CAMERA)


def test_dice_that_the_camera_missed_are_entered_from_its_best_reading(camera_rig):
    rig = camera_rig
    rig.press("roll")
    rig.rest("A6 B5 C4 D1")
    assert "this throw needs 5" in rig.text
    rig.press("roll")
    assert list(rig.top.values[:4]) == [1, 4, 5, 6]
    rig.dial(1, 3, 4, 5, 6)
    assert rig.table.game.events[-1] == Throw((1, 3, 4, 5, 6), Source.ENTERED)
    rig.rest("a6 b5 c4 d1")
    assert "Check the dice" not in rig.text
    assert rig.table.state.turn.throws == 1


def test_entering_dice_gives_way_when_the_camera_gets_there_first(camera_rig):
    camera_rig.press("roll fix")
    camera_rig.choose("Enter dice")
    camera_rig.rest("a6 b5 c4 d1 e2")
    assert "Cargo 3" in camera_rig.text
    assert "Real dice: Ready" in camera_rig.text


def test_a_misread_die_is_changed_from_the_winners_screen_and_stays_marked(camera_rig):
    rig = camera_rig
    rig.press("roll")
    rig.rest("A6 B5 C4 D3 E3")
    rig.rest("F6 G5 H4 I3 J2")
    rig.press("stand")
    assert rig.table.state.winners == (0,)
    rig.press("fix")
    rig.choose("Change a die")
    rig.choose("2")
    assert "Ready" in rig.text  # under the camera's picture
    rig.choose("5")
    assert rig.table.state.winners == (1,)
    rig.wait(2)
    assert "8*" in rig.text
    for _ in range(3):
        rig.press("fix")
        rig.choose("Undo")
    assert not rig.table.state.begun


def test_software_dice_cannot_be_changed(rig):
    rig.press("roll roll fix")
    assert "Undo" in rig.text
    assert "Change a die" not in rig.text


def test_a_whole_game_and_a_rematch_with_no_button(camera_rig):
    rig = camera_rig
    rig.rest("A1 B1 C2 D2 E3")
    assert "A tie is a draw" in rig.text
    rig.rest("F6 G5 H4 I3 J3")
    rig.rest("K6 L5 M4 N3 O2")
    rig.rest("")
    assert "Standing in 8" in rig.text
    rig.wait(14)
    assert "wins with 6!" in rig.text
    rig.rest("A6 B1 C1 D2 E2")
    assert (rig.table.state.totals, rig.table.state.turn.banked) == ((0, 0), (6,))


def test_the_demo_plays_itself_until_a_key_joins_in(make_rig):
    clock = Clock()
    table, camera = demo_table(clock, 1)
    rig = make_rig(table, clock, plays_itself=True)
    while len(camera.truth) < 2:  # so that the key comes with dice in the air
        assert clock.now < 20
        rig.wait(0.1)
    assert table.game.steps[2].move.faces == camera.truth[0]
    rig.key(pygame.K_a)
    rig.wait(4)
    assert "Guest, throw 5 dice" in rig.text
    assert (table.state.turn.throws, table.view.camera.ask) == (0, None)


@pytest.fixture
def between_pots(make_rig, tmp_path):
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    rig.press("stand stand roll stand roll fix")
    rig.enter("65466", "65411", "stand", "65411", "stand")
    rig.skip(600)
    rig.press("roll")
    assert balances(rig) == [1, -2, -2]
    return rig


def balances(rig):
    return [rig.row(name)[0] for name in names(rig)]


def test_tokens_outlast_a_leaver_a_stray_menu_and_a_power_cut(between_pots, make_rig, tmp_path):
    rig = between_pots
    rig.press("stand")
    rig.choose("Player 3", "Remove")
    assert "Player 3 leaves | Player 1 | is owed 2 tokens" in rig.text
    rig.press("roll fix fix")
    rig.choose("Another game", "Gold")
    rig.press("fix")
    rig.choose("Another game", "Pot")
    assert balances(rig) == [1, -2]
    rig.app.close()
    rig = make_rig(make_table(Journal(tmp_path / "journal.sqlite")))
    assert balances(rig) == [1, -2]
    rig.press("fix")
    rig.choose("End the game")
    rig.agree()
    assert "Settle up" in rig.text
    assert "Player 2 | owes 1 token | Player 3 | owes 1 token" in rig.text
    rig.press("roll roll")
    assert "Settle up" in rig.text
    rig.agree()
    assert "Play Classic" in rig.text


def test_someone_left_alone_in_a_pot_gets_the_house(rig):
    rig.press("stand stand roll roll")
    rig.table.send(RemovePlayer(rig.table.state.players[1]), rig.clock.now)
    rig.wait(0.5)
    assert "Player 2 leaves" in rig.text
    rig.press("fix fix")
    rig.press("fix")
    rig.wait(2)
    rig.press("roll")
    assert names(rig) == ["Player 1", "House"]


def test_a_latecomer_keeps_the_last_seat_through_an_undo(rig):
    rig.table.start(line_up(9), 0)
    rig.enter(*["65466"] * 9)
    rig.press("fix")
    rig.choose("Players", "Add a player")
    assert "Table full" in rig.text
    rig.choose("Undo")
    assert not rig.view.evening.latecomers
    rig.choose("Add a player")
    rig.enter("65411")
    for _ in range(2):
        rig.table.undo(rig.clock.now)
    rig.wait(2)
    assert "1 waiting" in rig.text
    assert AddPlayer not in rig.view.legal


def test_names_and_seats_outlast_corrections_and_undo(rig):
    rig.press("roll")
    rig.enter("65432", "stand")
    rig.table.send(AddPlayer(), rig.clock.now)
    rig.table.send(TakeName(rig.table.state.players[0], regular("Zoë")), rig.clock.now)
    rig.enter("65466")
    rig.press("fix")
    rig.choose("Change an earlier one", "Zoë", "6", "1")
    assert "taken back 1 later throw" in rig.text
    assert names(rig) == ["Zoë", "Player 2", "Player 3"]
    rig.press("roll fix")
    rig.choose("Undo")
    assert names(rig) == ["Zoë", "Player 2"]


def test_equalling_a_record_is_not_setting_one(make_rig):
    rig = make_rig(make_table(rounds=1, dice="each-throw"))
    for cargo, hailed in (("33", True), ("33", False), ("43", True)):
        rig.press("roll")
        rig.enter(f"654{cargo}", "65411", "stand")
        rig.wait(3)
        assert ("the best total!" in rig.text) == hailed


def test_stand_answers_a_question_before_it_stands(camera_rig):
    rig = camera_rig
    rig.press("roll")
    rig.rest("A6 B5 C4 D1 E2")
    rig.rest("a6 b5 c4 F6 G5?")
    assert "Not a throw" in rig.text
    rig.press("stand")
    assert (rig.table.state.totals, "Stand on 3" in rig.text) == ((0, 0), True)
