"""Teaches a small network to see a corner of one die peeping out from under another.

In the harsh scenes a stack is too seldom plain to learn from, so this draws gentler ones.
"""

from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from vision.dice import Lie
from vision.pixels import Image
from vision.reader.inputs import CROP_PIXELS, crop_die, face_input
from vision.simulator.stacks import stacks_and_huddles
from vision.training.networks import export, fit, stack_network, tensor
from vision.training.scenes import LIE, PLAIN, SIZE, Scenes, X, Y, vary

_STACKED, _ALONE, _HARSH = 28, 32, 12  # of each in a batch
_ROOM = 1.5  # crops are kept this much larger, so that they can be turned


def _roomy_crop(image: Image, x: float, y: float, size: float) -> Image:
    return crop_die(image, x, y, size * _ROOM, round(CROP_PIXELS * _ROOM))


def _draw(number: int) -> list[tuple[bool, Image]]:
    cv2.setNumThreads(1)
    still = stacks_and_huddles(np.random.default_rng((0, number)))
    return [
        (die.lie is Lie.STACKED, _roomy_crop(still.image, die.x, die.y, die.size))
        for die in still.dice
        if die.lie in (Lie.FLAT, Lie.COCKED, Lie.STACKED) and die.contrast > 2
    ]


def train_stacks(scenes: Scenes, steps: int, path: Path) -> None:
    rng = np.random.default_rng(3)
    torch.manual_seed(3)
    network, crops = stack_network(), {False: list[Image](), True: list[Image]()}
    count = steps // 3
    with get_context("spawn").Pool() as pool:
        for found in tqdm(pool.imap(_draw, range(count), 20), "stacks", count, mininterval=20):
            for stacked, crop in found:
                crops[stacked].append(crop)
    harsh = [
        (n, *die[[X, Y, SIZE]].tolist())
        for n, dice in enumerate(scenes.truth)
        for die in dice
        if die[PLAIN] and die[LIE] == Lie.FLAT and 16 < die[SIZE] < 80
    ]
    target = tensor(np.repeat([1, 0], [_STACKED, _ALONE + _HARSH]))

    def turned(crop: Image) -> Image:
        middle = (len(crop) - 1) / 2
        zoom = np.exp(rng.normal(0, 0.05))
        turning = cv2.getRotationMatrix2D((middle, middle), rng.uniform(0, 360), zoom)
        turning[:, 2] = turning[:, 2] + rng.normal((CROP_PIXELS - len(crop)) / 2, 0.8, 2)
        return vary(rng, cv2.warpAffine(crop, turning, (CROP_PIXELS,) * 2), np.zeros(2))[0]

    def next_loss() -> Tensor:
        batch = [crops[True][n] for n in rng.integers(len(crops[True]), size=_STACKED)]
        batch += [crops[False][n] for n in rng.integers(len(crops[False]), size=_ALONE)]
        for n, *place in (harsh[n] for n in rng.integers(len(harsh), size=_HARSH)):
            batch.append(_roomy_crop(scenes.images[n], *place))
        logits = network(tensor(face_input(np.stack([turned(crop) for crop in batch]))))
        loss: Tensor = functional.binary_cross_entropy_with_logits(logits[:, 0], target)
        return loss

    fit(network, next_loss, steps, scenes.folder / "stacks.pt")
    export(network, CROP_PIXELS, {0: "crops"}, path)
