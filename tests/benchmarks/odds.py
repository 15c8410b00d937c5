"""The solver's speed, the estimate's error, and long simulations."""

import random
from math import sqrt

import click

from kiosk.odds.advice import Question
from kiosk.odds.solver import Solver
from kiosk.rules.contest import Contest, Stage
from kiosk.rules.events import line_up
from kiosk.rules.game import Game
from kiosk.rules.options import STANDARD, Rules
from kiosk.rules.turn import Turn
from kiosk.settings.values import Settings
from tests.benchmarks.timing import milliseconds, spread
from tests.helpers import random_move
from tests.simulated_games import VARIANTS, simulate

LARGEST = Rules(rounds=99, pair_bonus=True, straight_bonus=True, cargo_reroll="either")


def start(rules, seats):
    return Question(Contest.begin(rules, seats, 0), Turn(rules), (False,) * seats)


def questions(rules, seats, games, seed=0):
    rng = random.Random(seed)
    for _ in range(games):
        state = Game.begin(rules, line_up(seats)).state
        while not state.over:
            if state.stage in (Stage.ROUND, Stage.ROLL_OFF):
                yield Question.about(state)
            state = state.after(random_move(rng, state))


@click.group()
def main():
    pass


@main.command()
def speed():
    first = milliseconds(lambda: Solver(STANDARD, 2).advise(start(STANDARD, 2)))
    print(f"standard game, from nothing: {first:.0f} ms")
    solver = Solver(STANDARD, 2)
    solver.advise(start(STANDARD, 2))
    print("advice:", spread([milliseconds(solver.advise, q) for q in questions(STANDARD, 2, 100)]))
    final_round = Rules(rounds=1)
    games = [(game.name, game.rules, 2) for game in Settings().named_games]
    games += [(name, rules, 10) for name, rules, _ in games if name in ("Pot", "Who buys?")]
    games.append(("A level final round", final_round, 10))
    for name, rules, seats in games:
        solver = Solver(rules, seats)
        took = milliseconds(solver.advise, start(rules, seats))
        exact = solver.advise(start(rules, seats)).exact
        print(f"{name}, {seats} seats: {len(solver._graph)} positions, {took:.0f} ms, {exact=}")


@main.command()
def error():
    """The estimate beside the exact answer, wherever both can be had."""
    cases = [
        (Rules(rounds=12), 2),
        (Rules(pair_bonus=True, straight_bonus=True), 2),
        (Rules(), 3),
        (Rules(rounds=2), 5),
        (Rules(format="best-of"), 4),
        (Rules(format="target"), 2),
        (Rules(format="target", target=20), 3),
        (Rules(format="target", target=30, equal_turns=True), 2),
        (Rules(format="pot", tie="roll-off"), 6),
        (Rules(format="who-buys"), 5),
        (Rules(format="who-buys", throws="leader"), 5),
        (Rules(throws="leader"), 2),
        (Rules(format="best-of", throws="leader", starter="rotate"), 3),
        (Rules(format="target", target=20, throws="leader"), 2),
    ]
    for rules, seats in cases:
        exact, rough = Solver(rules, seats, 10**7), Solver(rules, seats, 0)
        errors, losses = [], []
        for question in questions(rules, seats, 30):
            truth, guess = exact.advise(question), rough.advise(question)
            assert truth.exact
            pairs = zip(truth.chances, guess.chances, strict=True)
            errors.append(max(abs(one.share - other.share) for one, other in pairs))
            worth = {option.choice: option.chance.share for option in truth.options}
            losses.append(max(worth.values()) - worth[guess.options[0].choice])
        print(
            f"{rules.differences()}, {seats} seats: mean error {sum(errors) / len(errors):.2%}, "
            f"most {max(errors):.2%}; the worst advice cost {max(losses):.2%}"
        )


@main.command()
@click.option("--games", default=10_000)
def simulation(games):
    for name in VARIANTS:
        result = simulate(name, games, seed=2)
        surprise = (result.share - result.expected) / sqrt(0.25 / games)
        print(
            f"{name}: share {result.share:.4f}, expected {result.expected:.4f}; standard errors "
            f"{surprise:+.1f} for the share, {result.points_surprise:+.1f} for points"
        )


if __name__ == "__main__":
    main()
