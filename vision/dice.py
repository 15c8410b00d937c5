"""What the reader says about a picture."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum


class PictureError(ValueError):
    """A picture cannot be used at all. The message is one line naming the cause."""


class Lie(IntEnum):
    """How a die lies. The numbers up to BLURRED are outputs of the face network."""

    FLAT = 0
    COCKED = 1
    COVERED = 2
    BLURRED = 3
    STACKED = 4


class Problem(StrEnum):
    """Why a die or a whole reading is in doubt. Each equals its code in the JSON."""

    COCKED = "cocked"
    STACKED = "stacked"
    COVERED = "covered"
    OUT_OF_FRAME = "out-of-frame"
    BLURRED = "blurred"
    DARK = "dark"
    LOW_ANGLE = "low-angle"
    UNKNOWN_FACE = "unknown-face"
    UNCLEAR = "unclear"


WHY: dict[str, str] = {
    Problem.COCKED: "a die is leaning; lay it flat or throw it again",
    Problem.STACKED: "a die is on top of another; throw it again",
    Problem.COVERED: "a die is partly hidden; clear the view",
    Problem.OUT_OF_FRAME: "a die is at the edge of the picture; move it in",
    Problem.BLURRED: "the picture is too blurred; check the focus",
    Problem.DARK: "the picture is too dark; add some light",
    Problem.LOW_ANGLE: "the camera is too low to see the tops of the dice; raise the camera",
    Problem.UNKNOWN_FACE: "a die shows something other than pips; say what it counts as",
    Problem.UNCLEAR: "a die is hard to read; nudge it",
}
"""Each stable problem code, in words that a player can act on."""


@dataclass(frozen=True)
class Emblem:
    """A face that is no pattern of pips: a logo, a numeral or a symbol."""

    png: bytes = field(repr=False)
    """A square picture of the die, to show to people."""
    ink: bytes = field(repr=False)
    """The shape printed on it, as a square of 8-bit pixels."""


@dataclass(frozen=True)
class Die:
    """`x` and `y` are the centre of its top face and `size` its width, all in pixels."""

    face: int
    x: float
    y: float
    size: float
    confidence: float
    """The probability that it is a die at all, times that of `face`."""
    problem: Problem | None = None
    """Why this die is in doubt, if it is."""
    chances: tuple[float, ...] = ()
    """The probability of each face from 1 to 6. If left out, `face` is taken as certain."""
    emblem: Emblem | None = None
    """What it shows in place of pips. Until that is learned, `face` is only a guess."""
    elevation: float | None = None
    """If it was read from a low camera: that camera's angle above the table, in degrees."""

    def __post_init__(self) -> None:
        if not self.chances:
            certain = tuple(float(face == self.face) for face in range(1, 7))
            object.__setattr__(self, "chances", certain)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    problem: Problem | None = None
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
