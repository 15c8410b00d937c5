"""Contests with all that cannot affect who wins taken out, so that many become one."""

from math import prod
from typing import NamedTuple

from kiosk.rules.contest import Contest, Seats, Stage
from kiosk.rules.options import Format, Rules, Starter, Throws, Tie
from kiosk.rules.turn import THROWS, possible_scores

Marks = tuple[int, ...]


class Position(NamedTuple):
    """Its seats are those who can still win, or in who-buys still buy, in their order of play."""

    stage: Stage
    round: int
    points: Marks
    marks: Marks
    """Totals; or rounds won, in a best-of game; or horses, in who-buys."""
    house: tuple[bool, ...]
    limit: int | None = None

    def contest(self) -> Contest:
        seats = tuple(range(len(self.house)))
        stage, number, points, marks, _, limit = self
        return Contest(stage, number, seats, seats, points, marks, marks, (), (), marks, (), limit)


def _best_only(points: Marks, who_tied: bool, who_first: bool) -> Marks:
    """Only the best score of a leg matters, and perhaps who has it."""
    best = max(points, default=0)
    if who_tied or points.count(best) < 2:
        return tuple([best if own == best else 0 for own in points])
    tied = (points.index(best) if who_first else 0, len(points) - 1)
    return tuple([best if seat in tied else 0 for seat in range(len(points))])


class Simplifier:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._top = rules, possible_scores(rules)[-1]

    def __call__(self, contest: Contest, house: tuple[bool, ...]) -> tuple[Position, Seats]:
        """The position, and which of the contest's seats each of its own stands for."""
        rules, stage, seats, limit = self._rules, contest.stage, contest.order, contest.limit
        if stage >= Stage.BUY_OFF:
            named = contest.lowest if rules.format is Format.WHO_BUYS else contest.winners
            return Position(Stage.OVER, 0, (), (), (False,) * len(named)), named
        house, winner_starts = (
            tuple([house[seat] for seat in seats]),
            rules.starter is Starter.WINNER,
        )
        if stage is Stage.ROLL_OFF or rules.format is Format.POT:
            points = _best_only(contest.points, rules.tie is not Tie.CARRY, winner_starts)
            return Position(stage, 0, points, (0,) * len(seats), house, limit), seats
        if rules.format is Format.WHO_BUYS:
            points = _best_only(contest.points, True, True)
            horses = tuple([contest.horses[seat] for seat in seats])
            return Position(stage, 0, points, horses, house, limit), seats
        rounds_left = rules.rounds - contest.round
        if rules.format is Format.BEST_OF:
            won = [contest.rounds_won[seat] for seat in seats]
            lead = max(won)
            marks = tuple([max(own - lead, -rounds_left - 1) for own in won])
            points = _best_only(contest.points, False, winner_starts)
            return Position(stage, contest.round, points, marks, house, limit), seats
        played, last = len(contest.points), contest.is_last_round(rules)
        points = (
            _best_only(contest.points, False, True) if winner_starts and not last else (0,) * played
        )
        totals = [contest.totals[seat] for seat in seats]
        if rules.format is Format.TOTAL:
            marks = self._behind(totals, played, rounds_left, 0)
            return Position(stage, contest.round, points, marks, house, limit), seats
        marks = self._behind(totals, played, 1, rules.target) if last else tuple(totals)
        return Position(stage, 0, points, marks, house, limit), seats

    def _behind(self, totals: list[int], played: int, rounds_left: int, level: int) -> Marks:
        """Totals with the leader's moved to `level`. All who cannot catch up are equally behind."""
        lead, top = max(totals), self._top
        return tuple(
            [
                level + max(total - lead, -1 - top * (rounds_left - (seat < played)))
                for seat, total in enumerate(totals)
            ]
        )

    def progress(self, position: Position) -> tuple[int, ...]:
        """Never falls as a game goes on, so positions can be solved from the highest down."""
        if position.stage is not Stage.ROUND:
            return position.stage, -len(position.house), 0
        if self._rules.format is Format.WHO_BUYS:
            return position.stage, -len(position.house), sum(position.marks)
        if self._rules.format is not Format.TARGET:
            return position.stage, position.round, 0
        last = max(position.marks) >= self._rules.target
        return position.stage, last, 0 if last else sum(position.marks)

    def likely_count(self, position: Position) -> float:
        """Roughly how many positions follow, to save starting on far too many."""
        limits = THROWS if self._rules.throws is Throws.LEADER else 1
        return limits * self._count_for_one_limit(position)

    def _count_for_one_limit(self, position: Position) -> float:
        rules, seats = self._rules, len(position.house)
        if rules.format is Format.WHO_BUYS:
            # As players get out, the computers come to sit in many different places.
            fewer = min(position.house.count(True), position.house.count(False))
            return (22 << seats) * (1 + 2 * fewer)
        rounds_left = rules.rounds - position.round
        one_leg = position.stage is not Stage.ROUND or rules.format is Format.POT
        if one_leg or position.contest().is_last_round(rules):
            return 12 << (seats - len(position.points))
        leg_states = 6 * seats * seats
        if rules.format is Format.BEST_OF:
            return float(leg_states * rounds_left * rounds_left ** (seats - 1) / (seats - 1))
        if rules.starter is not Starter.WINNER:
            leg_states = seats
        if rules.format is Format.TARGET:
            return leg_states * prod(rules.target - total for total in position.marks)
        return float(leg_states * rounds_left * (rounds_left * self._top) ** (seats - 1))
