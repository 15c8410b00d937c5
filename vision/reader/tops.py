"""Close looks at dice from a low camera, where the face that shows most may not be the top."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Floats, Image
from vision.reader.finder import Spot
from vision.reader.inputs import (
    ELEVATION,
    FACE_OUTPUTS,
    IS_DIE,
    IS_LOW,
    PLACE,
    ROLL,
    TOPS_DICE,
    TOPS_PIXELS,
    crop_square,
    face_input,
)
from vision.reader.network import Network, as_planes

_BATCH = 12
_LEAST_SQUASH = 0.2  # stretching a top by more than this undoes would show only blur
_SQUARED_PIXELS, _SQUARED_DICE = 96, 2.2
_MIDDLE = (_SQUARED_PIXELS - 1) / 2
SQUARED_SPOT = Spot(_MIDDLE, _MIDDLE, _SQUARED_PIXELS / _SQUARED_DICE, 0.5)
"""Where the face is in the picture that `Top.squared` gives."""


@dataclass(frozen=True, eq=False)
class Top:
    """The top face of what may be a die, if the camera is low."""

    spot: Spot
    outputs: Floats

    @property
    def odds_of_a_die(self) -> float:
        return float(self.outputs[IS_DIE])

    @property
    def odds_of_a_low_camera(self) -> float:
        return float(self.outputs[IS_LOW])

    @property
    def elevation(self) -> float:
        return float(self.outputs[ELEVATION])

    @property
    def roll(self) -> float:
        return float(self.outputs[ROLL])

    @property
    def squash(self) -> float:
        """Its height in the picture, over its width."""
        return max(math.sin(self.elevation), _LEAST_SQUASH)

    def seen_from(self, elevation: float) -> "Top":
        outputs = self.outputs.copy()
        outputs[ELEVATION] = elevation
        return replace(self, outputs=outputs)

    def squared(self, image: Image) -> Image:
        """Stretched to look as it would from above, so that the face networks can read it."""
        spot, roll = self.spot, self.roll
        crop = crop_square(image, spot.x, spot.y, spot.size * _SQUARED_DICE, _SQUARED_PIXELS)
        cos, sin = math.cos(roll), math.sin(roll)
        axes = np.array([[cos, -sin], [sin, cos]]) * (1, self.squash)
        warp = np.column_stack([axes, _MIDDLE * (1 - axes.sum(1))])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(crop, warp, crop.shape[:2], None, flags, cv2.BORDER_REPLICATE)


class TopLooker:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "tops.onnx")

    def look(self, image: Image, spots: Sequence[Spot], twice: bool = False) -> list[Top]:
        """Each spot may be on any face of its die. The second look is in a mirror."""
        outputs = np.zeros((len(spots), FACE_OUTPUTS), np.float32)
        for start in range(0, len(spots), _BATCH):
            crops = [
                crop_square(image, spot.x, spot.y, spot.size * TOPS_DICE, TOPS_PIXELS)
                for spot in spots[start : start + _BATCH]
            ]
            looks = self._network.run(planes := face_input(as_planes(crops)))
            if twice:
                mirrored = self._network.run(planes[..., ::-1])
                mirrored[:, [PLACE.start, ROLL]] *= -1
                looks = (looks + mirrored) / 2
            outputs[start : start + _BATCH] = looks
        return [Top(_moved(spot, own), own) for spot, own in zip(spots, outputs, strict=True)]


def _moved(spot: Spot, outputs: Floats) -> Spot:
    right, down, growth = np.clip(outputs[PLACE], -1, 1).tolist()
    x, y = spot.x + right * spot.size, spot.y + down * spot.size
    return replace(spot, x=x, y=y, size=spot.size * math.exp(growth))
