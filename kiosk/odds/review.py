"""After a game: what each player owed to the dice, and what they gave away by their choices."""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from kiosk.odds.advice import RETHROW, STAND, Advice, Choice, Merit, Question, Review
from kiosk.odds.real_choices import count_real_choices
from kiosk.odds.solver import Solver
from kiosk.rules.contest import Stage
from kiosk.rules.events import Declare, Stand, Throw
from kiosk.rules.game import Game
from kiosk.rules.options import Format
from kiosk.rules.state import State
from kiosk.rules.turn import DICE


def _choices(game: Game) -> Iterator[tuple[State, Choice, State]]:
    """Each stand or throw, with the states before and after. An implied stand is one too."""
    for step in game.steps:
        before, move = step.before, step.move
        if isinstance(move, Declare):  # its choices are not known, so all of it counts as luck
            yield before, RETHROW, step.after
        if not isinstance(move, Stand | Throw):
            continue
        turn = before.turn
        before = replace(before, turn=replace(turn, kept=()))
        if isinstance(move, Stand) or (before.cargo_waiting and len(move.faces) == DICE):
            stood = before.after(Stand())
            yield before, STAND, stood
            before, turn = stood, stood.turn
        if isinstance(move, Throw):
            one_die = len(move.faces) == 1 and turn.has_crew
            yield (
                before,
                Choice(False, (turn.kept or turn.loose)[0] if one_die else None),
                step.after,
            )


def reviewing(solver: Solver, game: Game) -> Generator[None, None, Review]:
    """Pauses often, as a long game takes a while."""
    sums, exact = np.zeros((len(game.state.players), 4)), True
    made: list[list[tuple[Advice, Choice]]] = [[] for _ in sums]

    def advice(state: State) -> Generator[None, None, Advice]:
        # A latecomer is nobody in the states before they joined, so those have fewer seats.
        question = Question.about(state)
        yield from solver.prepare(question)
        yield
        return solver.advise_at_once(question)

    for before, choice, after in _choices(game):
        if before.stage not in (Stage.ROUND, Stage.ROLL_OFF):
            continue
        seat, advised = before.seat, (yield from advice(before))
        exact &= advised.exact
        best = advised.options[0]
        # Throwing away an unbeatable cargo is not among the options, so it counts as bad luck.
        taken = next((option for option in advised.options if option.choice == choice), best)
        if after.stage >= Stage.BUY_OFF:
            winners = after.contest.winners
            share = (seat in winners) / (
                1 if game.rules.format is Format.WHO_BUYS else len(winners)
            )
        else:
            later = yield from advice(after)
            share = later.chances[seat].share
        if len(after.scores) > len(before.scores):
            points: float = after.scores[-1].points
        else:
            points = max(option.points for option in later.options)
        made[seat].append((advised, choice))
        counts = before.stage is Stage.ROUND  # a roll-off changes no total
        sums[seat] += (
            (points - taken.points) * counts,
            share - taken.chance.share if len(sums) > 1 else 0,
            (max(option.points for option in advised.options) - taken.points) * counts,
            max(best.chance.share - taken.chance.share, 0),
        )
    merits = (
        Merit(luck, luck_share, waste, wasted_share, count)
        for (luck, luck_share, waste, wasted_share), count in zip(
            sums.tolist(), map(count_real_choices, made), strict=True
        )
    )
    return Review(tuple(merits), exact)


def review(solver: Solver, game: Game) -> Review:
    work = reviewing(solver, game)
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Review = done.value
            return result
