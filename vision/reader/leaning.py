"""Finds a die that leans against the others.

A flat die shows a little of its sides, by an amount that changes steadily across the picture. A die
that is tipped may look flat by itself, as if seen from elsewhere, but it breaks that pattern.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision.dice import Lie
from vision.pixels import Floats, Image
from vision.reader.looking import Mark

# The pattern is the lean in the middle of the picture (x and y), and its growth across the longer
# side. These are its usual value and spread, in half-widths of a die.
_USUAL, _SPREAD = np.array([0, 0, 0.65]), np.array([0.22, 0.22, 0.35])
_LEAST_ERROR, _ERROR_GROWTH = 0.035, 1.5  # the networks are surer of a lean than real dice allow
_TAIL = 6  # degrees of freedom of the errors, which have longer tails than a normal curve's
_PLAINLY_FLAT = -1.0  # log odds
_TIPPED_AREA = 2.2  # the lean of a tipped die may be anywhere in a disc about this big


def odds_of_tipping(image: Image, marks: Sequence[Mark]) -> Floats:
    """For each die, how much likelier its lean is if it is tipped, as a log."""
    extent = np.array(image.shape[1::-1])
    places = (np.array([(mark.spot.x, mark.spot.y) for mark in marks]) - extent / 2) / extent.max()
    terms = np.dstack([np.broadcast_to(np.eye(2), (len(marks), 2, 2)), places])
    leans = np.array([mark.lean for mark in marks]) - terms @ _USUAL
    errors = np.array([mark.lean_error for mark in marks])
    variances = _LEAST_ERROR**2 + (errors * _ERROR_GROWTH) ** 2
    looks_flat = trust = 1 - np.array([mark.lies[Lie.COCKED] for mark in marks])
    for _ in range(3):  # each pass trusts a tipped die less
        weighted = terms.swapaxes(1, 2) * (trust / variances)[:, None, None]
        own_precision, own_pull = weighted @ terms, weighted @ leans[..., None]
        # Each die is compared with the pattern of all the others.
        doubt = np.linalg.inv(np.diag(_SPREAD**-2.0) + own_precision.sum(0) - own_precision)
        misses = leans - (terms @ doubt @ (own_pull.sum(0) - own_pull))[..., 0]
        spreads = variances + np.einsum("nij,njk,nik->n", terms, doubt, terms) / 2
        surprise = (_TAIL / 2 + 1) * np.log1p((misses**2).sum(1) / spreads / _TAIL)
        odds: Floats = surprise + np.log(math.tau * spreads / _TIPPED_AREA)
        if odds.max() < _PLAINLY_FLAT:
            break
        trust = looks_flat / (1 + np.exp(odds - 2))
    return odds
