"""The shape and pose of a die. Die space has a half-width of 1; in the world, z points up."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.pixels import Floats
from vision.simulator.paint import floats

# The face on the negative and the positive end of each axis. Opposite faces add up to 7.
FACE_AT = np.array([[5, 2], [4, 3], [6, 1]])
CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], np.float32)
_FAR = 1e5  # pixels


def turn(axis: Floats, angle: float) -> Floats:
    """The rotation by `angle` radians about a unit axis."""
    return cv2.Rodrigues(axis.astype(np.float64) * angle)[0].astype(np.float32)


@cache
def _face_up(face: int) -> Floats:
    axis, end = np.argwhere(face == FACE_AT)[0]
    up = np.eye(3, dtype=np.float32)[axis] * (1 if end else -1)
    across = np.roll(np.abs(up), 1)
    return np.stack([across, np.cross(up, across), up]).astype(np.float32)


def lying_flat(face: int, spin: float) -> Floats:
    """The rotation that shows `face` on top, spun about the vertical."""
    rotation: Floats = turn(floats(0, 0, 1), spin) @ _face_up(face)
    return rotation


@dataclass(frozen=True, eq=False)
class Pose:
    """Where a die is. `x`, `y` and `size` are pixels; `lift` is in half-widths off the floor."""

    x: float
    y: float
    size: float
    rotation: Floats
    lift: float = 0

    @property
    def top_axis(self) -> tuple[int, int]:
        """The axis of die space that points most nearly up, and its sign."""
        axis = int(np.abs(self.rotation[2]).argmax())
        return axis, 1 if self.rotation[2, axis] > 0 else -1

    @property
    def face(self) -> int:
        axis, sign = self.top_axis
        return int(FACE_AT[axis, int(sign > 0)])

    @property
    def height(self) -> float:
        """How far the centre is above the floor, in half-widths."""
        return float(np.abs(self.rotation[2]).sum()) + self.lift

    def top_face(self) -> Floats:
        return self.corners(*self.top_axis)

    def corners(self, axis: int, sign: int, inset: float = 1) -> Floats:
        """One face's corners, in world axes about the die's centre."""
        square = floats(-1, -1, -1, 1, 1, 1, 1, -1).reshape(4, 2) * inset
        corners: Floats = np.insert(square, axis, sign, axis=1) @ self.rotation.T
        return corners


@dataclass(frozen=True, eq=False)
class View:
    """A camera, treated as distant for each die but seeing each from its own side."""

    squash: Floats
    """2x2: how a tilted camera or a stretched picture distorts the floor."""
    nadir: Floats
    """The pixel straight below the lens."""
    distance: float
    """From lens to floor, in pixels."""
    max_lean: float = math.inf
    elevation: float | None = None
    """For a low camera only: the radians from the table up to it."""

    @classmethod
    def from_low(cls, elevation: float) -> "View":
        """An upright camera, so far off that it sees every die from the same side."""
        squash = np.diag(floats(1, math.sin(elevation)))
        return cls(squash, floats(0, _FAR * math.cos(elevation)), _FAR, elevation=elevation)

    def lean(self, pose: Pose) -> Floats:
        """How far a point moves in the picture for each unit that it rises."""
        lean = (floats(pose.x, pose.y) - self.nadir) / self.distance
        shrink = min(1, self.max_lean / max(float(np.hypot(*lean)), 1e-6))
        return np.asarray(lean * shrink, np.float32)

    def faces_shown(self, pose: Pose) -> Floats:
        """For each axis of the die, how much of a face shows; negative for its negative end."""
        shown: Floats = floats(*-np.linalg.solve(self.squash, self.lean(pose)), 1) @ pose.rotation
        return shown

    def project(self, pose: Pose, points: Floats) -> Floats:
        """Pixels of world points given about a die's centre."""
        rise = points[:, 2:] + pose.height
        flat = points[:, :2] @ self.squash.T + rise * self.lean(pose)
        pixels: Floats = floats(pose.x, pose.y) + flat * (pose.size / 2)
        return pixels
