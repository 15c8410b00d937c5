"""Dice thrown together are much of a size and often of a colour, which settles doubtful marks."""

import math
from collections.abc import Sequence

import numpy as np

from vision.pixels import Floats, Image
from vision.reader.inputs import crop_die
from vision.reader.looking import Sighting

_BEYOND_DOUBT = 6.0
_HUE_SPREAD, _LIGHT_SPREAD = 0.13, 0.5  # in the log of a colour, among dice of one set
_SAME_SIZE, _SAME_COLOUR, _STRANGER = 1.0, 1.5, -2.5


def _colour(image: Image, seen: Sighting) -> Floats:
    """Of its body, scaled so that two dice of a set are less than 1 apart."""
    face = crop_die(image, seen.spot.x, seen.spot.y, seen.spot.size * 0.42, 10)
    body = np.log(
        np.sort(face.reshape(-1, 3), axis=0)[49:51].mean(0) + 14
    )  # the median, but quicker
    return np.append((body - body.mean()) / _HUE_SPREAD, body.mean() / _LIGHT_SPREAD)


def with_kinship(image: Image, sightings: Sequence[Sighting]) -> list[float]:
    """The evidence for each, once the others are taken into account."""
    if not sightings:
        return []
    evidence = np.array([seen.evidence for seen in sightings])
    sizes = np.array([math.log(seen.spot.size) for seen in sightings])
    oddness = np.abs(sizes - np.median(sizes[evidence > evidence.max() - 3]))
    weighed = evidence - np.clip((oddness - 0.4) * 8, 0, 6)
    certain = weighed > _BEYOND_DOUBT
    if certain.any() and not certain.all():
        colours = np.array([_colour(image, seen) for seen in sightings])
        apart = np.linalg.norm(colours[:, None] - colours, axis=2)
        np.fill_diagonal(apart, np.inf)
        nearest = apart[:, certain].min(1)
        oddness = np.abs(sizes - np.median(sizes[certain]))
        weighed += (oddness < 0.15) * (_SAME_SIZE + _SAME_COLOUR * (nearest < 1))
        spread = np.linalg.norm(colours[certain] - np.median(colours[certain], axis=0), axis=1)
        if len(spread) > 2 and spread.max() < 1.5:  # one matching set
            weighed += _STRANGER * np.clip(np.maximum(nearest - 1.2, (oddness - 0.15) * 8), 0, 1)
    return [float(odds) for odds in weighed]
