"""What the reader says about a picture."""

from dataclasses import dataclass
from enum import IntEnum


class PictureError(ValueError):
    """A picture cannot be used at all. The message is one line naming the cause."""


class Lie(IntEnum):
    """How a die lies. The numbers up to BLURRED are outputs of the face network."""

    FLAT = 0
    COCKED = 1
    COVERED = 2
    BLURRED = 3
    STACKED = 4


WHY = {
    "cocked": "a die is leaning; lay it flat or throw it again",
    "stacked": "a die is on top of another; throw it again",
    "covered": "a die is partly hidden; clear the view",
    "out-of-frame": "a die is at the edge of the picture; move it in",
    "blurred": "the picture is too blurred; check the focus",
    "dark": "the picture is too dark; add some light",
    "unclear": "a die is hard to read; nudge it",
}
"""Each stable problem code, in words that a player can act on."""


@dataclass(frozen=True)
class Die:
    """`x` and `y` are the centre of its top face and `size` its width, all in pixels."""

    face: int
    x: float
    y: float
    size: float
    confidence: float
    problem: str | None = None
    """Why this die is in doubt, if it is."""


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    problem: str | None = None
    maybes: tuple[Die, ...] = ()
    """Marks that are probably not dice, but might be."""

    @property
    def sure(self) -> bool:
        """Whether the kiosk would accept these faces unasked."""
        return self.problem is None

    @property
    def why(self) -> str | None:
        return WHY[self.problem] if self.problem else None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))
