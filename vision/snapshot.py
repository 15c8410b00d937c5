"""What the watcher says about a tray at rest."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.dice import Die


class Seen(Enum):
    """What became of a die since the rest before."""

    STAYED = auto()
    SLID = auto()
    """It is somewhere else with the same face, and was never seen to be gone."""
    WAS_HIDDEN = auto()
    """It is back exactly where it was before it went out of sight."""
    NEW = auto()


@dataclass(frozen=True)
class SeenDie:
    id: int
    """The same from rest to rest, unless the die is NEW."""
    die: Die
    seen: Seen


@dataclass(frozen=True)
class Snapshot:
    time: float
    dice: tuple[SeenDie, ...]
    problem: str | None = None
    baseline: bool = False
    """Nobody saw these dice arrive, so they are not a throw."""
