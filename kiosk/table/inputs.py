"""Everything that can go into the table's inbox."""

from dataclasses import dataclass
from enum import Enum, auto

from kiosk.odds.advice import Advice, Request, Review
from kiosk.rules.evening import Evening
from kiosk.rules.events import Event
from kiosk.sensing.sensor import CameraProblem, Sight
from kiosk.settings.values import Settings
from kiosk.table.commands import Command
from vision.reader.learned import LearnedFaces


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


@dataclass(frozen=True)
class Pressed:
    """Someone pressed or touched something, so the table is not idle."""


class Cover(Enum):
    """What is on screen in front of the game. Anything but NONE pauses the computer."""

    NONE = auto()
    MENU = auto()
    """A throw closes it."""
    SERVICE = auto()
    """Throws count, but start no game."""
    CAMERA_CHECK = auto()
    """Dice mean nothing to the game."""
    TRAY_MARKING = auto()
    """The same, and the camera shows its whole view."""

    @property
    def is_camera_set_up(self) -> bool:
        return self in (Cover.CAMERA_CHECK, Cover.TRAY_MARKING)


@dataclass(frozen=True)
class CameraStatus:
    working: bool = False
    problem: CameraProblem | None = None
    hand_is_throwing: bool = False
    """The demo's simulated hand, that is."""


@dataclass(frozen=True)
class Advised:
    request: Request
    answer: Advice | Review


@dataclass(frozen=True)
class Replayed:
    """Moves that people or the computer made in a recorded game."""

    events: tuple[Event, ...]


@dataclass(frozen=True)
class Saved:
    evening: Evening | None


Input = (
    Command
    | Tick
    | Pressed
    | Cover
    | Sight
    | CameraStatus
    | Advised
    | Saved
    | Replayed
    | Settings
    | LearnedFaces
)
