"""A picture that is fit to keep: the tray's floor and its dice, with the room blanked out."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Image
from vision.tracker.masks import Mask

_AROUND_A_DIE = 1.1  # in die widths from its centre, which takes in its corners and its sides
_WIDEST_DIE = 0.2  # of the picture's shorter side; anything larger may be a face, taken for a die


def blanked(image: Image, floor: Mask, dice: Iterable[Die]) -> Image:
    """All else takes the floor's usual colour, so that the reader finds no edges there."""
    kept, bare = floor.copy(), floor.copy()
    for die in dice:
        if die.size <= _WIDEST_DIE * min(floor.shape):
            centre, radius = (round(die.x), round(die.y)), round(die.size * _AROUND_A_DIE)
            cv2.circle(kept, centre, radius, (1,), cv2.FILLED)
            cv2.circle(bare, centre, radius, (1,), 2)
    samples = image[::4, ::4][bare[::4, ::4].view(bool)]
    picture = np.empty_like(image)
    picture[0] = np.median(samples, axis=0) if len(samples) else 0
    picture[1:] = picture[0]
    cv2.copyTo(image, kept, picture)
    return picture
