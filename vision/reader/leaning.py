"""Finds a die that leans against the others.

A flat die shows a little of its sides, by an amount that changes steadily across the picture. A die
that is tipped may look flat by itself, as if seen from elsewhere, but it breaks that pattern.
"""

import math

import numpy as np

from vision.pixels import Floats

_TILT = 0.22  # the spread of the lean in the middle of a picture
_PERSPECTIVE, _PERSPECTIVE_SPREAD = 0.65, 0.3  # how it grows across the picture's longer side
_ERROR = 0.085  # in measuring it
_TIPPED_AREA = 2.2  # the lean of a tipped die may be anywhere in a disc about this big


def odds_of_tipping(places: Floats, leans: Floats) -> Floats:
    """Log odds for each die. `places` are from the picture's middle, in its longer sides."""
    count, flat = len(places), places.reshape(-1)
    covariance = np.kron(np.ones((count, count)), np.eye(2)) * _TILT**2
    covariance += np.outer(flat, flat) * _PERSPECTIVE_SPREAD**2 + np.eye(2 * count) * _ERROR**2
    precision = np.linalg.inv(covariance)
    # Each die's distance from what all the others predict, without refitting for each.
    pull = precision @ (leans.reshape(-1) - flat * _PERSPECTIVE)
    variance = 1 / np.diag(precision)
    surprise = (pull**2 * variance + np.log(math.tau * variance)) / 2
    odds: Floats = surprise.reshape(count, 2).sum(1) - math.log(_TIPPED_AREA)
    return odds
