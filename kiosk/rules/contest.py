"""The game above the turns: whose go it is, when it ends, and who has won.

It holds no history, so that the solver can walk through every way a game might go.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from kiosk.rules.options import First, Format, Rules, Stakes, Starter, Throws, Tie
from kiosk.rules.turn import THROWS

Seats = tuple[int, ...]
FIVE_ALIKE = 10_000
"""Stands in for a turn's points when it threw five of a kind."""
HORSES_TO_BUY = 2


class Stage(IntEnum):
    OPENING = 0
    """One die each, to see who starts."""
    ROUND = 1
    ROLL_OFF = 2
    BUY_OFF = 3
    """The lowest players play on, to see who buys."""
    OVER = 4


def _scoring(seats: Seats, marks: Sequence[int], mark: int) -> Seats:
    return tuple([seat for seat, own in zip(seats, marks, strict=True) if own == mark])


def highest(seats: Seats, marks: Sequence[int]) -> Seats:
    return _scoring(seats, marks, max(marks))


def _starting_with(seat: int, seats: Seats) -> Seats:
    place = seats.index(seat)
    return seats[place:] + seats[:place]


def _except(seats: Seats, gone: Seats) -> Seats:
    return tuple([seat for seat in seats if seat not in gone])


def _adding(counts: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + more, *counts[seat + 1 :])


class Contest(NamedTuple):
    """A leg is one go each for `order`: a round, an opening, a roll-off or a buy-off."""

    stage: Stage = Stage.ROUND
    round: int = 0
    lineup: Seats = ()
    """Everyone still in the game, in the order of the latest round."""
    order: Seats = ()
    points: tuple[int, ...] = ()
    """Of those who have had their go in this leg."""
    totals: tuple[int, ...] = ()
    rounds_won: tuple[int, ...] = ()
    winners: Seats = ()
    lowest: Seats = ()
    """Under low-buys, those who may yet have to buy. Once the game is over, its buyer."""
    horses: tuple[int, ...] = ()
    """For each seat, the rounds that it has lost in the final of who-buys."""
    safe: Seats = ()
    """In who-buys, those who cannot have to buy, in the order in which they got out."""
    limit: int | None = None
    """Under throws=leader, the throws allowed in this leg, once its first player has played."""

    @classmethod
    def begin(cls, rules: Rules, seats: int, starter: int | None = None) -> "Contest":
        opening = starter is None and rules.first is First.ROLL and seats > 1
        lineup = _starting_with(starter or 0, tuple(range(seats)))
        stage, zeros = Stage.OPENING if opening else Stage.ROUND, (0,) * seats
        return cls(stage, 0, lineup, lineup, (), zeros, zeros, horses=zeros)

    @property
    def seat(self) -> int:
        return self.order[min(len(self.points), len(self.order) - 1)]

    @property
    def is_hammer(self) -> bool:
        return len(self.points) == len(self.order) - 1 > 0

    @property
    def throws_allowed(self) -> int:
        return self.limit or THROWS

    def sets_limit(self, rules: Rules) -> bool:
        """Whether the others may throw only as often as the seat in play now does."""
        is_a_turn = Stage.OPENING < self.stage < Stage.OVER
        leads = rules.throws is Throws.LEADER and self.limit is None
        return leads and is_a_turn and len(self.order) > 1

    def is_final(self, rules: Rules) -> bool:
        """Whether the last two of who-buys are playing for horses."""
        return (
            rules.format is Format.WHO_BUYS and self.stage is Stage.ROUND and len(self.lineup) == 2
        )

    def is_last_round(self, rules: Rules) -> bool:
        """Of a game on totals: whether nobody has a turn after this round."""
        if rules.format is Format.TARGET:
            return max([self.totals[seat] for seat in self.lineup]) >= rules.target
        return rules.format is Format.TOTAL and self.round == rules.rounds - 1

    def next_lineup(self, rules: Rules, best: Seats) -> Seats:
        if rules.starter is Starter.SAME:
            return self.lineup
        starter = best[0] if rules.starter is Starter.WINNER else self.lineup[1 % len(self.lineup)]
        return _starting_with(starter, self.lineup)

    def after(self, rules: Rules, points: int, throws: int = THROWS) -> "Contest":
        """The seat in play has scored this in so many throws, or in an opening has thrown it."""
        stage, number, lineup, order, played, totals = self[:6]
        seat = order[len(played)]
        if self.sets_limit(rules):
            return self._replace(limit=throws).after(rules, points)
        if points == FIVE_ALIKE and rules.format is Format.WHO_BUYS:
            return self._safe_at_once(rules, seat)
        if points == FIVE_ALIKE and stage is not Stage.BUY_OFF:
            return self._decided(rules, (seat,))
        if stage is Stage.ROUND:
            totals = _adding(totals, seat, points)
        after = Contest(stage, number, lineup, order, (*played, points), totals, *self[6:])
        return after._settled(rules)

    def finished_early(self, rules: Rules) -> "Contest":
        return self._decided(rules, highest(self.lineup, self._standings(rules)))

    def joined(self) -> "Contest":
        """With a latecomer, who plays last."""
        lineup = (*self.lineup, len(self.totals))
        totals, rounds_won = (*self.totals, 0), (*self.rounds_won, 0)
        longer = self._replace(totals=totals, rounds_won=rounds_won, horses=(*self.horses, 0))
        return longer._replace(lineup=lineup, order=lineup)

    def without(self, rules: Rules, leaver: int) -> "Contest":
        if leaver in self.safe:
            return self
        if rules.format is Format.WHO_BUYS and len(self.lineup) == 2:
            return self._bought_by(leaver)  # walking out of the final concedes it
        played = zip(self.order, self.points, strict=False)
        rest = self._replace(
            lineup=_except(self.lineup, (leaver,)),
            order=_except(self.order, (leaver,)),
            points=tuple(points for seat, points in played if seat != leaver),
            lowest=_except(self.lowest, (leaver,)),
        )
        if len(rest.lineup) == 1:
            return rest._replace(stage=Stage.OVER, winners=self.winners or rest.lineup, lowest=())
        if len(rest.order) == 1:  # nobody is left to play off against
            rest = rest._replace(points=(0,))
        return rest._settled(rules)

    def _settled(self, rules: Rules) -> "Contest":
        if len(self.points) < len(self.order):
            sudden = rules.format is Format.TARGET and not rules.equal_turns
            if sudden and self.stage is Stage.ROUND and self.is_last_round(rules):
                return self._decided(rules, highest(self.lineup, self._standings(rules)))
            return self
        if self.stage is Stage.BUY_OFF:
            return self._buying(_scoring(self.order, self.points, min(self.points)))
        best = highest(self.order, self.points)
        if self.stage is Stage.ROUND:
            return self._round_over(rules, best)
        if len(best) > 1:
            return self._next_leg(self.stage, best)
        if self.stage is Stage.ROLL_OFF:
            return self._decided(rules, best)
        lineup = _starting_with(best[0], self.lineup)
        return self._replace(lineup=lineup)._next_leg(Stage.ROUND, lineup)

    def _next_leg(self, stage: Stage, order: Seats) -> "Contest":
        return self._replace(stage=stage, order=order, points=(), limit=None)

    def _next_round(self, lineup: Seats, won: tuple[int, ...]) -> "Contest":
        # Not `_replace`, which would slow the solver.
        kept = self.totals, won, (), (), self.horses, self.safe
        return Contest(Stage.ROUND, self.round + 1, lineup, lineup, (), *kept)

    def _round_over(self, rules: Rules, best: Seats) -> "Contest":
        won = _adding(self.rounds_won, best[0], 1) if len(best) == 1 else self.rounds_won
        if rules.format is Format.WHO_BUYS:
            return self._replace(rounds_won=won)._buying_round_over(rules, best)
        if rules.format is Format.POT:
            ended = len(best) == 1 or rules.tie is not Tie.CARRY
        elif rules.format is Format.BEST_OF:
            *_, second, first = sorted([0, *(won[seat] for seat in self.lineup)])
            rounds_left = rules.rounds - 1 - self.round
            ended = not rounds_left or first - second > rounds_left
        else:
            ended = self.is_last_round(rules)
        if not ended:
            return self._next_round(self.next_lineup(rules, best), won)
        final = self._replace(rounds_won=won)
        leaders = highest(self.lineup, final._standings(rules))
        if len(leaders) > 1 and rules.tie is Tie.ROLL_OFF:
            lowest = final._lowest(rules, self.lineup)
            return final._replace(lowest=lowest)._next_leg(Stage.ROLL_OFF, leaders)
        return final._decided(rules, leaders)

    def _buying_round_over(self, rules: Rules, best: Seats) -> "Contest":
        beaten = _except(self.order, best)
        if beaten and not self.is_final(rules):
            return self._with_safe(rules, best)
        horses = _adding(self.horses, beaten[0], 1) if beaten else self.horses
        after = self._replace(horses=horses)
        if beaten and horses[beaten[0]] == HORSES_TO_BUY:
            return after._bought_by(beaten[0])
        return after._next_round(self.next_lineup(rules, best), self.rounds_won)

    def _with_safe(self, rules: Rules, best: Seats) -> "Contest":
        """The round ends with these getting out."""
        still_in = _except(self.next_lineup(rules, best), best)
        if len(still_in) == 1:
            return self._bought_by(still_in[0])
        return self._replace(safe=self.safe + best)._next_round(still_in, self.rounds_won)

    def _safe_at_once(self, rules: Rules, seat: int) -> "Contest":
        """The round goes on without this seat, unless too few are left for one."""
        if len(self.lineup) <= 3:
            return self._with_safe(rules, (seat,))
        rest = _except(self.lineup, (seat,))
        return self._replace(lineup=rest, order=rest, safe=(*self.safe, seat))._settled(rules)

    def _bought_by(self, buyer: int) -> "Contest":
        safe, last = self.safe + _except(self.lineup, (buyer,)), (buyer,)
        return self._replace(stage=Stage.OVER, lineup=last, lowest=last, safe=safe, winners=safe)

    def _standings(self, rules: Rules) -> list[int]:
        """What the game is judged on, for each of the lineup."""
        if rules.format is Format.POT:
            return [*self.points, *[0] * (len(self.lineup) - len(self.points))]
        marks = self.rounds_won if rules.format is Format.BEST_OF else self.totals
        return [marks[seat] for seat in self.lineup]

    def _lowest(self, rules: Rules, among: Seats) -> Seats:
        if rules.stakes is not Stakes.LOW_BUYS or not among:
            return ()
        standings = dict(zip(self.lineup, self._standings(rules), strict=True))
        marks = [standings[seat] for seat in among]
        return _scoring(among, marks, min(marks))

    def _decided(self, rules: Rules, winners: Seats) -> "Contest":
        """An outright winner never buys, whatever their total."""
        may_buy = self.lineup if self.stage is Stage.ROUND else self.lowest
        may_buy = tuple([seat for seat in may_buy if (seat,) != winners])
        lowest = self._lowest(rules, may_buy) if self.stage is Stage.ROUND else may_buy
        return self._replace(winners=winners)._buying(lowest)

    def _buying(self, lowest: Seats) -> "Contest":
        if len(lowest) > 1:
            return self._replace(lowest=lowest)._next_leg(Stage.BUY_OFF, lowest)
        return self._replace(stage=Stage.OVER, lowest=lowest)
