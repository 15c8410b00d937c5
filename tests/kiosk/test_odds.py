import json
import time
from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.odds.advice import RETHROW, STAND, Question, Review, request_for
from kiosk.odds.adviser import ProcessAdviser
from kiosk.odds.review import review
from kiosk.odds.solver import Solver
from kiosk.odds.turns import Play, choices, crew_by_throw, leads_to, mean, points_of
from kiosk.rules.contest import Contest, Stage
from kiosk.rules.events import line_up
from kiosk.rules.game import Game
from kiosk.rules.house import least_cargo
from kiosk.rules.options import STANDARD, Rules
from kiosk.rules.turn import Turn
from kiosk.settings.values import Settings
from kiosk.text.odds import hint_lines, percent
from tests.helpers import game_of, moves_for, random_move, random_rules
from tests.inline_adviser import InlineAdviser
from tests.simulated_games import VARIANTS, simulate

PERFECT, HOUSE = False, True
NO_CREW = "11112/11112/11112"


def start(rules, *house):
    return Question(Contest.begin(rules, len(house), 0), Turn(rules), house)


def advice_on(game):
    return InlineAdviser().answer(request_for(game))


def test_the_published_figures_for_a_turn():
    crews = crew_by_throw(STANDARD)
    assert crews[0] == Fraction(205, 1296)
    assert [round(float(chance), 6) for chance in crews] == [0.158179, 0.198046, 0.183750]
    assert sum(crews) == Fraction(42314697971, 78364164096)
    below_seven = Play(STANDARD, lambda turn: STAND if turn.score >= 7 else RETHROW)
    plays = Play(STANDARD, lambda turn: STAND), below_seven, Play(STANDARD)
    assert [round(float(mean(p.spread)), 6) for p in plays] == [3.483728, 4.062074, 4.084580]
    assert round(float(mean(below_seven.spread) / sum(crews)), 4) == 7.5227
    last_throw = plays[2].after(Turn(STANDARD, 2, (6, 5, 4), (1, 1)), RETHROW)
    at_least = [sum(p for score, p in last_throw.items() if score >= n) for n in (8, 10)]
    assert at_least == [Fraction(15, 36), Fraction(6, 36)]
    two_left = plays[2].after(Turn(STANDARD, 1, (6, 5, 4), (3, 4)), RETHROW)
    assert round(float(mean(two_left)), 4) == 7.9722


@pytest.mark.parametrize(
    ("house", "share"),
    [((PERFECT, PERFECT), 0.497552), ((PERFECT, HOUSE), 0.503582), ((HOUSE, PERFECT), 0.493503)],
)
def test_the_published_shares(house, share):
    assert round(Solver(STANDARD, 2).advise(start(STANDARD, *house)).chances[0].share, 6) == share


def test_figures_worked_by_hand_for_other_rules():
    assert crew_by_throw(Rules(order="123")) == crew_by_throw(STANDARD)
    # With bust, the second throw brings the crew after Ship alone or after Ship and Captain.
    ship_only = Fraction(5**5 - 4**5, 6**5)
    ship_and_captain = Fraction(5**5 - 2 * 4**5 + 3**5, 6**5)
    second = ship_only * Fraction(6**4 - 2 * 5**4 + 4**4, 6**4)
    second += ship_and_captain * Fraction(6**3 - 5**3, 6**3)
    assert crew_by_throw(Rules(bust=True))[1] == second
    assert round(float(mean(Play(Rules(cargo_reroll="none")).spread)), 6) == 3.483728
    either = Rules(cargo_reroll="either")
    turn = Turn(either, 2, (6, 5, 4), (1, 6))
    play = Play(either)
    assert (play.choice[turn].keep, mean(play.after(turn, play.choice[turn]))) == (6, 9.5)


def question_at(rules, house, contest):
    return Question(contest, Turn(rules, limit=contest.throws_allowed), house)


def brute_force(rules, house, contest, solver):
    """Plain recursion over whole contests, with none of the solver's merging or arrays.

    Who-buys can go on for ever, so there the solver's answers must fit the round before them.
    """
    is_who_buys, this_round = rules.format == "who-buys", contest.round

    @cache
    def shares(contest):
        if contest.stage >= Stage.BUY_OFF:
            sharing = 1 if is_who_buys else len(contest.winners)
            return [(seat in contest.winners) / sharing for seat in range(len(house))]
        if is_who_buys and contest.round > this_round:
            return [c.share for c in solver.advise(question_at(rules, house, contest)).chances]

        @cache
        def ending(points, throws):
            return [*shares(contest.after(rules, points, throws)), points_of(points)]

        @cache
        def worth(turn):
            open_to = choices(turn)
            if house[contest.seat] and len(open_to) > 1:
                open_to = [STAND if turn.score >= least_cargo(rules, contest) else RETHROW]
            outcomes = [
                [sum(column) for column in zip(*weighted(turn, choice), strict=True)]
                for choice in open_to
            ]
            return max(outcomes, key=lambda o: (round(o[contest.seat], 11), round(o[-1], 9)))

        def weighted(turn, choice):
            for to, p in float_leads(turn, choice):
                throws = turn.throws + (not choice.stand)
                yield [p * x for x in (worth(to) if isinstance(to, Turn) else ending(to, throws))]

        return worth(Turn(rules, limit=contest.throws_allowed))[:-1]

    return shares(contest)


@cache
def float_leads(turn, choice):
    return [(to, float(chance)) for to, chance in leads_to(turn, choice).items()]


@pytest.mark.parametrize(
    ("rules", "house", "played"),
    [
        (Rules(format="pot"), (PERFECT, HOUSE, PERFECT), ()),
        (Rules(format="pot", cargo_reroll="either", pair_bonus=True), (PERFECT,) * 4, (7, 7)),
        (Rules(rounds=2, starter="winner", five_of_a_kind=True), (HOUSE, PERFECT), (5,)),
        (Rules(rounds=2, straight_bonus=True, bust=True), (PERFECT,) * 3, (500, 4, 6)),
        (Rules(format="best-of", rounds=3, starter="rotate"), (PERFECT, HOUSE), (0, 9, 6)),
        (Rules(format="target", target=9, equal_turns=True), (PERFECT,) * 3, (11,)),
        (Rules(format="pot", throws="leader"), (PERFECT, HOUSE, PERFECT), ()),
        (Rules(rounds=2, throws="leader", starter="winner", bust=True), (PERFECT,) * 2, (5,)),
        (Rules(format="who-buys", throws="leader"), (PERFECT, HOUSE), (0, 8)),
        (Rules(format="who-buys", throws="leader", starter="winner"), (PERFECT,) * 3, ()),
        (Rules(format="who-buys", five_of_a_kind=True), (HOUSE, *[PERFECT] * 3), (7, 4)),
    ],
)
def test_the_solver_matches_brute_force(rules, house, played):
    contest = Contest.begin(rules, len(house))
    for points in played:
        contest = contest.after(rules, points)
    solver = Solver(rules, len(house))
    advice = solver.advise(question_at(rules, house, contest))
    assert advice.exact
    expected = brute_force(rules, house, contest, solver)
    assert [chance.share for chance in advice.chances] == pytest.approx(expected, abs=1e-9)


def test_games_that_can_loop_match_their_series():
    race = Rules(format="target", target=1)
    crew = float(sum(crew_by_throw(race)))
    first = Solver(race, 2).advise(start(race, PERFECT, PERFECT)).chances[0].share
    assert first == pytest.approx(1 / (2 - crew), abs=1e-9)
    split, carry = (Rules(format="pot", tie=tie, cargo_reroll="none") for tie in ("draw", "carry"))
    once = Solver(split, 3).advise(start(split, *[PERFECT] * 3)).chances
    carried = Solver(carry, 3).advise(start(carry, *[PERFECT] * 3)).chances
    assert carried[0].share == pytest.approx(once[0].win / sum(c.win for c in once), abs=1e-9)


@pytest.mark.parametrize("budget", [0, 10_000])
def test_equals_buy_equally_often_and_a_horse_makes_it_three_in_four(budget):
    def not_buying(moves, people):
        game = game_of(moves, people, format="who-buys", cargo_reroll="none")
        advice = Solver(game.rules, people, budget).advise(request_for(game))
        assert advice.exact == bool(budget)
        return [chance.share for chance in advice.chances]

    assert not_buying("", 5) == pytest.approx([4 / 5] * 5)
    assert not_buying("score 9/score 0/score 0/score 0/score 7", 3) == pytest.approx(
        [1, 0.25, 0.75]
    )


def test_a_leader_stands_on_less_to_leave_the_others_one_throw():
    best = {
        throws: advice_on(game_of("65423", format="pot", throws=throws)).options[0].choice
        for throws in ("three", "leader")
    }
    assert best == {"three": RETHROW, "leader": STAND}


def test_hints_in_who_buys_give_the_chance_of_buying():
    game = game_of("score 8/score 0/score 0/score 7/score 9/65111/432", format="who-buys")
    assert hint_lines(game.state, advice_on(game)) == ["Rethrow: buy 78%.", "Stand: buy."]


def test_the_review_of_who_buys_counts_what_a_choice_did_to_the_chance_of_buying():
    game = game_of("score 8/score 8/65411/stand", people=3, format="who-buys")
    *safe, buyer = review(Solver(game.rules, 3), game).merits
    assert buyer.wasted_share > 0.5
    assert [(merit.wasted_share, merit.luck_share > 0) for merit in safe] == [(0, True)] * 2


@pytest.mark.parametrize("name", VARIANTS)
def test_simulation_through_the_engine_agrees_with_the_solver(name):
    games = 150
    result = simulate(name, games, seed=1)
    assert abs(result.share - result.expected) < 4 * sqrt(0.25 / games)
    assert abs(result.points_surprise) < 4


def test_the_named_games_are_within_the_budget():
    for game in Settings().named_games:
        seats = 10 if game.rules.format == "pot" else 2
        house = [seat == 1 for seat in range(seats)]
        assert Solver(game.rules, seats).advise(start(game.rules, *house)).exact, game.name


def test_the_worked_hint():
    turns = ["65466/stand"] * 4 + ["65416/stand"] + [NO_CREW] * 4
    game = game_of("/".join([*turns, "65111/432"]))
    assert hint_lines(game.state, advice_on(game)) == [
        "Rethrow: win 42%, draw 17%.",
        "Stand: lose.",
    ]


def test_with_nothing_to_gain_it_plays_for_points():
    game = game_of("65434", people=1)
    assert hint_lines(game.state, advice_on(game)) == [
        "Rethrow: 8.0 on average.",
        "Stand: 7.0 on average.",
    ]


def test_an_estimate_is_close_and_is_marked():
    question = start(STANDARD, PERFECT, PERFECT)._replace(
        contest=Contest.begin(STANDARD, 2).after(STANDARD, 11)
    )
    exact, rough = (Solver(STANDARD, 2, budget).advise(question) for budget in (10_000, 0))
    assert (exact.exact, rough.exact, rough.final) == (True, False, True)
    assert rough.chances[0].share == pytest.approx(exact.chances[0].share, abs=0.01)
    assert [percent(0.421, False), percent(0.999), percent(1.0), percent(0, False)] == [
        *("~42%", ">99%", "100%", "<1%")
    ]
    assert percent(1, False) == ">99%"


@settings(max_examples=25)
@given(st.randoms(use_true_random=True), st.integers(1, 10))
def test_advice_is_always_a_legal_move_and_chances_add_up(rng, seats):
    rules = random_rules(rng, seats)
    state, solver = Game.begin(rules, line_up(seats)).state, Solver(rules, seats, budget=200)
    for _ in range(120):
        if state.over:
            break
        if state.stage is not Stage.OPENING and (state.cargo_waiting or rng.random() < 0.1):
            advice = solver.advise(Question.about(state))
            wins = seats - 1 if rules.format == "who-buys" else int(seats > 1)
            assert sum(c.share for c in advice.chances) == pytest.approx(wins, abs=1e-6)
            for option in advice.options:
                after = state
                for move in moves_for(rng, state, option.choice):
                    after = after.after(move)
        state = state.after(random_move(rng, state))


def test_the_review_accounts_for_every_point_and_names_what_was_wasted():
    game = game_of("65411/stand/65412/66/stand", rounds=1)
    first, second = review(Solver(game.rules, 2), game).merits
    usual = float(mean(Play(game.rules).spread))
    assert first.wasted_points == pytest.approx(7.9722 - 2, abs=1e-4)
    assert usual + first.luck_points - first.wasted_points == pytest.approx(2)
    assert usual + second.luck_points - second.wasted_points == pytest.approx(12)
    # The hammer rethrew a winning 3, which could still have ended on a tied 2.
    assert second.wasted_share == pytest.approx(1 / 36 / 36 / 2)
    assert first.wasted_share > 0.2


def test_the_solver_process_answers_and_is_replaced_if_it_dies():
    def answer(game):
        for _ in range(1200):
            found = adviser.answer(request_for(game))
            if found and (isinstance(found, Review) or found.final):
                return found
            time.sleep(0.05)
        raise AssertionError("no answer came")

    adviser, game = ProcessAdviser(), game_of("65432")
    try:
        assert answer(game) == advice_on(game)
        adviser._child.kill()
        adviser._child.join()
        finished = game_of("65411/65412/stand", rounds=1)
        assert answer(finished) == advice_on(finished)
    finally:
        adviser.close()


def test_the_odds_command(shipcrew):
    (line,) = shipcrew("odds", "--json")[1]
    found = json.loads(line)
    figures = [round(found[key], 6) for key in ("scores", "mean_best", "first_seat_share")]
    assert figures == [0.539975, 4.084580, 0.497552]
    assert sum(found["distribution"].values()) == pytest.approx(1)
    status, lines, _ = shipcrew("odds")
    assert (status, Counter(lines)["  Stand on 8, 9, 10, 11, 12"]) == (0, 1)


@pytest.mark.parametrize("first", ["seat", "roll"])
def test_the_odds_command_for_who_buys_with_a_limit(shipcrew, first):
    flags = f"--players 3 --set format=who-buys --set throws=leader --set first={first}".split()
    found = json.loads(*shipcrew("odds", "--json", *flags)[1])
    assert (sum(found["seat_shares"]), found["exact"]) == (pytest.approx(2), True)
    one_throw, _, three = found["by_limit"]
    assert (one_throw["scores"], three["mean_best"]) == (205 / 1296, found["mean_best"])
    assert "Chance of not buying among perfect players" in shipcrew("odds", *flags)[1]


def test_replay_reviews_a_game_before_its_end(shipcrew, tmp_path):
    (tmp_path / "game").write_text("65411\nstand\n")
    events = [json.loads(e) for e in shipcrew("replay", tmp_path / "game", "--json", "--review")[1]]
    assert [event["event"] for event in events[-3:]] == ["review", "review", "end"]
    assert events[-3]["wasted_points"] == pytest.approx(5.9722, abs=1e-4)
