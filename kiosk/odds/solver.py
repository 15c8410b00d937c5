"""Advice for any moment of a game: exact within the budget, and otherwise an estimate."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from kiosk.odds.advice import RETHROW, Advice, Chance, Option, Question
from kiosk.odds.estimate import Estimator
from kiosk.odds.graph import SHARE, WIN, Graph, TooManyPositionsError
from kiosk.odds.positions import Position, Simplifier
from kiosk.odds.tactics import EQUAL_CHANCES, PERFECT, Array, tactics_for
from kiosk.odds.turns import essence
from kiosk.rules.contest import Contest, Stage
from kiosk.rules.house import least_cargo
from kiosk.rules.options import Format, Rules, Stakes
from kiosk.rules.turn import Turn

BUDGET = 40_000
"""The most positions that one question may need solved."""


class Solver:
    def __init__(self, rules: Rules, seats: int, budget: int = BUDGET) -> None:
        self.game = rules, seats
        self._rules, self._seats, self._budget = rules, seats, budget
        # Who buys the drinks has no bearing on who wins.
        self._winning = replace(rules, stakes=Stakes.NONE)
        self._tactics, self._simplify = tactics_for(self._winning), Simplifier(rules)
        self._graph, self._estimator = Graph(self._winning, seats, budget), Estimator(self._winning)
        self._too_big: set[tuple[int, ...]] = set()
        self._remembered: tuple[object, tuple[Array, Array, bool]] | None = None

    def _unsolved(self, question: Question) -> Position | None:
        """The question's position, if solving it is still to do and worth trying."""
        contest = question.contest
        if self._seats == 1 or contest.stage not in (Stage.ROUND, Stage.ROLL_OFF):
            return None
        position, _ = self._simplify(contest, question.house)
        if self._graph.chances(position) is not None or self._stretch(contest) in self._too_big:
            return None
        return position if self._simplify.likely_count(position) <= self._budget else None

    @staticmethod
    def _stretch(contest: Contest) -> tuple[int, ...]:
        """After one failure, the same part of the game is not tried again."""
        return contest.stage, contest.round, len(contest.order) - len(contest.points) // 2

    def prepare(self, question: Question) -> Iterator[None]:
        """Solve what the question needs, pausing often."""
        if position := self._unsolved(question):
            if len(self._graph) > self._budget:
                self._graph = Graph(self._winning, self._seats, self._budget)
            try:
                yield from self._graph.solve(position)
            except TooManyPositionsError:
                self._too_big.add(self._stretch(question.contest))
            self._remembered = None

    def advise(self, question: Question) -> Advice:
        for _ in self.prepare(question):
            pass
        return self.advise_at_once(question)

    def advise_at_once(self, question: Question) -> Advice:
        """From what has been solved so far. The game must be past its opening, and not over."""
        contest, turn = question.contest, essence(replace(question.turn, rules=self._winning))
        assert isinstance(turn, Turn)
        key = contest, question.house
        if not self._remembered or self._remembered[0] != key:
            self._remembered = key, self._look_ahead(question)
        following, spreads, exact = self._remembered[1]
        chances = np.tensordot(spreads, following, 1)
        tactics = self._tactics
        rows = dict(tactics.option_rows[turn])
        if question.turn.kept:
            rows.pop(RETHROW, None)
        best = max(chances[row, contest.seat, SHARE] for row in rows.values())

        def merit(row: int) -> tuple[float, float]:
            share = chances[row, contest.seat, SHARE]
            return min(share, best - EQUAL_CHANCES), round(spreads[row] @ tactics.points, 9)

        options = tuple(
            Option(
                choice,
                Chance(*chances[row, contest.seat].tolist()),
                float(tactics.for_points[row] @ tactics.points),
            )
            for choice, row in sorted(rows.items(), key=lambda item: merit(item[1]), reverse=True)
        )
        now = tuple(Chance(*chance) for chance in chances[tactics.row[turn]].tolist())
        return Advice(now, options, exact, final=exact or self._unsolved(question) is None)

    def _chances(self, contest: Contest, house: tuple[bool, ...]) -> tuple[Array, bool]:
        """Every seat's, between two turns, and whether they are exact."""
        chances = np.zeros((self._seats, 3))
        if self._seats == 1:
            return chances, True
        position, seats = self._simplify(contest, house)
        solved = self._graph.chances(position)
        chances[list(seats)] = self._estimator.chances(contest) if solved is None else solved
        if self._rules.format is Format.WHO_BUYS:  # so far, they are chances of buying
            playing = np.ix_(contest.lineup + contest.safe, (WIN, SHARE))
            chances[playing] = 1 - chances[playing]
        return chances, solved is not None

    def _look_ahead(self, question: Question) -> tuple[Array, Array, bool]:
        """Everyone's chances after each ending of this turn, and how the turn will be played."""
        contest, judge = question.contest, partial(self._chances, house=question.house)
        judged = self._tactics.after_each_ending(contest, judge)
        following, exact = np.array([each for each, _ in judged]), all(each for _, each in judged)
        least = least_cargo(self._rules, contest) if question.house[contest.seat] else PERFECT
        worth = following[None, :, contest.seat, SHARE]
        return following, self._tactics.spreads(worth, np.array([least]))[0], exact
