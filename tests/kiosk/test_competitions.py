"""Knock-outs and leagues: their arithmetic, and whole ones played through the table."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from kiosk.app.storage import Storage
from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import How, Result
from kiosk.club.ruling_on import with_ruling, without_ruling
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Rules
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.table import commands
from tests.driven_table import make_table
from tests.helpers import regular
from tests.rig import Rig

TODAY, ONE_ROUND = date(2026, 12, 4), Rules(rounds=1)
SIZES = range(3, 33)


def people(count):
    return [regular(f"P{number}") for number in range(count)]


def drawn(kind, count, seed=0):
    """Its entrants' ids are 0, 1, 2 and so on."""
    return Competition.drawn(kind, ONE_ROUND, [*map(str, range(count))], TODAY, random.Random(seed))


def game(first, first_total, second, second_total):
    totals = {str(first): first_total, str(second): second_total}
    winners = tuple(who for who, total in totals.items() if total == max(totals.values()))
    return Result(frozenset(totals), winners, totals=tuple(totals.items()))


class Pub:
    """A table with no screen. After a power cut, all that it knows comes from the disk."""

    def __init__(self, folder, seed):
        self.folder, self.now, self.rng = folder, 0, random.Random(seed)
        self.switch_on()

    def switch_on(self):
        journal = Journal(self.folder / "journal.sqlite")
        self.table, self.storage = make_table(journal), Storage(journal, SettingsStore())
        self.table.inbox.listen(self.storage.hear)
        self.send(commands.CarryOn())

    def cut_power(self):
        before = self.table.view.club
        self.storage.close()
        self.switch_on()
        assert self.table.view.club == before

    def send(self, command):
        self.now += 1
        self.table.send(command, self.now)

    @property
    def competition(self):
        return self.table.view.club.competitions[-1]

    def finish_game(self):
        while not self.table.state.over:
            self.send(commands.EnterScore(self.rng.choice([0, 7, 7, 12])))
            if self.rng.random() < 0.05:
                self.cut_power()

    def play(self, match):
        before, rng = self.competition, self.rng
        if rng.random() < 0.15:
            no_show = Ruling(Verdict.NO_SHOW, match.pair, (match.first,))
            self.send(commands.MakeRuling(before.id, no_show))
            return
        if rng.random() < 0.1:  # a casual game between the same two counts for nothing
            players = (self.table.view.roster.person(one).player for one in match[:2])
            self.send(commands.Start(before.rules, tuple(players)))
            self.finish_game()
            assert self.competition == before
        self.send(commands.StartMatch(before.id, match.pair))
        self.finish_game()
        if rng.random() < 0.2:
            assert match not in self.competition.ready
            self.send(commands.UndoLast())
            assert self.competition == before
            self.finish_game()


@pytest.fixture
def pub(tmp_path, size):
    pub = Pub(tmp_path, size)
    yield pub
    pub.storage.close()


@pytest.mark.parametrize("size", SIZES)
def test_a_knock_out_ends_with_one_champion_and_nobody_has_two_byes(pub, size):
    pub.table.draw(Kind.KNOCK_OUT, people(size), 0, ONE_ROUND)
    while ready := pub.competition.ready:
        pub.play(pub.rng.choice(ready))
    pub.cut_power()
    results, champions = (
        [match.result for match in pub.competition.matches],
        pub.competition.champions,
    )
    byes = Counter(result.winners for result in results if result.how is How.BYE)
    losers = [who for result in results for who in result.pair.difference(result.winners)]
    assert set(byes.values()) <= {1}
    assert len(champions) == 1
    assert sorted([*losers, *champions]) == sorted(p.id for p in people(size))


@pytest.mark.parametrize("size", SIZES)
def test_every_league_pair_meets_exactly_once(pub, size):
    """The first dozen matches go through the table and the disk, and the rest are only added up."""
    rng, met = pub.rng, Counter()
    league_id = pub.table.draw(Kind.LEAGUE, people(max(size - 1, 3)), 0, ONE_ROUND)
    while len(met) < 12 and (ready := pub.competition.ready):
        met[(match := rng.choice(ready)).pair] += 1
        pub.play(match)
        if len(met) == 2:
            pub.send(commands.JoinLeague(league_id, people(size)[-1]))
    pub.cut_power()
    league = pub.competition
    while league.ready:
        night = rng.sample(league.ready, min(len(league.ready), 40))
        met.update(match.pair for match in night)
        games = [game(match.first, rng.randint(0, 3), match.second, 2) for match in night]
        league = replace(league, played=(*league.played, *games))
    assert met == Counter(map(frozenset, combinations((p.id for p in people(size)), 2)))
    assert {row.played for row in league.table} == {size - 1}
    assert sum(row.points for row in league.table) == size * (size - 1)
    assert league.champions


def test_the_draw_gives_everyone_the_same_chance_of_a_bye():
    first_rounds = (drawn(Kind.KNOCK_OUT, 5, seed).rounds[0] for seed in range(2000))
    byes = Counter(match.first for matches in first_rounds for match in matches if match.result)
    assert all(1120 < count < 1280 for count in byes.values())
    assert len(byes) == 5


def order(league, games):
    return [(row.place, row.entrant) for row in replace(league, played=games).table]


def test_ties_go_by_the_match_between_them_and_then_by_cargo():
    league = drawn(Kind.LEAGUE, 4)
    games = game(0, 3, 1, 2), game(1, 12, 2, 0), game(3, 7, 2, 0)
    assert order(league, games) == [(1, "0"), (2, "1"), (3, "3"), (4, "2")]
    assert order(league, games[1:]) == [(1, "1"), (2, "3"), (3, "0"), (4, "2")]
    assert order(league, (game(0, 5, 1, 5),))[1][0] == 1


def test_someone_who_drops_out_keeps_their_results_and_cannot_be_champion():
    league = with_ruling(drawn(Kind.LEAGUE, 3), Ruling(Verdict.DROP_OUT, frozenset("0")))
    league = replace(league, played=(game(0, 12, 1, 0), game(1, 5, 2, 5)))
    assert league.champions == ("2",)
    assert [(row.entrant, row.points) for row in league.table] == [("2", 3), ("1", 1), ("0", 2)]
    assert not without_ruling(league, 1).is_over


def to_next_match(rig):
    rig.wait(3)
    rig.hold("roll") if "Hold: " in rig.text else rig.press("roll")


def test_twelve_people_play_a_knock_out_from_draw_to_champion_with_the_buttons():
    names = [f"Hand {letter}" for letter in "ABCDEFGHIJKL"]
    rig = Rig(make_table(regulars=", ".join(names), rounds=1, dice="software"))
    with closing(rig.app):
        rig.press("fix")
        rig.choose("New knock-out", *names, "Make the draw")
        beaten = []
        while "Up next" in rig.text:
            rig.press("roll")
            if len(beaten) == 2:
                rig.press("stand")
                beaten.append(rig.top.selected.label.removesuffix(" has not turned up"))
                rig.press("roll")
                rig.give_pin()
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
