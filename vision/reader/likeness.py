"""Dice used together are much of a size and often of a colour, which settles doubtful marks."""

import math
from collections.abc import Sequence

import numpy as np

from vision.pixels import Floats
from vision.reader.looking import Mark

_HUE_SPREAD, _LIGHT_SPREAD = 0.13, 0.5  # in the log of a colour, among dice of one set
_SAME_SIZE_WITHIN, _ODD_SIZE_BEYOND = 0.15, 0.4  # in the log of the size
# Log odds, set on simulated throws and real photos.
_BEYOND_DOUBT = 5.0
_SAME_SIZE, _SAME_COLOUR, _UNLIKE_THE_SET = 1.0, 1.5, -2.5


def _appearances(marks: Sequence[Mark]) -> Floats:
    """The log of each size, then the body's colour, in which dice of a set are under 1 apart."""
    bodies = np.log(np.array([mark.colour for mark in marks]) + 14.0)
    lights = bodies.mean(1, keepdims=True)
    sizes = [[math.log(mark.spot.size)] for mark in marks]
    return np.hstack([sizes, (bodies - lights) / _HUE_SPREAD, lights / _LIGHT_SPREAD])


def weighed_evidence(marks: Sequence[Mark], earlier: Sequence[Mark]) -> list[float]:
    """For each mark, once it is compared with the plain dice here and those seen earlier."""
    evidence = np.array([mark.evidence for mark in marks])
    plain = [mark for mark in marks if mark.evidence > _BEYOND_DOUBT]
    if not (marks and (plain or earlier)):
        return [float(odds) for odds in evidence]
    appearances = _appearances([*marks, *plain, *earlier])
    these, dice = appearances[: len(marks)], appearances[len(marks) :]
    gaps = these[:, None] - dice
    size_gaps = np.abs(gaps[..., 0])
    if len(dice) > 1:  # a speck that is a tenth the size of the dice must not vouch for itself
        size_gaps[np.flatnonzero(evidence > _BEYOND_DOUBT), range(len(plain))] = np.inf
    odd_size = size_gaps.min(1)
    odd_colour = np.linalg.norm(gaps[..., 1:], axis=2).min(1)
    evidence -= np.clip((odd_size - _ODD_SIZE_BEYOND) * 8, 0, 6)
    evidence += (odd_size < _SAME_SIZE_WITHIN) * (_SAME_SIZE + _SAME_COLOUR * (odd_colour < 1))
    spread = np.linalg.norm(dice[:, 1:] - dice[:, 1:].mean(0), axis=1)
    if len(dice) > 2 and spread.mean() < 1:  # one matching set
        unlike = np.maximum(odd_colour - 1.2, (odd_size - _SAME_SIZE_WITHIN) * 8)
        evidence += _UNLIKE_THE_SET * np.clip(unlike, 0, 1)
    return [float(odds) for odds in evidence]
