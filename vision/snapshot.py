"""What the watcher says about a tray at rest."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from vision.dice import Die


class Seen(Enum):
    """What became of a die since the rest before."""

    STAYED = auto()
    """It is where it was, or was only nudged."""
    SLID = auto()
    """A hand moved it: it is somewhere else with the same face, and was never seen to be gone."""
    WAS_HIDDEN = auto()
    """It is back exactly where it was before it went out of sight."""
    NEW = auto()


class Activity(StrEnum):
    READY = "ready"
    HAND = "hand in tray"
    READING = "reading"


@dataclass(frozen=True)
class SeenDie:
    id: int
    """The same from rest to rest, unless the die is NEW."""
    die: Die
    seen: Seen
    rolled: bool = False
    """It first came to rest by itself, and not from under a hand or a cup."""


@dataclass(frozen=True)
class Snapshot:
    time: float
    dice: tuple[SeenDie, ...]
    problem: str | None = None
    """With the whole picture. Each die has its own."""
    baseline: bool = False
    """Nobody saw these dice arrive, so they are not a throw."""
    obstructed: bool = False
    """A hand or a cup has come into view, and may be hiding dice."""
    lasted: bool = False
    """The rest has gone on so long that no more dice are coming. It may repeat an earlier one."""
