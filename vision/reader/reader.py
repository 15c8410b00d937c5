"""Pixels to dice: the finder proposes places, close looks judge each, and the dice are compared."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from vision.dice import Die, Problem, Reading
from vision.pixels import Box, Image
from vision.reader.camera_height import CameraHeight
from vision.reader.finder import LIKELY_HEAT, DieFinder, Spot, finer_scale, usual_scales
from vision.reader.inputs import FINDER_DIE
from vision.reader.leaning import odds_of_tipping
from vision.reader.learned import LearnedFaces
from vision.reader.likeness import weighed_evidence
from vision.reader.looking import VIEWS, Looker, Mark
from vision.reader.low_reader import LowReader, with_sides
from vision.reader.low_verdicts import (
    LowVerdict,
    is_steep,
    needs_no_check,
    settles,
    with_sides_doubted,
)
from vision.reader.memory import DiceMemory
from vision.reader.network import WEIGHTS
from vision.reader.quality import is_blurred, is_dark
from vision.reader.tops import TopLooker
from vision.reader.verdicts import LIKELY_DIE, SURE_DIE, SURE_NOT_DIE, Verdict

_LARGEST_DIE = 0.8  # of the picture's shorter side
# Unlikely spots that get a glance. A patterned cloth offers hundreds.
_MOST_AT_ONE_SCALE, _MOST_AT_ALL_SCALES = 24, 60
_WORTH_A_LOOK, _WORTH_A_CLOSE_LOOK = -3.5, -1.5  # log odds of being a die
# If no mark is likelier, a few this poor may still be dice that are seen from low down.
_WORTH_A_GAUGE, _MOST_GAUGED = -6.0, 4
_CLOSE_LOOKS = VIEWS[2:3], VIEWS[3:], VIEWS[:2]
_SAME_PLACE = 0.62  # die widths
_CLAIM_OF_SIZE = 2
_SIZE_ERROR = 0.2  # the finder's, in the log of the size
_ODD_LOOKS = Problem.UNCLEAR, Problem.COVERED  # which a bold or spindly logo can cause by itself


def _urgency(problem: Problem) -> int:
    """Lowest first. A camera that is too low causes other doubts, and "unclear" says least."""
    return {Problem.LOW_ANGLE: -1, Problem.UNCLEAR: 1}.get(problem, 0)


def _worth_a_glance(image: Image, spots: list[Spot], die_size: float | None) -> list[Spot]:
    if die_size:  # the further from that size, the more heat it needs
        odd = (abs(math.log(spot.size / die_size)) - _SIZE_ERROR for spot in spots)
        spots = [s for s, by in zip(spots, odd, strict=True) if s.heat > min(by, LIKELY_HEAT)]
    # A tray that fills the picture, with dice for pips, looks much like one huge die.
    spots = [spot for spot in spots if spot.size < _LARGEST_DIE * min(image.shape[:2])]
    likely = [spot for spot in spots if spot.heat > LIKELY_HEAT]
    # Fine scales have far more places to be wrong in, and must not crowd out the others.
    unlikely = sorted(spots[len(likely) :], key=lambda spot: -spot.heat * spot.size)
    most = len(likely) + (_MOST_AT_ONE_SCALE if die_size else _MOST_AT_ALL_SCALES)
    return likely + unlikely[:most]


def _one_per_place(marks: list[Mark], least_evidence: float) -> list[Mark]:
    """Two dice cannot share a place, so a pip or a side face gives way to the die it is on."""

    def claim(mark: Mark) -> float:
        # A glinting pip can be a very convincing 1, but no die lies inside a plain die.
        return mark.evidence + _CLAIM_OF_SIZE * math.log(mark.spot.size) * (
            mark.evidence > SURE_DIE
        )

    kept: list[Mark] = []
    for mark in sorted(marks, key=claim, reverse=True):
        spot = mark.spot
        if mark.evidence > least_evidence and all(
            spot.distance(k.spot) > _SAME_PLACE * max(spot.size, k.spot.size) for k in kept
        ):
            kept.append(mark)
    return kept


def _spots(marks: list[Mark], least_evidence: float) -> list[Spot]:
    return [mark.spot for mark in _one_per_place(marks, least_evidence)]


class Reader:
    """Holds the networks. Use each reader from one thread only.

    A reader `at_table` sees one tray through one camera, and compares dice with earlier ones.
    """

    def __init__(self, weights: Path = WEIGHTS, at_table: bool = False) -> None:
        self._finder, self._looker = DieFinder(weights), Looker(weights)
        self._top_looker, self._memory, self._at_table = TopLooker(weights), DiceMemory(), at_table
        self._height = CameraHeight(self._top_looker)
        self._low_reader = LowReader(self._finder, self._looker, self._top_looker)
        self.learned = LearnedFaces()

    def read(
        self, image: Image, die_size: float | None = None, regions: Sequence[Box] | None = None
    ) -> Reading:
        """With `die_size` (pixels), only that scale is searched, which is much quicker.

        With `regions`, only dice whose centres lie in those boxes are looked for.
        """
        searched = regions
        if regions and die_size and self._height.is_low:
            searched = with_sides(regions, die_size)
        marks = self._marks(image, die_size, searched)
        verdicts = self._verdicts(image, marks, regions, quickly=bool(die_size))
        found = [(self._die(image, each), each.evidence > LIKELY_DIE) for each in verdicts]
        dice = tuple(die for die, is_likely in found if is_likely or not die.problem)
        maybes = tuple(die for die, is_likely in found if die.problem and not is_likely)
        if self._at_table:
            self._memory.note(image, [verdict.mark for verdict in verdicts])
        problems = [die.problem for die in dice + maybes if die.problem]
        if is_dark(image):
            problems = [Problem.DARK]
        elif not dice and is_blurred(image):  # blur can hide dice altogether
            problems = [Problem.BLURRED]
        return Reading(dice, min(problems, key=_urgency, default=None), maybes)

    def _marks(
        self, image: Image, die_size: float | None, regions: Sequence[Box] | None
    ) -> list[Mark]:
        def search(scales: list[float]) -> list[Mark]:
            spots = self._finder.find(image, scales, regions)
            return self._looker.glance(image, _worth_a_glance(image, spots, die_size))

        if die_size:
            return search([FINDER_DIE / die_size])
        scales = usual_scales(image)
        marks, finest = search(scales), scales[0]
        while finer := finer_scale(
            image, finest, [mark.spot.size for mark in marks if mark.evidence > LIKELY_DIE]
        ):
            marks, finest = marks + search([finer]), finer
        return marks

    def _verdicts(
        self, image: Image, marks: list[Mark], regions: Sequence[Box] | None, quickly: bool
    ) -> Sequence[Verdict]:
        """As seen from above or from low down, whichever the camera is."""
        height = self._height if self._at_table else CameraHeight(self._top_looker)
        from_above = cache(lambda: self._judged(image, marks, quickly))
        if not self._at_table and needs_no_check(image, from_above()):
            return from_above()
        was_low = height.is_low
        if not height.is_plainly_overhead:
            height.weigh(image, _spots(marks, _WORTH_A_CLOSE_LOOK))
        elif any(each.problem(image) is Problem.COCKED for each in from_above()):
            # That is how most dice look once a table's camera has been lowered.
            height.weigh(image, [each.mark.spot for each in from_above()])
        if height.is_unknown:
            height.weigh(image, _spots(marks, _WORTH_A_GAUGE)[:_MOST_GAUGED])
        if not (was_low or height.may_be_low):
            return from_above()
        tops = self._low_reader.tops(image, marks, regions)
        if not height.is_low:  # that search may have found more dice to judge by
            height.weigh(image, [mark.spot for mark in tops if mark.evidence > LIKELY_DIE])
        if height.is_low != was_low:  # their leans were measured in another way
            self._memory.forget_dice()
        from_low = [
            LowVerdict(each.mark, each.evidence, each.tipping, each.at_table, tops[each.mark])
            for each in self._compared(image, list(tops))
            if each.evidence > SURE_NOT_DIE
        ]
        if not height.is_low:
            return with_sides_doubted(image, from_above(), from_low)
        if not self._at_table and is_steep(from_low) and settles(image, from_above(), from_low):
            return from_above()
        return from_low

    def _judged(self, image: Image, marks: list[Mark], quickly: bool) -> list[Verdict]:
        """Every mark gets two looks, so that one fluke cannot be sure. Closer looks follow until
        it is plain, and unless reading `quickly` there is at least one."""
        hopeful = [mark for mark in marks if mark.evidence > _WORTH_A_LOOK]
        marks = self._looker.look(image, hopeful, VIEWS[1:2], large=False)
        verdicts = self._compared(image, _one_per_place(marks, _WORTH_A_CLOSE_LOOK))
        for done, views in enumerate(_CLOSE_LOOKS):
            plain = [each.mark for each in verdicts if each.is_plain and (quickly or done)]
            if doubtful := [each.mark for each in verdicts if each.mark not in plain]:
                marks = plain + self._looker.look(image, doubtful, views, large=True)
                verdicts = self._compared(image, _one_per_place(marks, _WORTH_A_CLOSE_LOOK))
        return [verdict for verdict in verdicts if verdict.evidence > SURE_NOT_DIE]

    def _compared(self, image: Image, marks: list[Mark]) -> list[Verdict]:
        earlier = self._memory.other_than(image, marks)
        evidence = weighed_evidence(marks, earlier)
        dice = [mark for mark, odds in zip(marks, evidence, strict=True) if odds > LIKELY_DIE]
        odds = odds_of_tipping(image, dice + earlier) if dice else ()
        tipping = dict(zip(dice, odds, strict=False))
        return [
            Verdict(mark, weighed, float(tipping.get(mark, 0)), self._at_table)
            for mark, weighed in zip(marks, evidence, strict=True)
            if weighed > _WORTH_A_CLOSE_LOOK
        ]

    def _die(self, image: Image, verdict: Verdict) -> Die:
        """Clear pips are never looked up, so nothing learned can change how they are read."""
        die = verdict.die(image)
        if die.problem is Problem.UNKNOWN_FACE:
            emblem = self._looker.emblem(*verdict.from_above(image))
            face = self.learned.face_of(emblem, self._memory.pip_faces)
            die = replace(die, emblem=emblem)
        elif self.learned.examples and die.problem in _ODD_LOOKS and verdict.may_be_a_flat_emblem:
            emblem = self._looker.emblem(*verdict.from_above(image))
            face = self.learned.unmistakable_face_of(emblem)
        else:
            return die
        if not face:
            return die
        known = verdict.chance_of_a_die
        return replace(die, face=face, confidence=known, problem=None, chances=(), emblem=emblem)
