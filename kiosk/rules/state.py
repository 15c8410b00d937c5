"""Where a game stands, and what each move does to it. Seats and rounds count from 0 here."""

from dataclasses import dataclass, field, replace

from kiosk.rules.certainty import is_result_certain
from kiosk.rules.contest import FIVE_ALIKE, Contest, Seats, Stage, highest
from kiosk.rules.events import (
    Abandon,
    Declare,
    EarlyFinish,
    Join,
    Keep,
    Leave,
    Move,
    Pass,
    Player,
    Rename,
    Sitting,
    Source,
    Stand,
    Throw,
)
from kiosk.rules.illegal import Illegal, IllegalMoveError
from kiosk.rules.options import MOST_SEATS, Format, Rules
from kiosk.rules.reports import whole_turn
from kiosk.rules.turn import DICE, THROWS, Turn, check_throw


@dataclass(frozen=True)
class Score:
    round: int
    seat: int
    turn: Turn
    stage: Stage = Stage.ROUND

    @property
    def points(self) -> int:
        return self.turn.score


@dataclass(frozen=True)
class Opening:
    """One die, thrown to see who starts."""

    seat: int
    face: int


def turn_after(turn: Turn, throw: Throw) -> Turn:
    turn = turn.after(throw.faces)
    return replace(turn, is_reported=True) if throw.source is Source.REPORTED else turn


@dataclass(frozen=True)
class State:
    rules: Rules
    turn: Turn
    players: tuple[Player, ...] = ()
    contest: Contest = field(default_factory=Contest)
    sitting: Sitting | None = None
    openings: tuple[Opening, ...] = ()
    scores: tuple[Score, ...] = ()
    round_winners: tuple[Seats, ...] = ()
    """For each round that everyone has played, the seats with its best score."""
    left_in_round: tuple[tuple[int, int], ...] = ()
    """Each leaver's seat, and the round in which they went."""
    abandoned: bool = False
    finished_early: bool = False

    @classmethod
    def empty(cls, rules: Rules) -> "State":
        return cls(rules, Turn(rules))

    @property
    def stage(self) -> Stage:
        return self.contest.stage

    @property
    def seat(self) -> int:
        return self.contest.seat

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def round(self) -> int:
        return self.contest.round

    @property
    def begun(self) -> bool:
        return bool(self.scores or self.openings or self.turn.throws or self.left_in_round)

    @property
    def finished(self) -> bool:
        return self.stage is Stage.OVER

    @property
    def over(self) -> bool:
        return self.finished or self.abandoned

    @property
    def cargo_waiting(self) -> bool:
        return self.turn.has_crew and not self.over

    @property
    def dice_to_throw(self) -> int:
        return 1 if self.stage is Stage.OPENING else self.turn.dice_to_throw

    @property
    def person_to_play(self) -> bool:
        return not self.over and self.player.is_person

    @property
    def computer_to_play(self) -> bool:
        return not self.over and not self.player.is_person

    @property
    def totals(self) -> tuple[int, ...]:
        return self.contest.totals

    @property
    def winners(self) -> Seats:
        return tuple(sorted(self.contest.winners)) if self.finished else ()

    @property
    def is_draw(self) -> bool:
        """In who-buys several win, and none of them has drawn."""
        return len(self.winners) > 1 and self.rules.format is not Format.WHO_BUYS

    @property
    def staying(self) -> Seats:
        """The seats that have not left the table, whether they are still in or safe."""
        left = dict(self.left_in_round)
        return tuple(seat for seat in range(len(self.players)) if seat not in left)

    @property
    def open_to_join(self) -> bool:
        if self.over or len(self.players) == MOST_SEATS:
            return False
        first_round = self.stage is Stage.ROUND and not self.round
        return not self.begun or (
            first_round and self.rules.format is not Format.POT and not self.openings
        )

    @property
    def may_finish_early(self) -> bool:
        return not self.over and is_result_certain(self.contest, self.turn)

    def implies_stand(self, dice_thrown: int) -> bool:
        """All five dice, with cargo waiting, mean a stand and then the next player's throw."""
        return self.cargo_waiting and dice_thrown == DICE

    def after(self, move: Move) -> "State":
        if self.over and not isinstance(move, Rename):
            raise IllegalMoveError(Illegal.GAME_OVER)
        match move:
            case Rename(seat, player):
                if player.id != self.players[seat].id:
                    self._check_unseated(player)
                return replace(
                    self, players=(*self.players[:seat], player, *self.players[seat + 1 :])
                )
            case Join(player):
                return self._seat(player)
            case Sitting():
                if self.begun or len(move.tokens) != len(self.players):
                    raise IllegalMoveError(Illegal.OTHER_SEATS)
                contest = Contest.begin(self.rules, len(self.players), move.starter)
                return replace(self, contest=contest, sitting=move)
            case Leave(seat):
                return self._leave(seat)
            case Throw():
                return self._throw(move)
            case Keep(face):
                return replace(self, turn=self.turn.keeping(face))
            case Stand():
                if not self.cargo_waiting:
                    raise IllegalMoveError(Illegal.NO_CARGO_TO_STAND_ON)
                return self._score(self.turn)
            case Pass():
                if self.cargo_waiting or self.stage is Stage.OPENING:
                    raise IllegalMoveError(Illegal.NOTHING_TO_GIVE_UP)
                return self._score(self.turn, passed=True)
            case Declare(points):
                if self.stage is Stage.OPENING:
                    raise IllegalMoveError(Illegal.OPENING_FIRST)
                if self.turn.throws:
                    raise IllegalMoveError(Illegal.TURN_BEGUN)
                return self._score(whole_turn(self.rules, points))
            case EarlyFinish():
                return self._finish_early()
            case Abandon():
                return replace(self, abandoned=True)

    def _finish_early(self) -> "State":
        """A cargo that is waiting has been thrown, so it is scored."""
        if not self.may_finish_early:
            raise IllegalMoveError(Illegal.RESULT_STILL_OPEN)
        state = self._score(self.turn) if self.cargo_waiting else self
        if state.over:
            return state
        contest = state.contest.finished_early(self.rules)
        return replace(state, contest=contest, turn=Turn(self.rules), finished_early=True)

    def _check_unseated(self, player: Player) -> None:
        if any(player.id == other.id for other in self.players):
            raise IllegalMoveError(Illegal.ALREADY_SEATED, player.name)

    def _seat(self, player: Player) -> "State":
        if len(self.players) == MOST_SEATS:
            raise IllegalMoveError(Illegal.TABLE_FULL)
        if not self.open_to_join:
            raise IllegalMoveError(Illegal.TOO_LATE_TO_JOIN)
        self._check_unseated(player)
        players = (*self.players, player)
        if self.begun or self.sitting:
            return replace(self, players=players, contest=self.contest.joined())
        return replace(self, players=players, contest=Contest.begin(self.rules, len(players)))

    def _leave(self, seat: int) -> "State":
        if seat not in self.staying or len(self.staying) == 1:
            raise IllegalMoveError(Illegal.CANNOT_LEAVE)
        contest = self.contest.without(self.rules, seat)
        played = [
            p for p in zip(self.contest.order, self.contest.points, strict=False) if p[0] != seat
        ]
        winners = self.round_winners
        in_round = self.stage is Stage.ROUND and seat in self.contest.order
        if in_round and len(played) == len(self.contest.order) - 1:
            winners += (highest(*zip(*played, strict=True)),)
        same_go = contest.stage is self.stage and contest.seat == self.seat
        return replace(
            self,
            contest=contest,
            turn=self.turn if same_go else Turn(self.rules, limit=contest.throws_allowed),
            round_winners=winners,
            left_in_round=(*self.left_in_round, (seat, self.round)),
        )

    def _throw(self, throw: Throw) -> "State":
        if not self.players:
            raise IllegalMoveError(Illegal.NO_PLAYERS)
        if self.stage is Stage.OPENING:
            check_throw(throw.faces, 1)
            (face,) = throw.faces
            openings = (*self.openings, Opening(self.seat, face))
            return replace(self, openings=openings, contest=self.contest.after(self.rules, face))
        if self.implies_stand(len(throw.faces)):
            return self._score(self.turn).after(throw)
        turn = turn_after(self.turn, throw)
        return replace(self, turn=turn) if turn.throws_left else self._score(turn)

    def _round_won_by(self, turn: Turn) -> Seats:
        """Nobody, unless this turn ends a round."""
        order, points = self.contest.order, self.contest.points
        last = self.stage is Stage.ROUND and len(points) == len(order) - 1
        if not turn.five_alike:
            return highest(order, (*points, turn.score)) if last else ()
        if self.rules.format is not Format.WHO_BUYS:
            return ()
        if len(order) <= 3:
            return (self.seat,)
        return highest(order[:-1], points) if last else ()

    def _score(self, turn: Turn, passed: bool = False) -> "State":
        best, points = self._round_won_by(turn), FIVE_ALIKE if turn.five_alike else turn.score
        contest = self.contest.after(self.rules, points, THROWS if passed else turn.throws)
        return replace(
            self,
            contest=contest,
            scores=(*self.scores, Score(self.round, self.seat, turn, self.stage)),
            round_winners=(*self.round_winners, best) if best else self.round_winners,
            turn=Turn(self.rules, limit=contest.throws_allowed),
        )
