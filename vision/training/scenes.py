"""Draws fresh training scenes on every spare core, for as long as training lasts."""

import math
import os
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import count
from multiprocessing import get_context

import cv2
import numpy as np

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.reader.inputs import EMBLEM
from vision.simulator.paint import log_uniform
from vision.simulator.stills import random_still
from vision.simulator.truth import Still, TrueDie

SCENE_PIXELS = 256
MOST_DICE = 26
COLUMNS = 15
X, Y, SIZE, FACE, LIE, PLAIN, TIPPED, CONTRAST, VISIBLE, SPIN = range(10)
BROADEST_X, BROADEST_Y, LOW_ELEVATION, LEAN_X, LEAN_Y = range(10, COLUMNS)
"""The columns of a scene's truth, which has a row for each die and zeros after them.
FACE counts from 0, and an arguable LIE is -1. PLAIN is 1 for a die that a person would know for
one. Teaching that a smudge is a die makes the networks see dice in every carpet, so the others
count neither as dice nor against. LOW_ELEVATION is 0 if the camera is overhead."""
_SCENES_IN_A_JOB = 8
_GRAZING = math.radians(18)

Batch = tuple[Image, Floats]
"""Scenes, channels first with the true ink as a fourth, and their truth."""


def _draw(seed: tuple[int, int]) -> Still:
    rng = np.random.default_rng(seed)
    kind = rng.random()
    if kind < 0.05:  # a photo is searched at every scale, so a giant pip must not pass for a 1
        size, dice = log_uniform(rng, 110, 320), int(rng.integers(1, 4))
    elif kind < 0.065:  # nor a huddle of tiny dice for a 5
        size, dice = rng.uniform(7, 11), 10
    else:  # if only empty scenes were cluttered, clutter would come to mean "no dice"
        fewest, most = (0, 3) if kind < 0.27 else (4, 13)
        size, dice = log_uniform(rng, 18, 60), int(rng.integers(fewest, most + 1))
    return random_still(rng, SCENE_PIXELS, SCENE_PIXELS, size, dice)


def _row(die: TrueDie, in_front: list[TrueDie], elevation: float) -> tuple[float, ...]:
    underneath = any(math.dist((die.x, die.y), (d.x, d.y)) < 0.6 * die.size for d in in_front)
    unspoilt = die.visible > 0.55 and die.lie is not Lie.BLURRED
    shows = (die.contrast > 1.15 and unspoilt) or max(die.contrast, die.outline) > 2.5
    mere_specks = die.face < 3 and not die.has_emblem and die.edge < 0.15
    plain = shows and die.visible > 0.2 and not (underneath or mere_specks)
    if elevation:  # its sides show it for a die, even if its top is too thin to measure
        plain = die.visible > 0.2 and (
            max(die.contrast, die.outline) > 1.15 or elevation < _GRAZING
        )
    face, lie = EMBLEM if die.has_emblem else die.face - 1, -1 if die.lie is None else die.lie
    clarity, pose = (die.contrast, die.visible), (die.spin, *die.broadest, elevation, *die.lean)
    return die.x, die.y, die.size, face, lie, plain, die.tipped, *clarity, *pose


def as_batch(stills: list[Still]) -> Batch:
    truth = np.zeros((len(stills), MOST_DICE, COLUMNS), np.float32)
    for rows, still in zip(truth, stills, strict=True):
        for n, die in enumerate(still.dice):
            rows[n] = _row(die, still.dice[n + 1 :], still.elevation or 0)
    images = [np.dstack([still.image, still.ink]).transpose(2, 0, 1) for still in stills]
    return np.ascontiguousarray(images), truth


def _draw_batch(seed: int, job: int) -> Batch:
    cv2.setNumThreads(1)
    return as_batch([_draw((seed, job * _SCENES_IN_A_JOB + n)) for n in range(_SCENES_IN_A_JOB)])


class SceneStream:
    def __init__(self, seed: int, workers: int) -> None:
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which have a core each
        self._pool = ProcessPoolExecutor(workers, get_context("spawn"))
        self._seed, self._jobs = seed, count()
        self._pending = {self._order() for _ in range(3 * workers)}

    def _order(self) -> Future[Batch]:
        return self._pool.submit(_draw_batch, self._seed, next(self._jobs))

    def take(self, block: bool) -> list[Batch]:
        """Whatever has been drawn since the last call."""
        done, self._pending = wait(self._pending, None if block else 0, FIRST_COMPLETED)
        self._pending |= {self._order() for _ in done}
        return [job.result() for job in done]

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
