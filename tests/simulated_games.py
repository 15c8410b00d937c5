"""Whole games with fair dice through the real engine, to set beside what the solver expects."""

import random
from dataclasses import dataclass
from functools import cache
from math import sqrt

from kiosk.odds.advice import RETHROW, STAND, Question
from kiosk.odds.solver import Solver
from kiosk.odds.turns import Play, mean, points_of
from kiosk.rules.contest import Contest, Stage
from kiosk.rules.events import line_up
from kiosk.rules.game import Game
from kiosk.rules.house import house_stands
from kiosk.rules.options import Rules
from kiosk.rules.turn import Turn
from tests.helpers import moves_for

VARIANTS = {
    "standard": {},
    "best-of": {"format": "best-of", "rounds": 3},
    "target": {"format": "target", "target": 10},
    "equal-turns": {"format": "target", "target": 10, "equal_turns": True},
    "pot": {"format": "pot"},
    "carry": {"format": "pot", "tie": "carry"},
    "roll-off": {"rounds": 1, "tie": "roll-off"},
    "first-roll": {"format": "target", "target": 5, "first": "roll"},
    "rotate": {"starter": "rotate"},
    "winner-starts": {"starter": "winner"},
    "123": {"order": "123"},
    "either": {"cargo_reroll": "either"},
    "no-rethrow": {"cargo_reroll": "none"},
    "bust": {"bust": True},
    "pair-bonus": {"pair_bonus": True},
    "straight-bonus": {"straight_bonus": True},
    "five-of-a-kind": {"five_of_a_kind": True},
    "names": {"names": "bosun"},
    "gold": {"stakes": "gold"},
    "low-buys": {"stakes": "low-buys"},
    "zero-buys": {"stakes": "zero-buys"},
    "who-buys": {"format": "who-buys"},
    "who-buys-for-four": {"format": "who-buys", "starter": "rotate", "seats": 4},
    "leader": {"throws": "leader"},
    "leader-for-three": {"throws": "leader", "rounds": 1, "tie": "roll-off", "seats": 3},
    "who-buys-leader": {"format": "who-buys", "throws": "leader"},
    "who-buys-leader-for-five": {"format": "who-buys", "throws": "leader", "seats": 5},
}


@dataclass
class Result:
    share: float
    expected: float
    points_surprise: float
    """How far the mean of turns played for points fell from the table's, in standard errors."""


def _points_surprise(rng, rules, turns):
    play, total = Play(rules), 0
    for _ in range(turns):
        turn = Turn(rules)
        while turn.throws_left:
            choice = play.choice[turn] if turn.has_crew else RETHROW
            if choice.stand:
                break
            turn = turn.keeping(choice.keep) if choice.keep else turn
            turn = turn.after(tuple(rng.randint(1, 6) for _ in range(turn.dice_to_throw)))
        total += turn.score
    usual = mean(play.spread)
    variance = sum(p * (points_of(ending) - usual) ** 2 for ending, p in play.spread.items())
    return (total / turns - usual) / sqrt(variance / turns)


def simulate(name, games, seed):
    """A perfect player in seat 1 against the house."""
    variant = {"rounds": 2, **VARIANTS[name]}
    seats = variant.pop("seats", 2)
    rng, rules = random.Random(seed), Rules(**variant)
    solver, fresh, won = Solver(rules, seats), Game.begin(rules, line_up(1, seats - 1)).state, 0
    advise = cache(solver.advise)
    for _ in range(games):
        state = fresh
        while not state.over:
            choice = STAND if house_stands(state) else RETHROW
            if state.cargo_waiting and state.player.is_person:
                choice = advise(Question.about(state)).options[0].choice
            for move in moves_for(rng, state, choice):
                state = state.after(move)
        won += (0 in state.winners) / (len(state.winners) if state.is_draw else 1)
    starters = range(seats) if fresh.stage is Stage.OPENING else (0,)
    house = Question.about(fresh).house
    starts = [Question(Contest.begin(rules, seats, s), Turn(rules), house) for s in starters]
    expected = sum(advise(question).chances[0].share for question in starts) / len(starts)
    return Result(won / games, expected, _points_surprise(rng, rules, games * 4))
