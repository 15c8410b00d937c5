"""Which games may set a record, and the values that the record screens show."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from kiosk.rules.events import Player, Source
from kiosk.rules.game import Game
from kiosk.rules.options import STANDARD, Format, Rules
from kiosk.rules.state import State


class RecordKind(StrEnum):
    """Each has its own boards. The values are stored and printed."""

    CAMERA = "real"
    ENTERED = "entered"
    SOFTWARE = "software"


class Period(StrEnum):
    """From the shortest to the longest. The values are keys in JSON."""

    TONIGHT = "tonight"
    MONTH = "month"
    ALL_TIME = "all"


class Tally(StrEnum):
    GAMES = "games"
    ASKS = "asks"
    CORRECTIONS = "corrections"


class Record(NamedTuple):
    holder: Player
    mark: int
    """A total, or in a format that is not played for one, a number of wins."""


Board = Mapping[Period, tuple[Record, ...]]
"""The best few of each period."""


class GameBoard(NamedTuple):
    """One with something on it."""

    rules: Rules
    """As `board_rules` gives them."""
    kind: RecordKind
    best: Board
    name: str | None
    """Of the latest game on it, which started at `last_played`."""
    last_played: datetime


class Regular(NamedTuple):
    id: str
    name: str
    games: int
    wins: int
    turns: int
    points: int
    crews: int
    midnights: int


@dataclass(frozen=True)
class Figures:
    regulars: tuple[Regular, ...] = ()
    """The most recent first."""
    faces: tuple[int, ...] = (0,) * 6
    """How often real dice have shown each."""
    counts: Mapping[Tally, int] = field(default_factory=dict)


class Finish(Enum):
    WON = auto()
    DREW = auto()
    LOST = auto()


class BestGame(NamedTuple):
    total: int
    game_name: str | None
    started: datetime


class Rivalry(NamedTuple):
    name: str
    won: int
    lost: int


class Profile(NamedTuple):
    """One regular's page."""

    form: tuple[Finish, ...]
    """The latest last."""
    best: tuple[BestGame, ...]
    rivals: tuple[Rivalry, ...]
    reviewed: int
    """How many games the luck is summed over."""
    luck_points: float
    wasted_share: float
    judged: int
    """In how many of them they had a real choice, or gave something away."""


_KINDS = {
    frozenset([Source.CAMERA]): RecordKind.CAMERA,
    frozenset([Source.SOFTWARE]): RecordKind.SOFTWARE,
}
_REAL = {Source.CAMERA, Source.ENTERED, Source.REPORTED}


def board_rules(rules: Rules) -> Rules:
    """Equal for games that play alike, and so share their boards."""
    return replace(rules, names=STANDARD.names).as_played()


def is_contested(state: State) -> bool:
    """Whether anyone was there to be beaten at the end."""
    return len(state.staying) > 1


def record_kind(game: Game, seat: int) -> RecordKind | None:
    """The boards that this seat's result counts for, if any."""
    state = game.state
    solo_for_a_total = len(state.players) == 1 and state.rules.format is Format.TOTAL
    played_out = state.finished and seat in state.staying
    if not (played_out and (is_contested(state) or solo_for_a_total)):
        return None
    if not state.players[seat].is_person or game.changed_with_hindsight:
        return None
    if any(state.scores[go].seat == seat for go in game.unknown):
        return None
    sources = frozenset(s.source for s in game.steps if s.source and s.thrower == seat)
    return _KINDS.get(sources, RecordKind.ENTERED if sources and sources <= _REAL else None)
