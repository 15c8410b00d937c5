"""Scenes for the tops network. They are kept on disk, as drawing costs as much as learning."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from vision.simulator.low_stills import low_still
from vision.simulator.paint import log_uniform
from vision.simulator.stills import random_still
from vision.simulator.truth import Still
from vision.training.scenes import SCENE_PIXELS, Batch, as_batch

_SHARE_OVERHEAD = 0.25
_LOWEST, _HIGHEST = math.radians(7), math.radians(58)
_SCENES_IN_A_FILE = 50


def _draw(seed: tuple[int, int]) -> Still:
    rng = np.random.default_rng(seed)
    size = log_uniform(rng, 24, 48)
    dice = round(rng.uniform(0.4, 1) * 13 * min(34 / size, 1))
    if rng.random() < _SHARE_OVERHEAD:
        return random_still(rng, SCENE_PIXELS, SCENE_PIXELS, size, dice)
    return low_still(rng, SCENE_PIXELS, SCENE_PIXELS, size, dice, rng.uniform(_LOWEST, _HIGHEST))


def kept_scenes(folder: Path, seed: int, count: int) -> Iterator[Batch]:
    """At least `count` of them. Only those that are not yet in the folder are drawn."""
    for first in range(0, count, _SCENES_IN_A_FILE):
        if not (path := folder / f"scenes-{seed}-{first}.npz").exists():
            images, truth = as_batch([_draw((seed, first + n)) for n in range(_SCENES_IN_A_FILE)])
            np.savez(draft := folder / "draft.npz", images=images, truth=truth)
            draft.replace(path)
        with np.load(path) as kept:
            yield kept["images"], kept["truth"]
