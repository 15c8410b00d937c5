"""Everything that can happen in a game. The values of these enums are stored, so never change."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.rules.turn import Faces


class Brain(StrEnum):
    PERSON = "person"
    HOUSE = "house"


class Source(StrEnum):
    """Where a throw's faces came from."""

    CAMERA = "camera"
    ENTERED = "entered"
    SOFTWARE = "software"
    DEMO = "demo"
    """A simulated camera or a clip."""


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    brain: Brain = Brain.PERSON

    @property
    def is_person(self) -> bool:
        return self.brain is Brain.PERSON


@dataclass(frozen=True)
class Join:
    player: Player


@dataclass(frozen=True)
class Throw:
    faces: Faces
    source: Source


@dataclass(frozen=True)
class Stand:
    automatic: bool = False
    """The table stood for the player, because no rethrow could do better."""


@dataclass(frozen=True)
class Abandon:
    pass


@dataclass(frozen=True)
class Undo:
    moves: int = 1
    """How many moves it cancels. Stored, so that old games outlive a change of undo policy."""


Move = Join | Throw | Stand | Abandon
Event = Move | Undo


def line_up(people: int, computers: int = 0) -> tuple[Player, ...]:
    """Players with ready-made names."""
    guests = [Player(f"guest-{n}", f"Player {n}") for n in range(1, people + 1)]
    house = [
        Player(f"house-{n}", f"House {n}" if computers > 1 else "House", Brain.HOUSE)
        for n in range(1, computers + 1)
    ]
    return (*guests, *house)
