"""An account is one whole story of what the landings meant, with a cost for how unlikely it is."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from kiosk.referee.bursts import Burst, Dice
from kiosk.referee.habits import Habit
from kiosk.rules.events import Keep, Pass, Stand, Throw
from kiosk.rules.options import MOST_SEATS
from kiosk.rules.state import State
from kiosk.rules.turn import Faces, Turn
from vision.dice import Problem
from vision.tracker.landings import Blindness

TurnMove = Keep | Throw | Stand | Pass


class Doubt(Enum):
    """What the referee can ask about, besides the camera's own troubles."""

    TOO_FEW = auto()  # how many were thrown, and how many are due
    TOO_MANY = auto()  # the same
    KEPT_TOO_SOON = auto()  # the face
    LEFT_IN_TRAY = auto()  # the faces
    CARGO_KEPT = auto()
    NONE_KEPT = auto()
    BANKED_THROWN = auto()  # how many dice are due
    FOURTH_THROW = auto()
    SET_DOWN = auto()
    TURNED = auto()  # the face that it showed
    KNOCKED = auto()
    OUT_OF_TURN = auto()
    UNSEEN = auto()
    PUT_DOWN = auto()
    WHOSE_THROW = auto()
    TURN_OVER = auto()


class Remark(NamedTuple):
    problem: Doubt | Problem | Blindness
    numbers: tuple[int, ...] = ()
    """As the comments in Doubt say."""


class Entry(NamedTuple):
    """What an account makes of a burst that it takes for a throw, whether or not it counts."""

    burst: int
    go: int
    """The place of its turn among the game's turns."""
    seat: int
    faces: Faces
    rested: float
    moves: tuple[TurnMove, ...] = ()
    remark: Remark | None = None
    """Why it does not count, or what is in doubt although it does."""

    @property
    def counts(self) -> bool:
        return any(isinstance(move, Throw) for move in self.moves)

    @property
    def is_stray(self) -> bool:
        return self.remark is not None and self.remark.problem is Doubt.OUT_OF_TURN


class Part(NamedTuple):
    """A throw that is not yet whole."""

    dice: Dice
    awaited: Dice
    """Its dice that cannot be read as they lie."""
    ending: tuple[Stand | Pass, ...]
    """What ends the turn before, if the part is the next player's."""


def go_of(state: State) -> int:
    """Counts turns and throws for first alike."""
    return len(state.openings) + len(state.scores)


@dataclass(frozen=True)
class Account:
    state: State
    cost: float = 0
    entries: tuple[Entry, ...] = ()
    part: Part | None = None
    in_play: frozenset[int] = frozenset()
    """The landings that are this turn's dice. Whatever else lies in the tray is furniture."""
    loose: frozenset[int] = frozenset()
    """Those of the last throw that are plainly not banked."""
    habits: tuple[Habit, ...] = (Habit(),) * MOST_SEATS
    last_arm: complex = 0
    slips: int = 0
    """Throws in a row, just now, that did not count."""
    uncounted: int = 0
    """The same, in the whole of this turn."""
    unknown: frozenset[int] = frozenset()
    """The turns, by their place among the scores, that it lost track of."""
    owed: float = 0
    """A cost that falls due if play goes on with no answer."""

    @cached_property
    def played(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.moves)

    @cached_property
    def outcome(self) -> object:
        """Equal for accounts that agree on every score, and on whose turn it is.

        Cargo that is waiting counts as scored, since the next five dice would make it so.
        """
        state = self.state.after(Stand()) if self.state.cargo_waiting else self.state
        scores = [(score.seat, score.points) for score in state.scores[-4:]]
        return go_of(state), scores, state.openings, state.turn.banked, state.turn.score

    def entry_for(self, burst: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.burst == burst), None)

    @property
    def latest_turn(self) -> Turn:
        """The turn whose real dice were thrown last."""
        state = self.state
        if state.turn.throws and state.person_to_play:
            return state.turn
        real = (each for each in reversed(state.scores) if state.players[each.seat].is_person)
        return next((each.turn for each in real), state.turn)

    def lying(self, burst: Burst) -> Counter[int]:
        """The faces of this turn's dice that were in plain view as the burst landed."""
        own = (each for each in burst.others if each.id in self.in_play and not each.hidden)
        return Counter(each.die.face for each in own)

    def crew_in_tray(self, burst: Burst) -> bool | None:
        """Whether any banked die is there, if only under an arm. None if none is banked."""
        banked = self.state.turn.banked
        own = (each for each in burst.others + burst.dice if each.id in self.in_play)
        return any(each.die.face in banked for each in own) if banked else None

    def unbanked(self, burst: Burst) -> Counter[int]:
        """Those of them that should have been picked up for another throw in this turn."""
        turn = self.state.turn
        loose = (each for each in burst.others if each.id in self.loose and not each.hidden)
        beyond_banked = self.lying(burst) - Counter(turn.banked)
        return (beyond_banked | Counter(each.die.face for each in loose)) & Counter(turn.loose)

    def lifted(self, burst: Burst) -> Counter[int]:
        turn = self.latest_turn
        thrown_since = self.part or self.slips
        return Counter(turn.banked + (() if thrown_since else turn.loose)) - self.lying(burst)

    def plus(self, cost: float) -> "Account":
        return replace(self, cost=self.cost + cost) if cost else self
