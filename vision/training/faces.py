"""Teaches the face network, with the finder's own mistakes as its examples of "not a die"."""

import math
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.reader.finder import DieFinder
from vision.reader.inputs import (
    CROP_DICE,
    CROP_PIXELS,
    FACES,
    IS_DIE,
    LEAN,
    LIES,
    PLACE,
    crop_die,
    face_input,
)
from vision.training.networks import FaceNetwork, export, fit, tensor
from vision.training.scenes import (
    FACE,
    LIE,
    PIPS,
    PLAIN,
    SCENE_PIXELS,
    SIZE,
    TIPPED,
    TRUE_LEAN,
    Scenes,
    X,
    Y,
    vary,
)

_BATCH, _DICE_IN_BATCH = 96, 70
_UNKNOWN = -1
Example = tuple[Image, tuple[float, ...]]
"""A crop, with: is it a die, its face from 0, its lie, the three corrections to its place,
its lean, and where its pips are."""
_IS_DIE, _FACE, _LIE, _PLACE, _LEAN, _PIPS = 0, 1, 2, slice(3, 6), slice(6, 8), slice(8, 20)


def _is_clear_of(dice: Floats, x: float, y: float, size: float) -> bool:
    """Whether no true die could be meant by this place and size."""
    reach = dice[:, SIZE] * (0.45 + 0.45 * dice[:, TIPPED])
    near = np.hypot(dice[:, X] - x, dice[:, Y] - y) < reach
    return not (near & (np.abs(np.log(dice[:, SIZE] / size)) < 0.55)).any()


def _false_finds(scenes: Scenes, finder: DieFinder) -> Floats:
    """Rows of scene, x, y and size."""
    found = []
    for n in trange(len(scenes.truth), desc="false finds", mininterval=20):
        scales = (0.5, 0.25) if len(scenes.truth[n]) else (1, 0.5, 0.25)
        for spot in finder.find(scenes.images[n], scales, least_heat=0.1)[:20]:
            if _is_clear_of(scenes.truth[n], spot.x, spot.y, spot.size):
                found.append((n, spot.x, spot.y, spot.size))
    return np.array(found)


def _die_example(rng: Generator, scenes: Scenes, n: int, die: Floats) -> Example:
    sloppiness = 2 if rng.random() < 0.2 else 1
    shift = np.clip(rng.normal(0, 0.055 * sloppiness, 2), -0.22, 0.22)
    growth = float(np.clip(rng.normal(0, 0.08 * sloppiness), -0.35, 0.35))
    size = float(die[SIZE]) / math.exp(growth)
    x, y = die[[X, Y]] - shift * size
    offsets = np.vstack([shift, die[TRUE_LEAN], shift + die[PIPS].reshape(6, 2) / size])
    crop, offsets = vary(rng, crop_die(scenes.images[n], x, y, size), offsets)
    lie = Lie.FLAT if die[LIE] == Lie.STACKED else die[LIE]
    is_die = 1 if die[PLAIN] else _UNKNOWN
    face = die[FACE] - 1 if lie == Lie.FLAT else _UNKNOWN
    return crop, (is_die, face, lie, *offsets[0], growth, *offsets[1:].flat)


def _other_example(rng: Generator, scenes: Scenes, false_find: Floats) -> Example:
    while True:
        n, x, y, size = false_find
        dice, kind = scenes.truth[int(n)], rng.random()
        if kind < 0.1:
            x, y, size = *rng.uniform(0, SCENE_PIXELS, 2), rng.uniform(15, 80)
        elif kind < 0.22 and len(dice):  # a side face, a single pip, the gap between two dice
            x, y, size = dice[rng.integers(len(dice)), [X, Y, SIZE]]
            x, y = rng.normal((x, y), size * 0.45)
            size *= math.exp(rng.normal(-0.15, 0.45))
        x, y = rng.normal((x, y), size * 0.04)
        size = max(float(size) * math.exp(rng.normal(0, 0.08)), 10)
        if _is_clear_of(dice, x, y, size):
            crop, _ = vary(rng, crop_die(scenes.images[int(n)], x, y, size), np.zeros(2))
            return crop, (0, _UNKNOWN, _UNKNOWN, *[0] * (_PIPS.stop - _PLACE.start))


def _losses(output: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """For each example: in knowing a die and its face, and in saying how and where it lies."""
    is_die, face, lie = target[:, _IS_DIE], target[:, _FACE].long(), target[:, _LIE].long()
    place_error = (output[:, PLACE] - target[:, _PLACE]).abs().sum(1)
    place_error += (output[:, LEAN] - target[:, _LEAN]).abs().sum(1) * 0.7
    doubt = functional.softplus(output[:, IS_DIE] * (1 - 2 * is_die)) * (is_die != _UNKNOWN)
    choice = partial(functional.cross_entropy, ignore_index=_UNKNOWN, reduction="none")
    face_error, lie_error = choice(output[:, FACES], face), choice(output[:, LIES], lie)
    return doubt * 1.5 + face_error * 2, lie_error * 0.6 + place_error * (is_die == 1)


def _pip_loss(logits: Tensor, target: Tensor) -> Tensor:
    """How badly each map marks the pips, counted over readable faces only."""
    cells = logits.shape[-1]
    ticks = (torch.arange(cells) + 0.5 - cells / 2) * (CROP_DICE / cells)

    def squared_distance(places: Tensor) -> Tensor:
        across, down = ((ticks - places[..., axis, None]) ** 2 for axis in (0, 1))
        return across[..., None, :] + down[..., :, None]

    from_pip = squared_distance(target[:, _PIPS].reshape(-1, 6, 2)).amin(1)
    wanted = torch.exp((from_pip / (-2 * 0.06**2)).clamp(min=-20))
    counted = (squared_distance(target[:, _PLACE]) < 0.3) & (target[:, _FACE, None, None] >= 0)
    errors = functional.binary_cross_entropy_with_logits(logits[:, 0], wanted, reduction="none")
    return (errors * counted).sum() / counted.sum().clamp(min=1)


class _Syllabus:
    """Picks examples, favouring those that went badly last time. Most are easy after a while."""

    def __init__(self, rng: Generator, count: int) -> None:
        self._rng, self._difficulty = rng, np.full(count, 0.4)
        self._picked = np.zeros(0, np.intp)

    def pick(self, count: int) -> list[int]:
        shortlist = self._rng.choice(len(self._difficulty), count * 12)
        odds = np.clip(self._difficulty[shortlist], 0.12, 1)
        self._picked = self._rng.choice(shortlist, count, replace=False, p=odds / odds.sum())
        return list(self._picked)

    def mark(self, losses: Floats) -> None:
        self._difficulty[self._picked] = (self._difficulty[self._picked] + 2 * losses) / 3


def train_faces(scenes: Scenes, finder: DieFinder, steps: int, path: Path) -> None:
    rng = np.random.default_rng(2)
    torch.manual_seed(2)
    network = FaceNetwork()
    false_finds = _false_finds(scenes, finder)
    dice = [
        (n, die)
        for n, truth in enumerate(scenes.truth)
        for die in truth
        if (die[PLAIN] or die[LIE] == Lie.BLURRED) and die[SIZE] > 16
    ]

    for_dice, for_others = _Syllabus(rng, len(dice)), _Syllabus(rng, len(false_finds))

    def next_loss() -> Tensor:
        examples = [_die_example(rng, scenes, *dice[n]) for n in for_dice.pick(_DICE_IN_BATCH)]
        for n in for_others.pick(_BATCH - _DICE_IN_BATCH):
            examples.append(_other_example(rng, scenes, false_finds[n]))
        crops, targets = zip(*examples, strict=True)
        marks, target = (
            network.marks(tensor(face_input(np.stack(crops)))),
            tensor(np.array(targets)),
        )
        losses, pose_losses = _losses(network.verdict(marks), target)
        for_dice.mark(losses[:_DICE_IN_BATCH].detach().numpy())
        for_others.mark(losses[_DICE_IN_BATCH:].detach().numpy())
        return (losses + pose_losses).mean() + 4 * _pip_loss(network.pips(marks), target)

    fit(network, next_loss, steps, scenes.folder / "faces.pt")
    export(network, CROP_PIXELS, {0: "crops"}, path)
