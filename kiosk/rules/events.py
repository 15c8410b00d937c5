"""Everything that can happen in a game. The values of these enums are stored, so never change."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.rules.turn import Faces

LONGEST_PLAYER_NAME = 12
ANONYMOUS = "Anonymous"
"""Stands in for a name that the landlord has banned."""


class Brain(StrEnum):
    PERSON = "person"
    HOUSE = "house"
    PERFECT = "perfect"


class Source(StrEnum):
    """Where a throw's faces came from."""

    CAMERA = "camera"
    ENTERED = "entered"
    REPORTED = "reported"
    """A person said only what banked and what the cargo is worth. See `reports.py`."""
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

    @property
    def is_regular(self) -> bool:
        """Whether it is someone who has given a name, and so is the same in every game."""
        return self.id.startswith("p") and self.id[1:].isdecimal()

    @property
    def is_unnamed(self) -> bool:
        return self.id.removeprefix("guest-").isdecimal()

    @classmethod
    def guest(cls, number: int) -> "Player":
        return cls(f"guest-{number}", f"Player {number}")

    @classmethod
    def computer(cls, brain: Brain, number: int = 1) -> "Player":
        return cls(f"{brain}-{number}", brain.capitalize() + f" {number}" * (number > 1), brain)


@dataclass(frozen=True)
class Join:
    player: Player


@dataclass(frozen=True)
class Sitting:
    """What the last game left to this one. It comes after the joins."""

    starter: int | None
    """None if the rules choose afresh."""
    tokens: tuple[int, ...]
    gold: int = 0
    """Pieces from tied rounds that nobody has won yet."""
    purses: tuple[int, ...] = ()
    """The gold that each seat has won in earlier games."""


@dataclass(frozen=True)
class Leave:
    seat: int


@dataclass(frozen=True)
class Rename:
    """A person puts their name to a seat, which they may do even once the game is over."""

    seat: int
    player: Player


@dataclass(frozen=True)
class Keep:
    """This cargo die sits out the next throw."""

    face: int


@dataclass(frozen=True)
class Throw:
    faces: Faces
    source: Source


@dataclass(frozen=True)
class Stand:
    automatic: bool = False
    """The table stood for the player, because no rethrow could do better."""


@dataclass(frozen=True)
class Pass:
    """A player with no crew hands the dice on early, and scores nothing."""


@dataclass(frozen=True)
class Declare:
    """A whole turn, of which the table is told only the score."""

    points: int


@dataclass(frozen=True)
class EarlyFinish:
    """The turns that are left cannot change the result, so they are not played."""


@dataclass(frozen=True)
class Abandon:
    pass


@dataclass(frozen=True)
class Undo:
    moves: int = 1
    """How many moves it cancels. Stored, so that old games outlive a change of undo policy."""
    automatic: bool = False
    """The referee changed its mind, and no person asked for it."""


@dataclass(frozen=True)
class Mark:
    """Says that the table could not tell how a turn went, or that it now can. It is no move."""

    go: int
    """The turn's place among the game's scores."""
    unknown: bool = True


@dataclass(frozen=True)
class Fixture:
    """Says that this game is a match of a knock-out or a league. It is no move."""

    competition: str
    leg: int = 1


@dataclass(frozen=True)
class Confirm:
    """A match's winner's screen has been left, so no move can be undone. It is no move itself."""


Move = (
    Join | Sitting | Leave | Rename | Keep | Throw | Stand | Pass | Declare | EarlyFinish | Abandon
)
Event = Move | Undo | Mark | Fixture | Confirm


def line_up(people: int, computers: int = 0, brain: Brain = Brain.HOUSE) -> tuple[Player, ...]:
    """Players with ready-made names."""
    machines = (Player.computer(brain, number) for number in range(1, computers + 1))
    return (*map(Player.guest, range(1, people + 1)), *machines)
