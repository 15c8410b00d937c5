"""Teaches the finder where dice are."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.pixels import Floats, shrink
from vision.reader.inputs import FINDER_DIE, FINDER_STRIDE, HEAT, SHIFT_X, finder_input
from vision.training.networks import Finder, export, fit, tensor
from vision.training.scenes import PLAIN, SCENE_PIXELS, SIZE, TIPPED, Scenes, X, Y, vary

_PIXELS = SCENE_PIXELS // 2
_CELLS = _PIXELS // FINDER_STRIDE
_BATCH = 16
_CELL_Y, _CELL_X = np.mgrid[:_CELLS, :_CELLS].astype(np.float32)


def _targets(centres: Floats, dice: Floats) -> Floats:
    """The finder's four planes, then how much each cell's heat and its geometry count."""
    planes = np.zeros((6, _CELLS, _CELLS), np.float32)
    planes[4] = 1
    for (x, y), die in zip(centres, dice, strict=True):
        size, plain = die[SIZE] / 2, die[PLAIN]
        if not 6 < size < 52:
            continue
        apart = ((_CELL_X - x) ** 2 + (_CELL_Y - y) ** 2) * (FINDER_STRIDE / size) ** 2
        if not plain or not 9 < size < 36:  # finding it is neither asked for nor wrong
            planes[4][(apart < 0.3) & (planes[HEAT] < 1)] = 0
            continue
        if die[TIPPED]:  # its other face may show as well as this one
            planes[4][(apart > 0.2) & (apart < 0.8) & (planes[HEAT] < 1)] = 0
        heat = np.exp((apart.min() - apart) / (2 * 0.17**2))
        near = (heat > 0.3) & (heat > planes[HEAT])
        planes[1][near], planes[2][near] = x - _CELL_X[near], y - _CELL_Y[near]
        planes[3][near], planes[5][near] = np.log(size / FINDER_DIE), heat[near]
        planes[HEAT] = np.maximum(planes[HEAT], heat)
        planes[4][heat == 1] = 1
    return planes


def _loss(output: Tensor, target: Tensor) -> Tensor:
    """A focal loss on the heat, forgiving near a true centre, plus the error in place and size."""
    logit, heat = output[:, HEAT], target[:, HEAT]
    chance, centre = logit.sigmoid(), heat == 1
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
    imagined = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4
    focal = (torch.where(centre, missed, imagined) * target[:, 4]).sum() / centre.sum().clamp(min=1)
    error = (output[:, SHIFT_X:] - target[:, SHIFT_X:4]).abs()
    error = error[:, 0] * 0.4 + error[:, 1] * 0.4 + error[:, 2] * 2
    return focal + (error * target[:, 5]).sum() / target[:, 5].sum().clamp(min=1)


def train_finder(scenes: Scenes, steps: int, path: Path) -> None:
    rng = np.random.default_rng(1)
    torch.manual_seed(1)
    network = Finder()

    def next_loss() -> Tensor:
        pictures, targets = [], []
        for n in rng.integers(len(scenes.truth), size=_BATCH):
            dice = scenes.truth[n]
            offsets = (dice[:, [X, Y]] - (SCENE_PIXELS - 1) / 2) / 2
            picture, offsets = vary(rng, shrink(scenes.images[n], _PIXELS, _PIXELS), offsets)
            pictures.append(picture)
            targets.append(_targets(offsets / FINDER_STRIDE + (_CELLS - 1) / 2, dice))
        # A real picture's mean brightness says less about any one part than a small scene's does.
        gain = np.exp(rng.normal(0, 0.2, (_BATCH, 1, 1, 1))).astype(np.float32)
        inputs = finder_input(np.stack(pictures), gain)
        return _loss(network(tensor(inputs)), tensor(np.stack(targets)))

    fit(network, next_loss, steps, scenes.folder / "finder.pt")
    export(network, _PIXELS, {2: "height", 3: "width"}, path)
