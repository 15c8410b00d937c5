"""What the referee gives back."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.rules.events import Keep, Stand, Throw
from kiosk.rules.turn import DICE, Faces
from vision.dice import Problem
from vision.snapshot import Snapshot

Ids = frozenset[int]


class Doubt(Enum):
    """What the referee can ask about, besides the reader's problems."""

    TOO_FEW = auto()
    NONE_KEPT = auto()
    TOO_MANY = auto()
    DICE_TAKEN = auto()
    LEFT_IN_TRAY = auto()
    SAME_FACES = auto()
    PUT_DOWN = auto()
    KNOCKED = auto()
    WHOSE_THROW = auto()


@dataclass(frozen=True)
class Ask:
    problem: Doubt | Problem
    guess: Faces = ()
    """The best reading of the dice in question, to start a person off on entering them."""
    numbers: tuple[int, ...] = ()
    """How many dice were thrown and how many are due, or the faces left in the tray."""

    def repeats(self, other: "Ask") -> bool:
        return (self.problem, self.numbers) == (other.problem, other.numbers)


@dataclass(frozen=True)
class Memory:
    """What the referee knows of earlier rests. Hand it back with the next snapshot."""

    counted: Ids = frozenset()
    """The dice that are accounted for."""
    latest: Ids = frozenset()
    """The dice of the last throw that it accepted."""
    by_hand: bool = False
    """That throw was seen to roll, so its player uses no cup."""
    cargo_thrown_at: float | None = None
    lying: Faces = ()
    """The counted dice that were in view at the rest before."""
    put_down: Ids = frozenset()
    """Dice that were counted as put back, but could have been part of a throw from a cup."""
    waiting: int = 0
    """How many dice the throw that is in question has had."""
    knocked: bool = False
    """One of them is a banked die that was hit."""

    def settled(self, snapshot: Snapshot | None) -> "Memory":
        """Whatever lies in the tray belongs to the past."""
        dice = snapshot.dice if snapshot else ()
        # Ids only grow, so dropping all but the newest keeps the set small for ever.
        recent = frozenset(sorted(self.counted)[-10 * DICE :])
        return replace(
            self,
            counted=recent | {seen.id for seen in dice},
            lying=tuple(seen.die.face for seen in dice),
            cargo_thrown_at=None,
            put_down=frozenset(),
            waiting=0,
            knocked=False,
        )


@dataclass(frozen=True)
class Ruling:
    memory: Memory
    moves: tuple[Keep | Throw | Stand, ...] = ()
    ask: Ask | None = None
    """It is put to the players only once the rest has lasted."""
    replaces_last: bool = False
    """The throw before was only the first part of this one."""
    cleared: bool = False
    """No die of this turn is left in a clear view."""
    out_of_turn: Faces = ()
    """Dice that were thrown when no person was to play."""
