"""Where a game stands, and what each move does to it. Seats and rounds count from 0 here."""

from dataclasses import dataclass, field, replace

from kiosk.rules.events import Abandon, Join, Move, Player, Stand, Throw
from kiosk.rules.turn import DICE, IllegalMoveError, Turn

MOST_SEATS = 10
MOST_ROUNDS = 99


@dataclass(frozen=True)
class Rules:
    rounds: int = 5


@dataclass(frozen=True)
class Score:
    round: int
    seat: int
    turn: Turn

    @property
    def points(self) -> int:
        return self.turn.score


@dataclass(frozen=True)
class State:
    rules: Rules
    players: tuple[Player, ...] = ()
    scores: tuple[Score, ...] = ()
    turn: Turn = field(default_factory=Turn)
    abandoned: bool = False

    @property
    def seat(self) -> int:
        return len(self.scores) % len(self.players)

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def round(self) -> int:
        return min(len(self.scores) // len(self.players), self.rules.rounds - 1)

    @property
    def finished(self) -> bool:
        return 0 < len(self.scores) == self.rules.rounds * len(self.players)

    @property
    def over(self) -> bool:
        return self.finished or self.abandoned

    @property
    def cargo_waiting(self) -> bool:
        return self.turn.has_crew and not self.over

    @property
    def person_to_play(self) -> bool:
        return not self.over and self.player.is_person

    @property
    def computer_to_play(self) -> bool:
        return not self.over and not self.player.is_person

    @property
    def totals(self) -> tuple[int, ...]:
        totals = [0] * len(self.players)
        for score in self.scores:
            totals[score.seat] += score.points
        return tuple(totals)

    @property
    def winners(self) -> tuple[int, ...]:
        return _highest(self.totals) if self.finished else ()

    def round_winners(self, number: int) -> tuple[int, ...]:
        """The seats with a round's best score, once everyone has played it."""
        points = tuple(score.points for score in self.scores if score.round == number)
        return _highest(points) if len(points) == len(self.players) else ()

    def after(self, move: Move) -> "State":
        if self.over:
            raise IllegalMoveError("the game is already over")
        match move:
            case Join(player):
                return self._seat(player)
            case Throw():
                return self._throw(move)
            case Stand():
                if not self.cargo_waiting:
                    raise IllegalMoveError("there is no cargo to stand on")
                return self._score(self.turn)
            case Abandon():
                return replace(self, abandoned=True)

    def _seat(self, player: Player) -> "State":
        if self.scores or self.turn.throws:
            raise IllegalMoveError("players join before the first throw")
        if len(self.players) == MOST_SEATS:
            raise IllegalMoveError(f"the table seats {MOST_SEATS} at most")
        if any(player.id == other.id for other in self.players):
            raise IllegalMoveError(f"{player.name} already has a seat")
        return replace(self, players=(*self.players, player))

    def _throw(self, throw: Throw) -> "State":
        if not self.players:
            raise IllegalMoveError("nobody has joined the game")
        if self.cargo_waiting and len(throw.faces) == DICE:
            # All five dice mean "I stand, and here is the next player's throw".
            return self._score(self.turn).after(throw)
        turn = self.turn.after(throw.faces)
        return replace(self, turn=turn) if turn.throws_left else self._score(turn)

    def _score(self, turn: Turn) -> "State":
        return replace(self, scores=(*self.scores, Score(self.round, self.seat, turn)), turn=Turn())


def _highest(values: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, value in enumerate(values) if value == max(values))
