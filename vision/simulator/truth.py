"""What is true of each die in a finished picture, and whether a person could tell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.simulator.cube import FACE_AT, Pose, View
from vision.simulator.paint import overlap, polygon_mask
from vision.simulator.shading import Sprite
from vision.simulator.styles import DieStyle

READABLE_BLUR = 0.058  # lens blur as a share of the die's width; a pip's radius is about 0.1
HOPELESS_BLUR = 0.095
_PLAIN_STACK = 0.1  # the share of the lower die's top face that must show


@dataclass(frozen=True, eq=False)
class Drawn:
    pose: Pose
    lie: Lie
    style: DieStyle
    sprite: Sprite
    smear: float = 0
    """The blur of its own movement, as a share of its width."""


@dataclass(frozen=True, eq=False)
class TrueDie:
    """About the top face if the camera is low, and otherwise about the face that shows most."""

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
    has_emblem: bool
    outline: float
    """How far its body stands out from what is around it, on the scale of `contrast`."""
    edge: float
    """The share of what borders the face, sides and shadow included, that differs from it."""
    spin: float
    """The angle of one of the face's edges in the picture."""
    broadest: Floats
    """The middle of the face that shows most, which is where the finder would mark the die."""


@dataclass(frozen=True, eq=False)
class Still:
    image: Image
    dice: list[TrueDie]
    ink: Image
    """One channel: 255 on the pips and emblems of top faces."""
    elevation: float | None = None
    """As in `View`."""


def _unhidden(shares: Floats, left: int, top: int, in_front: list[Sprite]) -> Floats:
    for sprite in in_front:
        on_shares, on_sprite = overlap(shares, sprite.cover, sprite.left - left, sprite.top - top)
        shares[on_shares] *= 1 - sprite.cover[on_sprite]
    return shares


def _visible_share(face: Floats, frame: Image, in_front: list[Sprite]) -> float:
    left, top = (int(edge) for edge in np.floor(face.min(0)))
    width, height = (int(span) + 2 for span in np.ptp(face, axis=0))
    whole = polygon_mask(height, width, face - (left, top))
    seen = np.zeros_like(whole)
    _, in_frame = overlap(frame, whole, left, top)
    seen[in_frame] = whole[in_frame]
    return float(_unhidden(seen, left, top, in_front).sum() / max(whole.sum(), 1))


def _median(values: Floats) -> Floats:
    middle: Floats = np.sort(values, axis=0)[len(values) // 2].astype(np.float32)
    return middle


def _contrasts(image: Image, sprite: Sprite, in_front: list[Sprite]) -> tuple[float, float, float]:
    """The `contrast`, `outline` and `edge` of a `TrueDie`, from the part that is in view."""
    assert sprite.ink is not None
    assert sprite.top_face is not None
    on_image, on_sprite = overlap(image, sprite.ink, sprite.left, sprite.top)
    clear = _unhidden(np.ones_like(sprite.ink), sprite.left, sprite.top, in_front)[on_sprite] > 0.7
    pixels, ink, face = image[on_image], sprite.ink[on_sprite] * clear, sprite.top_face[on_sprite]
    if not len(body := pixels[(face > 0.95) & (ink < 0.05) & clear]):
        return 0, 0, 0
    middle = _median(body)
    mottle = max(22, 1.5 * float(_median(np.linalg.norm(body - middle, axis=1))))
    inked = (face > 0.75) & (ink > 0.75 * ink.max(initial=0.4))  # a thin stroke fills no pixel
    pips, around = (
        float(np.linalg.norm(_median(part) - middle)) / mottle if len(part) else 0
        for part in (pixels[inked], pixels[sprite.cover[on_sprite] < 0.05])
    )
    beyond = np.linalg.norm(pixels[face < 0.05] - middle, axis=1)
    return pips, around, float(np.mean(beyond > 22)) if len(beyond) else 0


def _peeping_share(lower: Sprite, upper: Sprite) -> float:
    assert lower.top_face is not None
    face = lower.top_face > 0.01
    seen = face.astype(np.float32)
    on_lower, on_upper = overlap(seen, upper.cover, upper.left - lower.left, upper.top - lower.top)
    seen[on_lower] *= upper.cover[on_upper] < 0.5
    return float(seen.sum() / max(face.sum(), 1))


def _hides_the_die_below(die: Drawn, drawn: list[Drawn]) -> bool:
    lower = min(
        (other for other in drawn if not other.pose.lift),
        key=lambda other: math.hypot(other.pose.x - die.pose.x, other.pose.y - die.pose.y),
    )
    return _peeping_share(lower.sprite, die.sprite) < _PLAIN_STACK


def _verdict(lie: Lie, visible: float, blur_share: float) -> Lie | None:
    if blur_share > HOPELESS_BLUR:
        return Lie.BLURRED
    if visible < 0.8:
        return Lie.COVERED
    return lie if visible > 0.96 and blur_share < READABLE_BLUR * 1.15 else None


def _true_die(
    die: Drawn, image: Image, view: View, in_front: list[Sprite], defocus: float
) -> TrueDie:
    pose, shown = die.pose, view.faces_shown(die.pose)
    _, second, axis = np.abs(shown).argsort().tolist()
    sign = 1 if shown[axis] > 0 else -1
    broadest = view.project(pose, pose.corners(axis, sign)).mean(0)
    size = pose.size * math.sqrt(np.linalg.det(view.squash))
    faces_the_lens = abs(shown[second] / shown[axis]) < 0.4
    if view.elevation:
        (axis, sign), size, faces_the_lens = pose.top_axis, pose.size, False
    outline = view.project(pose, pose.corners(axis, sign, inset=0.8))
    visible, centre = _visible_share(outline, image, in_front), outline.mean(0)
    lie = _verdict(die.lie, visible, math.hypot(defocus / pose.size, die.smear))
    if lie is Lie.COCKED and faces_the_lens:
        lie = None  # tipped towards the lens, so only the other dice give it away
    face, contrasts = int(FACE_AT[axis, int(sign > 0)]), _contrasts(image, die.sprite, in_front)
    return TrueDie(
        face=face,
        x=float(centre[0]),
        y=float(centre[1]),
        size=size,
        lie=lie,
        tipped=die.lie is Lie.COCKED,
        visible=visible,
        contrast=contrasts[0],
        lean=(centre - view.project(pose, np.zeros((1, 3), np.float32))[0]) / (size / 2),
        has_emblem=face in die.style.emblems,
        outline=contrasts[1],
        edge=contrasts[2],
        spin=math.atan2(*(outline[1] - outline[0])[::-1]),
        broadest=broadest,
    )


def with_truth(
    image: Image, drawn: list[Drawn], view: View, defocus: float, props: Sequence[Sprite] = ()
) -> Still:
    """`drawn` is farthest first, and `props` lie over them all."""
    sprites, dice = [*(die.sprite for die in drawn), *props], []
    ink = np.zeros(image.shape[:2], np.float32)
    for n, die in enumerate(drawn):
        true = _true_die(die, image, view, sprites[n + 1 :], defocus)
        hidden = true.lie is Lie.STACKED and not view.elevation and _hides_the_die_below(die, drawn)
        dice.append(replace(true, lie=None) if hidden else true)
    for sprite in sprites:
        on_ink, on_sprite = overlap(ink, sprite.cover, sprite.left, sprite.top)
        ink[on_ink] *= 1 - sprite.cover[on_sprite]
        if sprite.ink is not None:
            ink[on_ink] += sprite.ink[on_sprite]
    return Still(image, dice, (np.clip(ink, 0, 1) * 255).astype(np.uint8), view.elevation)
