"""A result stands, unless the landlord rules otherwise. Any ruling can be taken back."""

import json

import pytest

from kiosk.club.competition import Kind
from kiosk.club.people import Listing
from kiosk.rules.options import Rules
from kiosk.store.journal import Journal
from kiosk.table import commands
from tests.driven_table import make_table
from tests.helpers import regular

ANN, BOB, CAL = map(regular, ("Ann", "Bob", "Cal"))


@pytest.fixture
def rig(make_rig, path):
    return make_rig(make_table(Journal(path), rounds=1, dice="each-throw"))


@pytest.fixture
def league(rig):
    return rig.table.draw(Kind.LEAGUE, (ANN, BOB, CAL), 0)


def latest(rig):
    return rig.view.club.competitions[-1]


def points(rig):
    return {rig.view.roster.name_for(row.entrant): row.points for row in latest(rig).table}


def start(rig, *pair):
    rig.table.send(
        commands.StartMatch(latest(rig).id, frozenset(p.id for p in pair)), rig.clock.now
    )
    rig.wait(0.3)


def take_turn(rig, winner):
    rig.enter("65465" if rig.table.state.player.id == winner.id else "65411", "stand")


def play(rig, winner, loser):
    start(rig, winner, loser)
    take_turn(rig, winner)
    take_turn(rig, winner)
    rig.wait(3)


def open_rulings(rig):
    rig.open_service()
    rig.choose("Competitions")
    rig.press("roll")


def rule(rig, *labels):
    rig.choose(*labels)
    rig.agree()
    rig.press("roll")


def the_match_with(rig, name):
    return next(item.label for item in rig.top.items if name in item.label)


def test_a_correction_changes_the_table_and_the_seats_of_a_match_cannot_change(rig, league):
    rig.press("fix")
    rig.choose("League of 4 Dec 2026")
    rig.press("roll")
    rig.choose("Play a match", "Ann", "Bob", "Play the match")
    first, second = (player.name for player in rig.table.state.players)
    rig.enter("65433", "stand", "65432", "stand")
    assert points(rig) == {first: 2, second: 0, "Cal": 0}
    rig.table.correct(0, (6, 5, 4, 3, 5), rig.clock.now)
    assert points(rig) == {first: 0, second: 2, "Cal": 0}
    assert rig.view.legal.isdisjoint({commands.AddPlayer, commands.TakeName, commands.Reorder})


def test_a_competition_keeps_its_rules_when_the_house_rules_change(rig, league):
    rig.app.router.service.controls.change_setting("rounds", 9, rig.clock.now)
    start(rig, ANN, BOB)
    assert rig.table.state.rules == Rules(rounds=1)


def test_an_overrule_and_an_early_end_are_marked_and_both_can_be_taken_back(rig, league):
    play(rig, ANN, BOB)
    before = latest(rig)
    open_rulings(rig)
    rig.choose("Overrule a result", "Ann")
    rule(rig, the_match_with(rig, "Bob"), "Bob wins")
    rule(rig, "End it now")
    rig.skip(61)
    rig.press("roll")
    assert "1. Bob*" in rig.text
    assert "Ended early, with Bob on top" in rig.text
    rig.press("roll")
    rig.choose("Rulings")
    rig.give_pin()
    rig.choose("Take a ruling back")
    assert "Bob is given the win over Ann | 4 Dec 2026" in rig.text
    rule(rig, "Ended early")
    rule(rig, "Take a ruling back", "Bob is given the win over Ann")
    assert latest(rig) == before


@pytest.mark.parametrize("in_mid_match", [False, True])
def test_a_banned_entrants_match_is_played_and_saved(rig, league, shipcrew, path, in_mid_match):
    ban = commands.ChangeListing(ANN.id, Listing.BANNED)
    if in_mid_match:
        start(rig, ANN, BOB)
    rig.table.send(ban, rig.clock.now)
    play(rig, ANN, BOB)
    assert (rig.view.is_saved, rig.storage.journal.problem, "Ann" in rig.text) == (
        True,
        None,
        False,
    )
    rig.press("roll")
    assert "1. Anonymous" in rig.text
    game = json.loads(shipcrew("history", "--data", path.parent, "--json")[1][0])
    assert [(s["name"], s["player"]) for s in game["seats"] if s["won"]] == [("Anonymous", ANN.id)]


def test_dropping_the_leader_out_needs_the_pin_and_can_be_taken_back(rig, league):
    play(rig, ANN, BOB)
    play(rig, BOB, CAL)
    before = latest(rig)
    rig.press("roll roll")
    assert "drops out" not in rig.text
    rig.choose("Rulings")
    rig.give_pin("9876")
    assert (latest(rig), rig.top.title) == (before, "Wrong PIN")
    rig.press("roll")
    rig.choose("Rulings")
    rig.give_pin()
    rule(rig, "Someone drops out", "Ann")
    assert latest(rig).champions == (BOB.id,)
    rule(rig, "Take a ruling back", "Ann drops out")
    assert latest(rig) == before


def test_a_no_show_needs_the_pin(rig, league):
    rig.press("fix")
    rig.choose("League of 4 Dec 2026")
    rig.press("roll")
    rig.choose("Play a match", "Ann", "Bob", "Bob has not turned up")
    assert points(rig)["Ann"] == 0
    rig.give_pin()
    assert points(rig)["Ann"] == 2


@pytest.fixture
def finalists(rig):
    """The final of a knock-out has been played, and the first of these has won it."""
    rig.table.draw(Kind.KNOCK_OUT, (ANN, BOB, CAL), 0)
    for _ in range(2):
        pair = [rig.view.roster.person(one).player for one in latest(rig).ready[0][:2]]
        play(rig, *pair)
    return pair


def test_undoing_a_final_and_ending_the_game_gives_no_fresh_final(rig, finalists):
    for _ in range(4):
        rig.press("fix")
        rig.choose("Undo")
    rig.press("fix")
    rig.choose("End the game")
    assert rig.table.game is None or "keeps the result" in rig.text
    rig.agree()
    assert latest(rig).champions == (finalists[0].id,)


def test_nothing_is_undone_or_corrected_once_the_winners_screen_has_been_left(rig, finalists):
    assert commands.UndoLast in rig.view.legal
    rig.press("roll fix")
    assert rig.view.legal.isdisjoint({commands.UndoLast, commands.CorrectThrow})
    rig.press("stand")
    rig.table.undo(rig.clock.now)
    rig.table.undo(rig.clock.now)
    assert latest(rig).champions == (finalists[0].id,)


def test_an_undo_after_the_next_draw_does_not_reopen_the_last_competition(rig, finalists):
    rig.table.draw(Kind.KNOCK_OUT, (ANN, BOB, CAL), rig.clock.now)
    rig.table.undo(rig.clock.now)
    assert rig.view.club.competitions[0].champions == (finalists[0].id,)


def test_a_match_that_is_ended_half_way_goes_on_from_there(rig, league):
    start(rig, ANN, BOB)
    take_turn(rig, ANN)
    totals = rig.table.state.totals
    rig.table.clear(rig.clock.now)
    start(rig, ANN, BOB)
    assert rig.table.state.totals == totals != (0, 0)


def test_ending_a_league_during_a_match_fixes_its_champion(rig, league):
    play(rig, CAL, BOB)
    start(rig, ANN, CAL)
    take_turn(rig, ANN)
    open_rulings(rig)
    rule(rig, "End it now")
    assert (latest(rig).champions, rig.table.game) == ((CAL.id,), None)
    start(rig, ANN, CAL)
    assert (rig.table.game, rig.top.title) == (None, "Not changed")


def test_someone_taken_off_the_list_cannot_enter_a_league_twice(rig, league):
    rig.table.send(commands.ChangeListing(ANN.id, Listing.UNLISTED), 0)
    rig.press("fix")
    rig.choose("League of 4 Dec 2026")
    rig.press("roll")
    rig.choose("A new name joins")
    rig.spell("A", "N", "N")
    assert "Ann is taken" in rig.text
    rig.table.send(commands.JoinLeague(league, rig.view.roster.player_called("ANN")), rig.clock.now)
    assert sorted(points(rig)) == ["Ann", "Bob", "Cal"]


def test_two_drawn_on_one_day_have_different_titles(rig, finalists, shipcrew, path):
    rig.table.draw(Kind.KNOCK_OUT, (ANN, BOB, CAL), rig.clock.now)
    rig.table.draw(Kind.LEAGUE, (ANN, BOB, CAL), rig.clock.now)
    rig.open_service()
    rig.choose("Competitions")
    titles = {"Knock-out of 4 Dec 2026", "Knock-out of 4 Dec 2026 (2)", "League of 4 Dec 2026"}
    assert {item.label for item in rig.top.items} == titles
    printed = shipcrew("league", "--data", path.parent)[1]
    assert {line.partition(".")[0] for line in printed if "2026" in line} == titles


def test_a_result_that_was_undone_comes_back_under_a_merged_id(rig, league):
    play(rig, ANN, BOB)
    rig.table.undo(rig.clock.now)
    rig.table.send(commands.AddNames(("Annie",)), rig.clock.now)
    rig.table.send(commands.MergePeople(ANN.id, regular("Annie").id), rig.clock.now)
    rig.table.clear(rig.clock.now)
    assert points(rig) == {"Annie": 2, "Bob": 0, "Cal": 0}


def test_a_name_that_is_banned_in_mid_game_is_shown_nowhere(rig):
    rig.table.start((ANN, BOB), 0, Rules(rounds=2))
    for points_scored in (7, 8, 9):
        rig.table.send(commands.EnterScore(points_scored), 0)
    rig.table.send(commands.ChangeListing(ANN.id, Listing.BANNED), 0)
    rig.wait(1)
    shown = rig.text
    for label in ("Change the last score", "Change an earlier one", "Undo"):
        rig.screens.close_all()
        rig.press("fix")
        shown += rig.text
        rig.choose(label)
        shown += rig.text
    assert ("What did Anonymous score?" in shown, "Ann" in shown) == (True, False)
