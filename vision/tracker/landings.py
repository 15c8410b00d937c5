"""What the tracker says about the tray."""

import cmath
import math
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from vision.dice import Die


class Arrival(Enum):
    """How a die came to its place."""

    TUMBLED = auto()
    """It was seen moving with no hand on it."""
    PLACED = auto()
    """It came out from under a hand or a cup, already at rest, or it only rocked or spun there."""
    KNOCKED = auto()
    """A die has just left a place nearby, and no hand took it. This may be that die, whatever their
    faces. Of several landings that may be that die, only one is."""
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
    """It lies on the rim, or beyond the tray."""
    was: int | None = None
    """The id that a knocked die had before."""
    travelled: float = 0
    """In die widths, from where that was."""
    hidden: bool = False
    """It cannot be seen just now, and may have been picked up."""
    look: tuple[float, ...] = ()
    """The colour of the hand that brought it, as three numbers, if it was seen well. Two throws by
    one hand are nearly always less than 1 apart, by `math.dist`, whatever the exposure."""
    sleeve: tuple[float, ...] = ()
    """The same for that hand's sleeve or bare forearm, which often stays out of the picture."""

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
    """Set within three seconds of the tray becoming unreadable."""
    shift: tuple[float, float] = (0, 0)
    """Add this to a place in the tray's coordinates to find it in the picture, after any turn."""
    started: float = 0
    """When this tracker saw its first frame. Ids from different trackers are unrelated."""
    turn: float = 0
    """Radians by which the tray has turned clockwise, about the origin of its coordinates."""

    @property
    def in_picture(self) -> list[Die]:
        """The dice that are in plain view, placed in the latest frame."""
        turn, shift = cmath.rect(1, self.turn), complex(*self.shift)
        dice = [each.die for each in self.dice if not each.hidden]
        places = (complex(die.x, die.y) * turn + shift for die in dice)
        return [replace(die, x=at.real, y=at.imag) for die, at in zip(dice, places, strict=True)]
