"""A season as its secretary runs it, and what must hold of any fixture list or ruling."""

import csv
import io
import json
import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest

from kiosk.club.competition import Competition, Kind
from kiosk.club.refusals import RefusedError
from kiosk.club.ruling_on import open_byes, with_ruling, without_ruling
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Rules
from kiosk.settings.declaration import Language
from kiosk.store.journal import Journal
from kiosk.table import commands
from kiosk.text import league_tables, spreadsheets
from kiosk.text.language import use_language
from kiosk.voice.calls import Commentary
from tests.driven_table import make_table
from tests.helpers import regular
from tests.kiosk.test_competitions import ONE_ROUND, SIZES, TODAY, drawn, game
from tests.random_club import random_ruling

SEVEN = ["Ann", "Bob", "Cal", "Dee", "Eve", "Fay", "Gus"]
ANN, BOB, CAL, DEE = map(regular, SEVEN[:4])


def league_of(size, legs):
    return replace(drawn(Kind.LEAGUE, size), legs=legs)


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("size", SIZES)
def test_pairs_meet_as_often_as_they_should_once_a_week_and_share_the_last_throw(size, legs):
    league = league_of(size, legs)
    pairs = map(frozenset, combinations(league.entrants, 2))
    assert Counter(match.pair for match in league.matches) == dict.fromkeys(pairs, legs)
    assert list(league.weeks) == list(range(1, (size - 1 + size % 2) * legs + 1))
    for matches in league.weeks.values():
        assert len({one for match in matches for one in match.pair}) == 2 * len(matches) >= size - 1
    last = Counter(match.second for match in league.matches)
    assert all(abs(2 * last[one] - (size - 1) * legs) <= legs % 2 for one in league.entrants)


def test_a_latecomer_takes_the_weeks_off_and_moves_no_fixture():
    league = league_of(7, 2)
    assert set(league.matches) < set(league.joined_by("late").matches)


@pytest.mark.parametrize("seed", range(60))
def test_taking_a_ruling_back_restores_the_table_or_the_bracket(seed):
    rng = random.Random(seed)
    one = rng.choice([league_of(rng.randint(3, 7), 2), drawn(Kind.KNOCK_OUT, rng.randint(3, 12))])
    made = 0
    while one.ready:
        match = rng.choice([match for match in one.matches if len(match.pair) == 2])
        if match.is_ready and rng.random() < 0.6:
            result = game(match.first, rng.choice([0, 1, 3]), match.second, 2)
            result = replace(result, leg=match.leg, number=one.next_number)
            one = replace(one, played=(*one.played, result))
            continue
        ruling = random_ruling(rng, rng.choice([*Verdict]), match)
        if ruling.verdict in (Verdict.REPLACED, Verdict.LATE_ENTRY):
            ruling = replace(ruling, newcomer=f"new {made}")
        try:
            ruled = with_ruling(one, ruling)
        except RefusedError:
            continue
        back, made = without_ruling(ruled, ruled.rulings[-1].number), made + 1
        assert (back, back.table, back.rounds) == (one, one.table, one.rounds)
        one = ruled
    assert one.is_over


@pytest.mark.parametrize("size", range(2, 33))
def test_seeds_keep_the_best_apart_and_give_them_the_byes_and_the_last_throw(size):
    seeds = [f"{rank:02}" for rank in range(size)]
    cup = Competition.drawn(Kind.KNOCK_OUT, ONE_ROUND, seeds, TODAY, random.Random(), 1, True)
    byes = sorted(match.first for match in cup.rounds[0] if match.result)
    assert byes == seeds[: len(byes)]
    while cup.ready:
        match = cup.ready[0]
        assert match.second < match.first
        cup = replace(cup, played=(*cup.played, game(match.first, 0, match.second, 1)))
    for matches in cup.rounds[1:]:
        assert sorted(one for match in matches for one in match.pair) == seeds[: 2 * len(matches)]


def test_an_overrule_keeps_the_cargo():
    league = replace(league_of(3, 1), played=(game(0, 34, 1, 33),))
    league = with_ruling(league, Ruling(Verdict.OVERRULED, frozenset("01"), ("1",)))
    top = league.table[0]
    assert (top.entrant, top.scored, top.conceded) == ("1", 33, 34)


def test_when_both_are_absent_from_a_knock_out_their_next_opponent_goes_through():
    cup = drawn(Kind.KNOCK_OUT, 4)
    one, other = cup.ready
    cup = with_ruling(cup, Ruling(Verdict.NO_SHOW, one.pair))
    assert replace(cup, played=(game(other.first, 5, other.second, 2),)).champions == (other.first,)
    nobody = with_ruling(cup, Ruling(Verdict.NO_SHOW, other.pair))
    assert (nobody.is_over, nobody.champions) == (True, ())


def test_a_latecomer_takes_a_bye_until_its_holder_has_played():
    cup = drawn(Kind.KNOCK_OUT, 3)
    (holder,), (match,) = open_byes(cup), cup.ready
    late = with_ruling(cup, Ruling(Verdict.LATE_ENTRY, frozenset([holder]), newcomer="late"))
    assert {each.pair for each in late.ready} == {match.pair, frozenset([holder, "late"])}
    played = game(match.first, 1, match.second, 0), game(match.first, 1, holder, 0)
    assert not open_byes(replace(cup, played=played))


def test_the_dagger_is_on_whoever_was_absent_and_not_on_their_replacement():
    league = with_ruling(league_of(3, 1), Ruling(Verdict.NO_SHOW, frozenset("01"), ("1",)))
    names = [row[0] for row in league_tables.table_rows(league, str)]
    assert names == ["1. 1", *sorted(["2. 0\N{DAGGER}", "2. 2"], key=names.index)]
    league = with_ruling(league, Ruling(Verdict.REPLACED, frozenset("0"), newcomer="new"))
    names = [row[0] for row in league_tables.table_rows(league, league.holder)]
    assert "2. new\N{DOUBLE DAGGER}" in names


def test_tonights_fixtures_are_this_weeks_and_any_overdue():
    league = league_of(4, 1)
    weeks = [{match.week for match in league.due(TODAY + timedelta(days))} for days in (-9, 6, 7)]
    assert weeks == [{1}, {1}, {1, 2}]


@pytest.fixture
def rig(make_rig, path):
    return make_rig(make_table(Journal(path), rounds=1, dice="entered"))


def score(rig, *points):
    for each in points:
        rig.table.send(commands.EnterScore(each), rig.clock.now)
    rig.wait(3)


def test_a_best_of_match_is_shown_by_rounds_everywhere(rig, shipcrew, path):
    rules = Rules(format="best-of", rounds=3)
    cup = rig.table.draw(Kind.KNOCK_OUT, (ANN, BOB), 0, rules, is_seeded=True, name="Cup")
    rig.table.send(commands.StartMatch(cup, frozenset([ANN.id, BOB.id])), 0)
    score(rig, 3, 2, 0, 12, 3, 2)
    assert "Champion!" in rig.text
    rig.press("roll")
    assert "2 | Bob | 1 | Ann" in rig.text
    about, match = map(json.loads, shipcrew("league", "--data", path.parent, "--json")[1])
    fields = "first_rounds", "second_rounds", "first_total", "second_total", "week"
    assert (about["name"], *map(match.get, fields)) == ("Cup", 2, 1, 6, 16, None)
    row = list(csv.DictReader(shipcrew("league", "--data", path.parent, "--csv")[1]))[1]
    assert (row["first_rounds"], row["second_rounds"]) == ("2", "1")
    page = "".join(shipcrew("league", "--data", path.parent, "--html")[1])
    assert '<p class="winner"><span>Bob</span><b>2</b>' in page


def test_two_who_sit_down_start_their_match_in_two_presses(rig):
    rig.table.draw(Kind.LEAGUE, (ANN, BOB, CAL), 0, name="Thursday League")
    rig.wait(0.5)
    assert "Thursday League | Tonight: Week 1" in rig.text
    rig.table.start((ANN, BOB), rig.clock.now)
    rig.wait(0.5)
    assert "For your match in Thursday League, press red." in rig.text
    rig.press("fix roll")
    assert rig.table.game.competition
    assert "The winner goes top." in rig.text


def calls(table, command):
    heard = table.record(object)
    table.send(command, 0)
    return [call for each in Commentary(table.view, None, ()).phrases(heard) for call in each.calls]


def test_the_caller_and_the_screen_say_what_a_match_is_and_what_it_won(rig):
    cup = rig.table.draw(Kind.KNOCK_OUT, (ANN, BOB, CAL, DEE), 0)
    start = commands.StartMatch(cup, rig.view.club.competition(cup).ready[0].pair)
    assert calls(rig.table, start)[0] == "semi-final"
    rig.wait(0.5)
    assert "Semi-final | v" in rig.text
    assert "The winner goes through to the final." in rig.text
    score(rig, 9)
    assert calls(rig.table, commands.EnterScore(4))[-2:] == ["wins", "wins-final"]
    rig.wait(3)
    assert "Through to the final!" in rig.text


def test_nobody_is_promised_the_top_or_the_title_unless_a_win_makes_it_certain(rig):
    league, said = rig.table.draw(Kind.LEAGUE, (ANN, BOB, CAL), 0), []
    for winner, loser in ((ANN, BOB), (CAL, BOB), (ANN, CAL)):
        start = commands.StartMatch(league, frozenset([winner.id, loser.id]))
        said.append([call for call in calls(rig.table, start) if call.startswith("plays-for")])
        score(rig, *(9 if player == winner else 2 for player in rig.table.state.players))
    assert said == [["plays-for-top"] * 2, [], ["plays-for-title"] * 2]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("de", ";"), ("es", ";")])
def test_a_spreadsheet_gets_the_separator_that_its_language_expects(rig, language, separator):
    rig.table.draw(Kind.LEAGUE, (regular("=1+1"), BOB, CAL), 0, name="-A; B, C")
    stream = io.StringIO()
    try:
        use_language(Language(language))
        spreadsheets.write_sheet(spreadsheets.matches(rig.view.club), stream)
    finally:
        use_language(Language.ENGLISH)
    rows = list(csv.reader(io.StringIO(stream.getvalue()), delimiter=separator))
    assert {len(row) for row in rows} == {10}
    assert {row[0] for row in rows[1:]} == {"'-A; B, C"}
    assert {row[2] for row in rows[1:]} == {"'=1+1", "Bob", "Cal"}


class Secretary:
    """Presses the buttons, reads the screen, and keeps a book of results of her own."""

    def __init__(self, make_rig, path):
        self._make_rig, self._path, self.rng, self.book = make_rig, path, random.Random(7), {}
        self.switch_on()

    def switch_on(self):
        table = make_table(Journal(self._path), rounds=1, dice="entered", regulars=", ".join(SEVEN))
        self.rig = self._make_rig(table, size=(200, 160))
        self.rig.app.window.show = lambda: None

    def open(self, *labels):
        """From wherever she is."""
        while self.rig.screens.top:
            self.rig.press("fix")
        self.rig.press("fix")
        self.rig.choose(*labels)

    def next_match(self):
        self.open("Tonight's matches")
        return tuple(self.rig.top.selected.label.split(" v "))

    def play(self, first, second, scores):
        self.rig.press("roll roll")
        self.rig.press("roll" * ("| Start |" in self.rig.text))
        for points in scores:
            self.rig.press("roll")
            self.rig.choose(str(points))
        self.rig.wait(3)
        self.rig.hold("roll")
        self.book[first, second] = scores

    def open_rulings(self, *labels):
        self.open("Sea")
        self.rig.press("roll")
        self.rig.choose("Rulings")
        self.rig.give_pin()
        self.rig.choose(*labels)

    def agree(self):
        self.rig.agree()
        assert "That is done." in self.rig.text

    def enter_result(self, first, second, scores):
        self.open_rulings("Enter or correct a result", first, f"{first} v {second}")
        for total in scores:
            self.rig.dial(*map(int, f"{total:03}"))
        self.agree()
        self.book[first, second] = scores

    def note_absence(self, first, second, label, outcome):
        self.rig.press("roll")
        self.rig.choose(label)
        self.rig.give_pin()
        self.book[first, second] = outcome

    def change_name(self, old, new):
        names = {old: new}
        self.book = {tuple(names.get(one, one) for one in k): v for k, v in self.book.items()}

    def table(self):
        """As the docs give it: points, then points among the tied, cargo difference and cargo."""
        sides = [
            side
            for (one, other), (mine, theirs) in self.book.items()
            for side in ((one, other, mine, theirs), (other, one, theirs, mine))
        ]

        def points(mine, theirs):
            if isinstance(mine, str):
                return 2 * (mine == "came")
            return 2 if mine > theirs else int(mine == theirs)

        totals, rows = Counter(), []
        for who, _, *outcome in sides:
            totals[who] += points(*outcome)
        for name, total in totals.items():
            own = [side[1:] for side in sides if side[0] == name]
            gained = [points(*outcome) for _, *outcome in own]
            among = sum(points(*outcome) for other, *outcome in own if totals[other] == total)
            cargo = [outcome for _, *outcome in own if not isinstance(outcome[0], str)]
            scored, conceded = map(sum, zip(*cargo, strict=True))
            figures = len(own), *map(gained.count, (2, 1, 0)), scored, conceded, total
            rows.append(((total, among, scored - conceded, scored), (name, *figures)))
        return [row for _, row in sorted(rows, reverse=True)]


def test_a_double_round_robin_of_seven_and_its_play_offs_by_the_buttons(make_rig, path, shipcrew):
    she = Secretary(make_rig, path)
    she.open("New league", "Name")
    she.rig.spell(*"SEA")
    she.rig.choose("Each pair meets", *SEVEN, "Make the draw")
    for number in range(42):
        if number == 9:
            she.open_rulings("Replace a player", "Gus", "New name")
            she.rig.spell(*"HAL")
            she.agree()
            she.change_name("Gus", "Hal")
        elif number == 15:
            she.open("Service")
            she.rig.give_pin()
            she.rig.choose("Regulars", "Bob", "Rename")
            she.rig.spell("B", "Y")
            she.change_name("Bob", "Bobby")
        elif number == 20:
            she.rig.app.close()
            she.switch_on()
        elif number == 30:
            she.enter_result(*next(iter(she.book)), (34, 33))
        first, second = she.next_match()
        if number in (3, 25):
            she.note_absence(first, second, f"{first} has not turned up", ("absent", "came"))
        elif number == 5:
            she.note_absence(first, second, "Neither has turned up", ("absent", "absent"))
        elif number == 12:
            she.enter_result(first, second, (7, 11))
        else:
            she.play(first, second, tuple(she.rng.choices(range(5, 10), k=2)))

    def printed(event):
        lines = map(json.loads, shipcrew("league", "--data", path.parent, "--json")[1])
        return [line for line in lines if line["event"] == event]

    fields = "name", "played", "won", "drawn", "lost", "scored", "conceded", "points"
    assert len(she.book) == 42
    assert [tuple(map(row.get, fields)) for row in printed("standing")] == she.table()
    seeds = [row[0] for row in she.table()]
    assert f"1. {seeds[0]}" in she.rig.text

    she.rig.press("roll")
    she.rig.choose("Play-offs", "Make the draw")
    for low, high, scores in ((3, 0, (9, 5)), (2, 1, (5, 9)), (3, 1, (6, 8))):
        assert she.next_match() == (seeds[low], seeds[high])
        she.play(seeds[low], seeds[high], scores)
    champions = [(line["name"], line["champions"]) for line in printed("competition")]
    assert champions == [("Sea", seeds[:1]), ("Sea play-offs", seeds[1:2])]
