"""Pixels to dice: the finder proposes places, close looks judge each, and the dice are compared."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

from vision.dice import Die, Lie, Problem, Reading
from vision.pixels import Box, Image
from vision.reader.finder import WEIGHTS, DieFinder, Spot
from vision.reader.inputs import FINDER_DIE
from vision.reader.kinship import with_kinship
from vision.reader.leaning import odds_of_tipping
from vision.reader.looking import Looker, Sighting, View
from vision.reader.quality import is_blurred, is_dark

_SEARCH_PIXELS = 450_000  # the finest search level; it sets the smallest die that can be found
_LARGEST_DIE = 0.65  # of the picture's shorter side
_LEAST_HEAT, _LIKELY_HEAT = 0.12, 0.6
_MOST_UNLIKELY = 16  # a patterned cloth offers hundreds
_SECOND_LOOK = (View(1.03, -1, -1, swapped=True),)
_MORE_LOOKS = (View(0.92, -1, 1), View(1.08, 1, -1), View(0.96, 1, 1, swapped=True))
_PLAIN_FACE, _SURE_FACE = 0.995, 0.92
# The rest are log odds. Between the first two, the reader is not sure that a spot holds a die.
_SURE_NOT_DIE, _SURE_DIE = -0.5, 2.0
_DIE, _WORTH_A_LOOK, _PLAIN_DIE = 0.5, -4.0, 5.0
_TIPPED, _STACKED, _USUAL_STACKING = 0.0, 2.3, -4.0
_TRUST_IN_LEANS = 0.25  # their errors have longer tails than the odds of tipping allow for


@dataclass(eq=False)
class _Verdict:
    seen: Sighting
    evidence: float
    """That it is a die, with the other dice taken into account."""
    tipping: float = 0
    stacking: float = -math.inf

    def die(self, image: Image) -> Die:
        spot, faces = self.seen.spot, self.seen.faces
        confidence = float(faces.max()) / (1 + math.exp(-self.evidence))
        face, problem = int(faces.argmax()) + 1, self._problem(image)
        return Die(face, spot.x, spot.y, spot.size, confidence, problem, tuple(faces.tolist()))

    def _problem(self, image: Image) -> Problem | None:
        spot, lies = self.seen.spot, self.seen.lies
        if self.evidence <= _DIE:
            return Problem.UNCLEAR
        if self.stacking > _STACKED:
            return Problem.STACKED
        if lies[Lie.COVERED] + lies[Lie.BLURRED] > 0.5:
            height, width = image.shape[:2]
            at_edge = min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.6 * spot.size
            return (
                Problem.BLURRED
                if lies[Lie.BLURRED] > lies[Lie.COVERED]
                else Problem.OUT_OF_FRAME
                if at_edge
                else Problem.COVERED
            )
        looks_tipped = math.log((lies[Lie.COCKED] + 1e-4) / (lies[Lie.FLAT] + 1e-4))
        if _TRUST_IN_LEANS * self.tipping + looks_tipped > _TIPPED:
            return Problem.COCKED
        return (
            None
            if self.evidence > _SURE_DIE and self.seen.faces.max() > _SURE_FACE
            else Problem.UNCLEAR
        )


def _scales(image: Image, die_size: float | None) -> list[float]:
    if die_size:
        return [FINDER_DIE / die_size]
    height, width = image.shape[:2]
    finest = min(1, math.sqrt(_SEARCH_PIXELS / (height * width)))
    levels = max(1, int(math.log2(min(height, width) * finest / 32)) + 1)
    return [finest / 2**level for level in range(levels)]


def _worth_a_glance(image: Image, spots: list[Spot]) -> list[Spot]:
    # A tray that fills the picture, with dice for pips, looks much like one huge die.
    spots = [spot for spot in spots if spot.size < _LARGEST_DIE * min(image.shape[:2])]
    if not (likely := [spot.size for spot in spots if spot.heat > _LIKELY_HEAT]):
        return spots
    smallest, largest = min(likely) * 0.6, max(likely) / 0.6
    kept = [s for s in spots if s.heat > _LIKELY_HEAT / 2 or smallest < s.size < largest]
    return kept[: 2 * len(likely) + _MOST_UNLIKELY]


def _one_per_place(sightings: list[Sighting]) -> list[Sighting]:
    """Two dice cannot share a place, so a pip or a side face gives way to the die it is on."""
    kept: list[Sighting] = []
    for seen in sorted(sightings, key=lambda seen: -seen.evidence):
        spot = seen.spot
        if all(spot.distance(k.spot) > 0.62 * max(spot.size, k.spot.size) for k in kept):
            kept.append(seen)
    return kept


def _weighed(image: Image, sightings: list[Sighting], least: float) -> list[_Verdict]:
    verdicts = map(_Verdict, sightings, with_kinship(image, sightings))
    return [verdict for verdict in verdicts if verdict.evidence > least]


def _is_plain(seen: Sighting) -> bool:
    return bool(
        seen.evidence > _PLAIN_DIE and seen.faces.max() > _PLAIN_FACE and seen.lies[Lie.FLAT] > 0.7
    )


class Reader:
    """Holds the networks. Use each reader from one thread only."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._looker = DieFinder(weights), Looker(weights)

    def read(
        self, image: Image, die_size: float | None = None, regions: Sequence[Box] | None = None
    ) -> Reading:
        """With `die_size` (pixels), only that scale is searched, which is much quicker.

        With `regions`, only dice whose centres lie in those boxes are looked for.
        """
        scales = _scales(image, die_size)
        if regions is None:
            spots = self._finder.find(image, scales, _LEAST_HEAT)
        else:
            spots = self._finder.find_within(image, regions, scales, _LEAST_HEAT)
        verdicts = self._judged(image, _worth_a_glance(image, spots))
        sound = [verdict for verdict in verdicts if verdict.evidence > _DIE]
        self._check_lying_flat(image, sound)
        dice = tuple(verdict.die(image) for verdict in sound)
        maybes = tuple(verdict.die(image) for verdict in verdicts if verdict.evidence <= _DIE)
        problems = [die.problem for die in dice + maybes if die.problem]
        if is_dark(image):
            problems = [Problem.DARK]
        elif not dice and is_blurred(image):  # blur can hide dice altogether
            problems = [Problem.BLURRED]
        return Reading(
            dice, min(problems, key=lambda code: code == Problem.UNCLEAR, default=None), maybes
        )

    def _judged(self, image: Image, spots: list[Spot]) -> list[_Verdict]:
        """Every die gets two looks, so that one fluke cannot be sure, and a doubtful one five."""
        looker = self._looker
        hopeful = [seen for seen in looker.glance(image, spots) if seen.evidence > _WORTH_A_LOOK]
        placed = _one_per_place(looker.look_again(image, hopeful, _SECOND_LOOK))
        live = [verdict.seen for verdict in _weighed(image, placed, _SURE_NOT_DIE - 1.5)]
        doubtful = looker.look_again(
            image, [seen for seen in live if not _is_plain(seen)], _MORE_LOOKS
        )
        return _weighed(image, [*filter(_is_plain, live), *doubtful], _SURE_NOT_DIE)

    def _check_lying_flat(self, image: Image, verdicts: list[_Verdict]) -> None:
        if not verdicts:
            return
        spots, extent = [verdict.seen.spot for verdict in verdicts], np.array(image.shape[1::-1])
        places = (np.array([(spot.x, spot.y) for spot in spots]) - extent / 2) / extent.max()
        tipping = odds_of_tipping(places, np.array([verdict.seen.lean for verdict in verdicts]))
        stacking = self._looker.odds_of_stacking(image, spots, [View()])
        for n, spot in enumerate(spots):
            if stacking[n] > _STACKED - 3:
                (stacking[n],) = self._looker.odds_of_stacking(
                    image, [spot], (View(), *_MORE_LOOKS)
                )
        for n, verdict in enumerate(verdicts):
            # Some sets look a little stacked all over, so a die must stand out from the others.
            others = median(stacking[:n] + stacking[n + 1 :] or [_USUAL_STACKING])
            verdict.tipping = float(tipping[n])
            verdict.stacking = stacking[n] - (others - _USUAL_STACKING) / 2
