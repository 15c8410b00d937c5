"""Knock-outs and leagues: their arithmetic, and whole ones played through the table."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from kiosk.app.club import ClubKeeper
from kiosk.app.storage import Storage
from kiosk.club.competition import Competition, How, Kind, Result
from kiosk.club.progress import Progress
from kiosk.rules.events import Player
from kiosk.rules.options import Rules
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.table import commands
from tests.driven_table import make_table
from tests.rig import Rig

TODAY, ONE_ROUND = date(2026, 12, 4), Rules(rounds=1)
SIZES = range(3, 33)


def people(count):
    return [Player.regular(f"P{number}") for number in range(count)]


def drawn(kind, count, seed=0):
    return Competition.drawn(kind, ONE_ROUND, people(count), TODAY, random.Random(seed))


def game(first, first_total, second, second_total):
    totals = {f"name:p{first}": first_total, f"name:p{second}": second_total}
    winners = tuple(who for who, total in totals.items() if total == max(totals.values()))
    return Result(frozenset(totals), winners, totals=tuple(totals.items()))


class Pub:
    """A table with no screen. After a power cut, all that it knows comes from the disk."""

    def __init__(self, folder):
        self.folder, self.now = folder, 0
        self.switch_on()

    def switch_on(self):
        journal = Journal(self.folder / "journal.sqlite")
        self.table, self.storage = make_table(journal), Storage(journal, SettingsStore())
        self.table.inbox.listen(self.storage.hear)
        self.club = ClubKeeper(self.storage, lambda: self.table.view.settings, lambda: TODAY)
        self.send(commands.CarryOn())

    def cut_power(self):
        self.storage.close()
        self.switch_on()

    def send(self, command):
        self.now += 1
        self.table.send(command, self.now)

    def progress(self, kind):
        self.storage.flush()
        return self.club.latest(kind)

    def finish_game(self, rng, cuts):
        while not self.table.state.over:
            self.send(commands.EnterScore(rng.choice([0, 7, 7, 12])))
            if rng.random() < cuts:
                self.cut_power()

    def play(self, progress, match, rng, cuts):
        competition = progress.competition
        if rng.random() < 0.15:
            self.club.change_competition(competition.ruled(match.pair, (match.first,), How.NO_SHOW))
            return
        players = tuple(map(competition.entrant, match[:2]))
        if rng.random() < 0.1:  # a casual game between the same two counts for nothing
            self.send(commands.Start(competition.rules, players))
            self.finish_game(rng, 0)
            assert self.progress(competition.kind).matches == progress.matches
        self.send(commands.Start(competition.rules, players, competition.id))
        self.finish_game(rng, cuts)
        if rng.random() < 0.2:
            assert match not in self.progress(competition.kind).ready
            self.send(commands.UndoLast())
            assert self.progress(competition.kind).matches == progress.matches
            self.finish_game(rng, cuts)


@pytest.fixture
def pub(tmp_path):
    pub = Pub(tmp_path)
    yield pub
    pub.storage.close()


@pytest.mark.parametrize("size", SIZES)
def test_a_knock_out_ends_with_one_champion_and_nobody_has_two_byes(pub, size):
    rng = random.Random(size)
    pub.club.change_competition(drawn(Kind.KNOCK_OUT, size, size))
    while not (progress := pub.progress(Kind.KNOCK_OUT)).is_over:
        pub.play(progress, rng.choice(progress.ready), rng, cuts=0.05)
    pub.cut_power()
    assert pub.progress(Kind.KNOCK_OUT) == progress
    results = [match.result for match in progress.matches]
    byes = Counter(result.winners for result in results if result.how is How.BYE)
    losers = [who for result in results for who in result.pair.difference(result.winners)]
    assert set(byes.values()) <= {1}
    assert len(progress.champions) == 1
    assert sorted([*losers, *progress.champions]) == sorted(p.id for p in people(size))


@pytest.mark.parametrize("size", SIZES)
def test_every_league_pair_meets_exactly_once(pub, size):
    """The first dozen matches go through the table and the disk, and the rest are only added up."""
    rng, met = random.Random(size), Counter()
    league = drawn(Kind.LEAGUE, max(size - 1, 3), size)
    pub.club.change_competition(league)
    while len(met) < 12 and (progress := pub.progress(Kind.LEAGUE)).ready:
        met[(match := rng.choice(progress.ready)).pair] += 1
        pub.play(progress, match, rng, cuts=0.05)
        if len(met) == 2:
            latecomer = people(size)[-1]
            pub.club.change_competition(pub.progress(Kind.LEAGUE).competition.joined_by(latecomer))
    pub.cut_power()
    progress = pub.progress(Kind.LEAGUE)
    while progress.ready:
        night = rng.sample(progress.ready, min(len(progress.ready), 40))
        met.update(match.pair for match in night)
        games = [game(m.first[6:], rng.randint(0, 3), m.second[6:], 2) for m in night]
        progress = replace(progress, games=(*progress.games, *games))
    assert met == Counter(map(frozenset, combinations((p.id for p in people(size)), 2)))
    assert {row.played for row in progress.table} == {size - 1}
    assert sum(row.points for row in progress.table) == size * (size - 1)
    assert progress.champions


def test_the_draw_gives_everyone_the_same_chance_of_a_bye():
    first_rounds = (Progress(drawn(Kind.KNOCK_OUT, 5, seed)).rounds[0] for seed in range(2000))
    byes = Counter(match.first for matches in first_rounds for match in matches if match.result)
    assert all(1120 < count < 1280 for count in byes.values())
    assert len(byes) == 5


def order(progress):
    return [(row.place, row.entrant[-1]) for row in progress.table]


def test_ties_go_by_the_match_between_them_and_then_by_cargo():
    league = drawn(Kind.LEAGUE, 4)
    games = game(0, 3, 1, 2), game(1, 12, 2, 0), game(3, 7, 2, 0), game(3, 7, 2, 12)
    assert order(Progress(league, games)) == [(1, "0"), (2, "1"), (3, "3"), (4, "2")]
    assert order(Progress(league, games[1:])) == [(1, "1"), (2, "3"), (3, "0"), (4, "2")]
    assert order(Progress(league, (game(0, 5, 1, 5),)))[1][0] == 1


def test_someone_who_drops_out_keeps_their_results_and_cannot_be_champion():
    league = drawn(Kind.LEAGUE, 3).left_by("name:p0")
    progress = Progress(league, (game(0, 12, 1, 0), game(1, 5, 2, 5)))
    assert progress.champions == ("name:p2",)
    assert [(row.entrant[-1], row.points) for row in progress.table] == [
        ("2", 3),
        ("1", 1),
        ("0", 2),
    ]
    assert not replace(progress, competition=league.joined_by(people(1)[0])).is_over


def to_next_match(rig):
    rig.wait(3)
    rig.press("roll")


def test_twelve_people_play_a_knock_out_from_draw_to_champion_with_the_buttons():
    names = [f"Hand {letter}" for letter in "ABCDEFGHIJKL"]
    rig = Rig(make_table(regulars=", ".join(names), rounds=1, dice="software"))
    with closing(rig.app):
        rig.press("fix")
        rig.choose("Knock-out", *names, "Make the draw")
        beaten = []
        while "Up next" in rig.text:
            rig.press("roll")
            if len(beaten) == 2:
                rig.press("stand")
                beaten.append(rig.top.selected.label.removesuffix(" has not turned up"))
                rig.hold("roll")
                continue
            rig.choose("Play the match")
            rig.play_out()
            state = rig.table.state
            (loser,) = (p for seat, p in enumerate(state.players) if seat not in state.winners)
            beaten.append(loser.name)
            to_next_match(rig)
        (champion,) = set(names).difference(beaten)
        assert len(beaten) == 11
        assert f"Champion: {champion}" in rig.text
        rig.press("fix fix")
        rig.choose("Honours board")
        assert champion in rig.text


@pytest.fixture
def league_night():
    rig = Rig(make_table(rounds=1, dice="each-throw"))
    rig.app.club.change_competition(drawn(Kind.LEAGUE, 3))
    rig.press("fix")
    rig.choose("League")
    rig.press("roll")
    rig.choose("Play a match", "P0", "P1", "Play the match")
    with closing(rig.app):
        yield rig


def points(rig):
    return {row.entrant[-1]: row.points for row in rig.app.club.latest(Kind.LEAGUE).table}


def test_a_correction_changes_the_table_and_the_seats_of_a_match_cannot_change(league_night):
    rig = league_night
    first, second = (player.id[-1] for player in rig.table.state.players)
    rig.enter("65433", "stand", "65432", "stand")
    assert points(rig) == {first: 2, second: 0, "2": 0}
    rig.table.correct(0, (6, 5, 4, 3, 5), rig.clock.now)
    rig.wait(1)
    assert points(rig) == {first: 0, second: 2, "2": 0}
    assert rig.view.legal.isdisjoint({commands.AddPlayer, commands.TakeName, commands.Reorder})


def test_a_competition_keeps_its_rules_when_the_house_rules_change(league_night):
    rig = league_night
    rig.table.clear(rig.clock.now)
    rig.app.router.service.controls.change_setting("rounds", 9, rig.clock.now)
    rig.press("fix")
    rig.choose("League")
    rig.press("roll")
    rig.choose("Play a match", "P2", "P1", "Play the match")
    assert rig.table.state.rules == ONE_ROUND


def test_the_landlord_overrules_and_ends_with_the_pin_and_both_are_marked(league_night):
    rig = league_night
    rig.enter("65433", "stand", "65433", "stand")
    rig.open_service()
    rig.choose("Competitions", "Overrule a result", "P0")
    rig.choose(next(item.label for item in rig.top.items if item.value), "P1 wins")
    assert points(rig) == {"0": 0, "1": 2, "2": 0}
    rig.press("roll")
    rig.choose("End it now")
    rig.agree()
    rig.skip(61)
    to_next_match(rig)
    assert "1. P1*" in rig.text
    assert "Ended early, with P1 on top" in rig.text


def test_a_name_that_is_banned_in_mid_match_still_gets_its_result(league_night):
    rig = league_night
    first = rig.table.state.players[0]
    rig.app.router.service.controls.remove_names([first.id], rig.clock.now)
    rig.enter("65466", "65432", "stand")
    assert points(rig)[first.id[-1]] == 2
    assert first.name not in rig.text
    to_next_match(rig)
    assert "1. Anonymous" in rig.text
