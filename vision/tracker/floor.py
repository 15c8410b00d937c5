"""Finds the tray's floor: the patch of one colour on which thrown dice stop."""

import math
from collections import Counter, deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice import Die
from vision.pixels import Floats
from vision.tracker.masks import Mask, grown, shrunk, square
from vision.tracker.scene import Scene
from vision.tracker.thumbnail import log_grey

_WALL_CONTRAST = 0.1  # across three pixels of the thumbnail
_SAME_HUE, _GRAIN_LEVEL = 0.1, 2.0  # a share of a pixel's brightness, and levels of 255
_REMEMBERED_DICE, _FEWEST_DICE = 20, 4
_AGREEING_SHARE = 0.6  # of those dice, on one patch; a patterned floor gives none, and no outline
_LEAST_FLOOR_SHARE = 0.15  # of the picture
_SHADOW_WIDTHS = 2.0  # the farthest that a wall's shadow reaches over the floor
_OVERHANG_WIDTHS = 0.6  # the top of a die that lies against the wall is seen over the wall
_BOUNCED_OUT_WIDTHS = 1.0  # a die does not roll to rest on the rim, so it is inside or well out
_EDGE_SECONDS = 5.0  # for which an edge is used again, unless it puts a die outside


def shades_of(colour: Floats, picture: Floats) -> Floats:
    """How bright each pixel is beside that colour. It is 0 for a pixel of another hue."""
    length = float(np.linalg.norm(colour)) + 1e-6
    along = picture @ (colour / length)
    across = np.sqrt(np.maximum(np.einsum("...c,...c", picture, picture) - along * along, 0))
    return np.where(across < _SAME_HUE * along + _GRAIN_LEVEL, along / length, 0)


class Floor:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._thrown: deque[Die] = deque(maxlen=_REMEMBERED_DICE)
        self._placed: deque[Die] = deque(maxlen=_REMEMBERED_DICE)
        self._edge: Floats | None = None
        self._traced_at = -math.inf

    def note(self, die: Die, tumbled: bool) -> None:
        (self._thrown if tumbled else self._placed).append(die)
        if self._edge is None:
            self._traced_at = -math.inf

    @property
    def _witnesses(self) -> Sequence[Die]:
        """Dice that were placed may be anywhere, but a cup gives no others."""
        return self._thrown if len(self._thrown) >= _FEWEST_DICE else [*self._thrown, *self._placed]

    @property
    def colour(self) -> Floats | None:
        """In the present light. None until a die has landed."""
        empty, now = self._scene.references.empty.colours, self._scene.now
        under = [empty[now.window(die, 0)].reshape(-1, 3) for die in self._witnesses]
        pixels = np.concatenate([np.empty((0, 3), np.float32), *under])
        return np.median(pixels, axis=0) if len(pixels) else None

    def is_outside(self, die: Die, tumbled: bool) -> bool:
        """False while the floor is not known."""

        def is_beyond(edge: Floats | None) -> bool:
            if edge is None:
                return False
            if tumbled:  # the corners are squared off, as a beer mat may hide one
                return _depth(die, cv2.boxPoints(cv2.minAreaRect(edge))) < -_BOUNCED_OUT_WIDTHS
            return _depth(die, edge) < -_OVERHANG_WIDTHS

        if not is_beyond(self._recent_edge()):
            return False
        # If the tray has been moved unnoticed, only the latest picture shows where it is.
        latest = self._traced(self._scene.references.previous.colours)
        return latest is None or is_beyond(latest)

    def places_used(self) -> list[complex]:
        """Where thrown dice have lately stopped on it, in the latest frame's pixels.

        What lies between them is surely floor. The patch alone may run on over a table.
        """
        if len(self._thrown) < _FEWEST_DICE or (edge := self._recent_edge()) is None:
            return []
        return [self._scene.in_frame(die) for die in self._thrown if _depth(die, edge) > 0]

    def _recent_edge(self) -> Floats | None:
        if self._scene.now.time - self._traced_at > _EDGE_SECONDS:
            self._traced_at = self._scene.now.time
            self._edge = self._traced(self._scene.references.empty.colours)
        return self._edge

    def _traced(self, picture: Floats) -> Floats | None:
        """The floor's corners, in the tray's coordinates, if the dice agree on a floor."""
        if (patch := self._smooth_patch(picture)) is None:
            return None
        colour = np.array(cv2.mean(picture, patch)[:3], np.float32)
        alike = grown(shrunk((shades_of(colour, picture) > 0).view(np.uint8), 1), 1)
        shaded = cv2.bitwise_and(alike, grown(patch, _SHADOW_WIDTHS * self._scene.die_pixels))
        _, labels = cv2.connectedComponents(cv2.bitwise_or(patch, shaded), None, 4)
        floor = (labels == labels.flat[patch.argmax()]).view(np.uint8)
        outlines, _ = cv2.findContours(floor, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        hull = cv2.convexHull(np.concatenate(outlines))
        height, width = floor.shape
        is_central = cv2.pointPolygonTest(hull, (width / 2, height / 2), False) > 0
        if cv2.contourArea(hull) < _LEAST_FLOOR_SHARE * floor.size or not (
            is_central or len(self._thrown) >= _FEWEST_DICE
        ):
            return None
        now = self._scene.now
        corners = (now.anchor.undone.of(complex(x + 0.5, y + 0.5)) for x, y in hull[:, 0].tolist())
        return np.array([(at.real / now.scale, at.imag / now.scale) for at in corners], np.float32)

    def _smooth_patch(self, picture: Floats) -> Mask | None:
        dice, now = self._witnesses, self._scene.now
        if len(dice) < _FEWEST_DICE:
            return None
        slope = cv2.morphologyEx(log_grey(picture), cv2.MORPH_GRADIENT, square(3))
        _, patches = cv2.connectedComponents((slope < _WALL_CONTRAST).view(np.uint8), None, 4)
        under = (set(patches[now.window(die, 0.5)].ravel().tolist()) for die in dice)
        votes = Counter(label for labels in under for label in labels if label)
        for label, count in votes.most_common(1):
            if count >= _AGREEING_SHARE * len(dice):
                patch: Mask = (patches == label).view(np.uint8)
                return patch
        return None


def _depth(die: Die, edge: Floats) -> float:
    """How far inside the edge it lies, in die widths. It is negative outside."""
    return cv2.pointPolygonTest(edge, (die.x, die.y), True) / die.size
