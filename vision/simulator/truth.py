"""What is true of each die in a finished picture, and whether a person could tell."""

import math
from dataclasses import dataclass

import numpy as np

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.simulator.cube import FACE_AT, Pose, View
from vision.simulator.paint import overlap, polygon_mask
from vision.simulator.shading import Sprite, pip_centres
from vision.simulator.styles import DieStyle

READABLE_BLUR = 0.058  # lens blur as a share of the die's width; a pip's radius is about 0.1
HOPELESS_BLUR = 0.095


@dataclass(frozen=True, eq=False)
class Drawn:
    pose: Pose
    lie: Lie
    style: DieStyle
    sprite: Sprite


@dataclass(frozen=True, eq=False)
class TrueDie:
    """All of it is about the face that shows most, which on a flat die is the top."""

    face: int
    x: float
    y: float
    size: float
    lie: Lie | None
    """None where it is fair to call the die either readable or not."""
    tipped: bool
    visible: float
    """The share of the face in view."""
    contrast: float
    """How far its pips stand out from its body in the finished picture; 1 is just legible."""
    lean: Floats
    """From the middle of the die to the middle of the face, in half-widths."""
    pips: Floats
    """A row for each, in pixels from the middle of the face."""


@dataclass(frozen=True, eq=False)
class Still:
    image: Image
    dice: list[TrueDie]


def _visible_share(face: Floats, frame: Image, in_front: list[Sprite]) -> float:
    left, top = (int(edge) for edge in np.floor(face.min(0)))
    width, height = (int(span) + 2 for span in np.ptp(face, axis=0))
    whole = polygon_mask(height, width, face - (left, top))
    seen = np.zeros_like(whole)
    _, in_frame = overlap(frame, whole, left, top)
    seen[in_frame] = whole[in_frame]
    for sprite in in_front:
        on_face, on_sprite = overlap(seen, sprite.cover, sprite.left - left, sprite.top - top)
        seen[on_face] *= 1 - sprite.cover[on_sprite]
    return float(seen.sum() / whole.sum())


def _contrast(image: Image, sprite: Sprite) -> float:
    assert sprite.pips is not None
    on_image, on_sprite = overlap(image, sprite.pips, sprite.left, sprite.top)
    pixels, marks = image[on_image], sprite.pips[on_sprite]
    pips, body = pixels[marks > 0.5], pixels[marks < -0.9]
    if not len(pips) or not len(body):
        return 0
    middle = np.median(body, axis=0)
    mottle = float(np.median(np.linalg.norm(body - middle, axis=1)))
    return float(np.linalg.norm(np.median(pips, axis=0) - middle)) / max(22, 1.5 * mottle)


def _verdict(lie: Lie, visible: float, blur_share: float) -> Lie | None:
    if blur_share > HOPELESS_BLUR:
        return Lie.BLURRED
    if visible < 0.8:
        return Lie.COVERED
    return lie if visible > 0.96 and blur_share < READABLE_BLUR * 1.15 else None


def true_die(
    die: Drawn, image: Image, view: View, in_front: list[Sprite], defocus: float
) -> TrueDie:
    pose, shown = die.pose, view.faces_shown(die.pose)
    _, second, axis = np.abs(shown).argsort().tolist()
    sign = 1 if shown[axis] > 0 else -1
    outline = view.project(pose, pose.corners(axis, sign, inset=0.8))
    visible, centre = _visible_share(outline, image, in_front), outline.mean(0)
    size = pose.size * math.sqrt(np.linalg.det(view.squash))
    lie = _verdict(die.lie, visible, defocus / pose.size)
    if lie is Lie.COCKED and abs(shown[second] / shown[axis]) < 0.4:
        lie = None  # tipped towards the lens, so only the other dice give it away
    return TrueDie(
        face=int(FACE_AT[axis, int(sign > 0)]),
        x=float(centre[0]),
        y=float(centre[1]),
        size=size,
        lie=lie,
        tipped=die.lie is Lie.COCKED,
        visible=visible,
        contrast=_contrast(image, die.sprite),
        lean=(centre - view.project(pose, np.zeros((1, 3), np.float32))[0]) / (size / 2),
        pips=view.project(pose, pip_centres(die.style, axis, sign) @ pose.rotation.T) - centre,
    )
