"""What the tracker says about the tray."""

import math
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from vision.dice import Die


class Arrival(Enum):
    """How a die came to its place."""

    TUMBLED = auto()
    """It was seen moving with no hand on it."""
    PLACED = auto()
    """It came out from under a hand or a cup, already at rest."""
    KNOCKED = auto()
    """A die with another face has just left a place nearby, with no hand on it. Of several
    landings that may be that die, only one is."""
    UNSEEN = auto()
    """It came during a short gap in the pictures."""
    FOUND = auto()
    """It was there when the camera started, or could see again after a long time."""


class Blindness(StrEnum):
    """Why the tray cannot be read. Each equals its code in the JSON."""

    DARK = "dark"
    BLURRED = "blurred"
    SHAKING = "shaking"
    FLICKER = "flicker"


@dataclass(frozen=True)
class Landing:
    """A die at rest. It keeps its id while it is hidden, jolted, or carried along by the tray."""

    id: int
    die: Die
    """Its place is in the tray's coordinates: pixels of the first frame."""
    rested: float
    """When it came to rest, in the frames' seconds."""
    arrival: Arrival
    rolled: float = 0
    """Seconds for which it was seen moving by itself."""
    side: complex = 0
    """From the middle of the picture towards where the arm came in. Its length, 0 to 1, is how
    clear that was."""
    reach: int = 0
    """Numbers the visit of an arm that brought it. The number grows each time the view clears."""
    outside: bool = False
    """It lies beyond what seems to be the tray's floor."""
    was: int | None = None
    """The id that a knocked die had before."""
    travelled: float = 0
    """In die widths, from where that was."""
    hidden: bool = False
    """It cannot be seen just now, and may have been picked up."""
    look: tuple[float, ...] = ()
    """The colours of the hand and sleeve that brought it, if they were seen well. Two throws by one
    arm are nearly always less than 1 apart, by `math.dist`, whatever the exposure."""

    def widths_from(self, other: "Landing") -> float:
        return math.hypot(self.die.x - other.die.x, self.die.y - other.die.y) / self.die.size


@dataclass(frozen=True)
class TrayState:
    time: float
    dice: tuple[Landing, ...] = ()
    """Every die whose place has not been seen empty since it landed."""
    rolling: bool = False
    """Something like a die is moving by itself, or has stopped and is still to be read."""
    hand: bool = False
    """An arm or a cup is in view."""
    reach: int = 0
    """As in a landing: the present visit of an arm, or else the latest."""
    blind: Blindness | None = None
    """Set once the tray has been unreadable for three seconds."""
    shift: tuple[float, float] = (0, 0)
    """Add this to a place in the tray's coordinates to find it in the picture."""
    started: float = 0
    """When this tracker saw its first frame. Ids from different trackers are unrelated."""

    @property
    def in_picture(self) -> list[Die]:
        """The dice that are in plain view, placed in the latest frame."""
        right, down = self.shift
        dice = (each.die for each in self.dice if not each.hidden)
        return [replace(die, x=die.x + right, y=die.y + down) for die in dice]
