"""Pixels to dice: the finder proposes places, and the face network judges each."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from vision.dice import Die, Lie, Reading
from vision.finder import WEIGHTS, DieFinder, Spot, load_network
from vision.inputs import FACES, FINDER_DIE, IS_DIE, LIES, PLACE, crop_die, face_input
from vision.pixels import Floats, Image
from vision.quality import is_blurred, is_dark

_SEARCH_PIXELS = 450_000  # the finest search level; it sets the smallest die that can be found
_LARGEST_DIE = 0.65  # of the picture's shorter side
_LEAST_HEAT = 0.12
_SURE_FACE = 0.9
_SURE_FLAT = 0.5
# Evidence is log odds that a spot holds a die. Between these two, the reader is not sure.
_SURE_NOT_DIE, _SURE_DIE = -0.5, 2.0
_DIE = 0.5


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Floats = powers / powers.sum(-1, keepdims=True)
    return chances


@dataclass(frozen=True, eq=False)
class _Verdict:
    """What several looks at one spot say, on average."""

    spot: Spot
    evidence: float
    faces: Floats
    lies: Floats

    def die(self, image: Image) -> Die:
        spot, confidence = self.spot, float(self.faces.max()) / (1 + math.exp(-self.evidence))
        return Die(
            int(self.faces.argmax()) + 1, spot.x, spot.y, spot.size, confidence, self.problem(image)
        )

    def problem(self, image: Image) -> str | None:
        if self.evidence > _DIE and self.lies[Lie.FLAT] < _SURE_FLAT:
            lie = Lie(int(self.lies[1:].argmax()) + 1)
            (height, width), spot = image.shape[:2], self.spot
            at_edge = min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.6 * spot.size
            return "out-of-frame" if at_edge and lie is Lie.COVERED else lie.name.lower()
        return None if self.evidence > _SURE_DIE and self.faces.max() > _SURE_FACE else "unclear"


def _scales(image: Image, die_size: float | None) -> list[float]:
    if die_size:
        return [FINDER_DIE / die_size]
    height, width = image.shape[:2]
    finest = min(1, math.sqrt(_SEARCH_PIXELS / (height * width)))
    levels = max(1, int(math.log2(min(height, width) * finest / 32)) + 1)
    return [finest / 2**level for level in range(levels)]


def _one_per_place(verdicts: list[_Verdict]) -> list[_Verdict]:
    """Two dice cannot share a place, so a pip or a side face gives way to the die it is on."""
    kept: list[_Verdict] = []
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.evidence):
        spot = verdict.spot
        if all(spot.distance(k.spot) > 0.62 * max(spot.size, k.spot.size) for k in kept):
            kept.append(verdict)
    return kept


def _two_faces_up(one: _Verdict, other: _Verdict) -> bool:
    """Two top faces that are too close to be two dice belong to one die on its edge."""
    small, large = sorted((one.spot.size, other.spot.size))
    return (
        min(one.evidence, other.evidence) > _SURE_DIE
        and large < 1.3 * small
        and 0.3 * small < one.spot.distance(other.spot) < 0.75 * small
    )


def _weighed_by_size(verdicts: list[_Verdict]) -> list[_Verdict]:
    """Dice thrown together are much of a size, so an odd one needs stronger evidence."""
    if not verdicts:
        return []
    best = verdicts[0].evidence
    usual = median(verdict.spot.size for verdict in verdicts if verdict.evidence > best - 3)

    def oddness(verdict: _Verdict) -> float:
        return min(max(abs(math.log(verdict.spot.size / usual)) - 0.4, 0) * 8, 6)

    return [replace(verdict, evidence=verdict.evidence - oddness(verdict)) for verdict in verdicts]


class Reader:
    """Holds the two networks. Use each reader from one thread only."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder = DieFinder(weights)
        self._faces = load_network(weights / "faces.onnx")

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """With `die_size` (pixels), only that scale is searched, which is much quicker."""
        spots = self._finder.find(image, _scales(image, die_size), _LEAST_HEAT)
        # A tray that fills the picture, with dice for pips, looks much like one huge die.
        spots = [spot for spot in spots if spot.size < _LARGEST_DIE * min(image.shape[:2])]
        judged = self._judge(image, self._centred(image, spots))
        verdicts = _weighed_by_size(_one_per_place(judged))
        verdicts = [verdict for verdict in verdicts if verdict.evidence > _SURE_NOT_DIE]
        dice = tuple(verdict.die(image) for verdict in verdicts if verdict.evidence > _DIE)
        maybes = tuple(verdict.die(image) for verdict in verdicts if verdict.evidence <= _DIE)
        if is_dark(image):
            return Reading(dice, "dark")
        if not dice and is_blurred(image):  # blur can hide dice altogether
            return Reading(dice, "blurred")
        if any(_two_faces_up(verdict, other) for verdict in verdicts for other in judged):
            return Reading(dice, "cocked")
        problems = [problem for verdict in verdicts if (problem := verdict.problem(image))]
        return Reading(
            dice, min(problems, key=lambda code: code == "unclear", default=None), maybes
        )

    def _look(self, crops: list[Image]) -> Floats:
        self._faces.setInput(np.ascontiguousarray(face_input(np.stack(crops))))
        return self._faces.forward()

    def _centred(self, image: Image, spots: list[Spot]) -> list[Spot]:
        """A first look drops what is plainly no die, and measures the rest more exactly."""
        if not spots:
            return []
        looks = self._look([crop_die(image, spot.x, spot.y, spot.size) for spot in spots])
        centred = []
        for spot, look in zip(spots, looks, strict=True):
            if look[IS_DIE] > -2:
                right, down, growth = np.clip(look[PLACE], -0.4, 0.4).tolist()
                x, y = spot.x + right * spot.size, spot.y + down * spot.size
                centred.append(Spot(x, y, spot.size * math.exp(growth), spot.heat))
        return centred

    def _judge(self, image: Image, spots: list[Spot]) -> list[_Verdict]:
        """Two more looks, turned and zoomed differently, so that one fluke cannot be sure."""
        if not spots:
            return []
        crops = []
        for spot in spots:
            crops.append(crop_die(image, spot.x, spot.y, spot.size * 0.95)[::-1, ::-1])
            crops.append(cv2.transpose(crop_die(image, spot.x, spot.y, spot.size * 1.05)))
        looks = self._look(crops).reshape(len(spots), 2, -1)
        heat = np.array([spot.heat for spot in spots]).clip(max=0.99)
        evidence = (looks[..., IS_DIE].mean(1) + np.log(heat / (1 - heat))).tolist()
        faces, lies = _softmax(looks[..., FACES]).mean(1), _softmax(looks[..., LIES]).mean(1)
        return [_Verdict(*parts) for parts in zip(spots, evidence, faces, lies, strict=True)]
