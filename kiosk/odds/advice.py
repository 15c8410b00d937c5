"""What the solver is asked, and what it answers. Light enough for the screen's process."""

from dataclasses import dataclass
from typing import NamedTuple

from kiosk.rules.contest import Contest, Stage
from kiosk.rules.events import Brain
from kiosk.rules.game import Game
from kiosk.rules.state import State
from kiosk.rules.turn import Turn


class Choice(NamedTuple):
    stand: bool
    keep: int | None = None
    """The cargo die that sits out the throw, if any."""


STAND, RETHROW = Choice(True), Choice(False)


class Question(NamedTuple):
    contest: Contest
    turn: Turn
    house: tuple[bool, ...]
    """For each seat, whether it plays as the house does. All others are taken to be perfect."""

    @classmethod
    def about(cls, state: State) -> "Question":
        return cls(state.contest, state.turn, tuple(p.brain is Brain.HOUSE for p in state.players))


Request = Question | Game
"""A game is sent to be reviewed."""


def request_for(game: Game) -> Request | None:
    state = game.state
    if state.abandoned or state.stage is Stage.OPENING:
        return None
    return game if state.finished else Question.about(state)


class Chance(NamedTuple):
    """In who-buys, to win is not to buy, and there are no draws."""

    win: float
    draw: float
    share: float
    """A win, plus each draw divided by how many are in it."""


@dataclass(frozen=True)
class Option:
    choice: Choice
    chance: Chance
    points: float
    """The turn's mean score if the rest of it is played for points."""


@dataclass(frozen=True)
class Advice:
    chances: tuple[Chance, ...]
    """For each seat."""
    options: tuple[Option, ...]
    """For the seat in play, the best first."""
    exact: bool
    final: bool = True
    """False for an estimate that the exact answer will replace."""


@dataclass(frozen=True)
class Merit:
    """How one player's game went, in points and in share of the win."""

    luck_points: float = 0
    luck_share: float = 0
    wasted_points: float = 0
    wasted_share: float = 0
    choices: int = 0
    """How many of their choices needed thought."""


@dataclass(frozen=True)
class Review:
    merits: tuple[Merit, ...]
    exact: bool
