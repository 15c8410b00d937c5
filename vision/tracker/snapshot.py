"""One steadied thumbnail, sorted into arms and smaller things."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vision.dice import Die
from vision.pixels import Floats, Image
from vision.tracker.masks import Mask
from vision.tracker.movement import Movement


@dataclass(frozen=True, eq=False)
class Snapshot:
    time: float
    anchor: Movement
    """How the tray has moved since the first frame, in the thumbnail's pixels."""
    scale: float
    """Thumbnail pixels to each pixel of the frame."""
    picture: Image
    empty: Floats
    """How the tray would look with nothing in it."""
    light: Floats
    """A colour that follows the exposure and the tint of the light, and nothing else."""
    moving: Mask
    arm: Mask
    cover: Mask
    """Arms, with those that have been still for long enough to be part of the scene."""
    loose: Mask
    """Things smaller than an arm that are not yet part of the scene."""
    tumbling: Mask
    """The parts of loose things that are moving."""
    entry: complex
    """Towards the edge over which something is moving. Its length is the amount, in pixels."""

    def place_of(self, die: Die) -> complex:
        """In the thumbnail's pixels, for a die in the tray's coordinates."""
        return self.anchor.of(complex(die.x, die.y) * self.scale)

    def window(self, die: Die, widths: float) -> tuple[slice, slice]:
        """The square that extends so many of a die's widths each way from its middle."""
        at, half = self.place_of(die), max(round(die.size * widths * self.scale), 1)
        column, row = math.floor(at.real), math.floor(at.imag)
        return (
            slice(max(row - half, 0), max(row + half + 1, 0)),
            slice(max(column - half, 0), max(column + half + 1, 0)),
        )

    def mask_of(self, dice: Iterable[Die], widths: float = 0.9) -> Mask:
        mask = np.zeros(self.arm.shape, np.uint8)
        for die in dice:
            mask[self.window(die, widths)] = 1
        return mask

    def share(self, mask: Mask, die: Die, widths: float) -> float:
        part = mask[self.window(die, widths)]
        return np.count_nonzero(part) / part.size if part.size else 0
