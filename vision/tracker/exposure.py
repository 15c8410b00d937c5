"""Says when the camera needs more or less light, as a room changes through an evening."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Image
from vision.reader.inputs import crop_die

_STEP = 1.4
_DIM, _BURNT = 110, 251  # of 255, for the brightest parts of the dice
_USABLE_LEVELS = 35, 190
_DRIFT = 1.35


class LightMeter:
    """It exposes for the dice. A camera left to itself burns white dice out on dark felt."""

    def __init__(self) -> None:
        self._good_level: float | None = None

    def factor(self, image: Image, dice: Sequence[Die]) -> float:
        """By how much to change the exposure; 1 if it is right."""
        level = max(cv2.mean(image[::8, ::8])) + 1
        if dice:
            faces = np.stack([crop_die(image, die.x, die.y, die.size / 2) for die in dice])
            # One burnt channel still leaves the pips in the others, so judge by the middle one.
            middle = np.percentile(np.median(faces, axis=3), 85)
            brightest = np.percentile(faces.max(3), 97)
            if middle >= _BURNT or brightest < _DIM:
                return _STEP if brightest < _DIM else 1 / _STEP
            self._good_level = level
        self._good_level = self._good_level or float(np.clip(level, *_USABLE_LEVELS))
        drift = self._good_level / level
        return 1 if 1 / _DRIFT < drift < _DRIFT else _STEP if drift > 1 else 1 / _STEP
