"""Draws the training scenes to disk, and serves them flipped and recoloured."""

from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.simulator.paint import log_uniform
from vision.simulator.stills import random_still
from vision.simulator.truth import Still

SCENE_PIXELS = 256
X, Y, SIZE, FACE, LIE, PLAIN, TIPPED = range(7)
TRUE_LEAN, PIPS = slice(7, 9), slice(9, 21)
"""The columns of a scene's truth, which has a row for each die. An arguable LIE is -1.
PLAIN is 1 for a die that a person would know for one. Teaching that a smudge is a die makes the
networks see dice in every carpet, so the others count neither as dice nor against.
PIPS holds six places; a face with fewer repeats them."""
_MOST_DICE = 28


def _draw(seed: tuple[int, int]) -> Still:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    kind = rng.random()
    if kind < 0.06:  # a photo is searched at every scale, so a giant pip must not pass for a 1
        size, count = log_uniform(rng, 110, 320), int(rng.integers(1, 4))
    elif kind < 0.08:  # nor a huddle of tiny dice for a 5
        size, count = rng.uniform(7, 11), 10
    else:
        size, count = log_uniform(rng, 19, 56), 0 if kind < 0.2 else int(rng.integers(4, 14))
    return random_still(rng, SCENE_PIXELS, SCENE_PIXELS, size, count)


def draw_scenes(folder: Path, count: int, seed: int) -> None:
    shape = (count, SCENE_PIXELS, SCENE_PIXELS, 3)
    images = np.lib.format.open_memmap(folder / "scenes.npy", "w+", np.uint8, shape)
    truth = np.zeros((count, _MOST_DICE, PIPS.stop), np.float32)
    with get_context("spawn").Pool() as pool:
        stills = pool.imap(_draw, [(seed, n) for n in range(count)], chunksize=20)
        for n, still in enumerate(tqdm(stills, "scenes", count, mininterval=5)):
            images[n] = still.image
            for row, die in enumerate(still.dice):
                lie = -1 if die.lie is None else die.lie
                plain = die.contrast > 1.15 and die.visible > 0.55 and die.lie is not Lie.BLURRED
                truth[n, row, : TRUE_LEAN.start] = (
                    die.x,
                    die.y,
                    die.size,
                    die.face,
                    lie,
                    plain,
                    die.tipped,
                )
                truth[n, row, TRUE_LEAN], truth[n, row, PIPS] = die.lean, np.resize(die.pips, 12)
    np.save(folder / "truth.npy", truth)


class Scenes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.images: Image = np.asarray(np.load(folder / "scenes.npy", mmap_mode="r"))
        self.truth: list[Floats] = [d[d[:, SIZE] > 0] for d in np.load(folder / "truth.npy")]


def vary(rng: Generator, image: Image, offsets: Floats) -> tuple[Image, Floats]:
    """Flip and recolour a square picture. `offsets` (x, y from its middle) flip with it."""
    swap, flip_x, flip_y, recolour = rng.random(4) < 0.5
    if swap:
        image, offsets = cv2.transpose(image), offsets[..., ::-1]
    if flip_x:
        image = cv2.flip(image, 1)
    if flip_y:
        image = cv2.flip(image, 0)
    if recolour:
        keep = 0 if rng.random() < 0.1 else rng.uniform(0.6, 1.3)
        mixer = np.eye(3)[rng.permutation(3)] * keep + (1 - keep) / 3
        image = cv2.transform(image, mixer * rng.uniform(0.7, 1.15, (3, 1)))
    return image, offsets * (-1 if flip_x else 1, -1 if flip_y else 1)
