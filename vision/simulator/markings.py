"""The pips, emblems and panels on a die's faces. Vectors are stored as 3 x pixels, in die space."""

from typing import NamedTuple

import numpy as np

from vision.pixels import Floats
from vision.simulator.cube import FACE_AT
from vision.simulator.emblems import SHEET_PIXELS
from vision.simulator.styles import DieStyle

_FAR = np.float32(9)


class Markings(NamedTuple):
    """A value for each point of a die's surface."""

    face: Floats
    ink: Floats
    """1 on a pip or an emblem."""
    paint: Floats
    """How much of the pips' colour shows, after wear, rings and small print."""
    panel: Floats
    """How much of the panel's colour shows."""
    slope: Floats
    """Of the dimple."""
    from_pip: Floats
    """The distance to the nearest pip, in its radii."""
    outwards: Floats
    """The way from that pip, as a unit vector."""


def _edge(inside: Floats) -> Floats:
    """1 where a distance in half-widths is positive, with a soft edge."""
    share: Floats = np.clip(inside * 30 + 0.5, 0, 1)
    return share


def _distance(offset: Floats, squareness: float) -> Floats:
    distances: Floats = (np.abs(offset) ** squareness).sum(0) ** (1 / squareness)
    return distances


def _sampled(sheet: Floats, place: Floats, sign: Floats) -> Floats:
    cells = np.clip((place * np.stack([sign, np.ones_like(sign)]) + 1) / 2, 0, 0.999)
    columns, rows = (cells * SHEET_PIXELS).astype(np.intp)
    shares: Floats = sheet[rows, columns]
    return shares


def markings_at(style: DieStyle, points: Floats) -> Markings:
    each = np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    sign = np.sign(points[axis, each])
    face = FACE_AT[axis, (sign > 0).astype(np.intp)]
    across = np.stack([(axis + 1) % 3, (axis + 2) % 3])
    spacings, radii, has_pip = style.layout
    spacing, radius, place = spacings[:, face], radii[face], points[across, each]
    cell = np.clip(np.rint(place / spacing), -1, 1)
    offset = (place - cell * spacing) / radius
    cell_number = (cell[0] * 3 + cell[1] + 4).astype(np.intp)
    from_pip = np.where(has_pip[face, cell_number], _distance(offset, style.squareness), _FAR)
    ink = _edge((1 - from_pip) * radius)
    outwards = np.zeros_like(points)
    outwards[across, each] = offset / (from_pip + 1e-3)
    slope = outwards * (-from_pip * ink * style.dimple)
    paint = ink * style.paint[cell_number]
    if style.hollow:
        paint *= 1 - style.hollow * np.clip(2.4 - from_pip * 4, 0, 1)
    if style.pip_groove:
        inner, outer = style.pip_groove
        paint *= 1 - _edge(np.minimum(from_pip - inner, outer - from_pip) * radius)
    if style.ring_paint:
        ring = np.abs(_distance(place, 2) - style.ring_radius)
        paint = np.maximum(paint, _edge(0.015 - ring) * style.ring_paint)
    for number, sheet in style.small_print.items():
        if (on := face == number).any():
            paint[on] = np.maximum(paint[on], _sampled(sheet, place[:, on], sign[on]))
    for number, sheet in style.emblems.items():
        if (on := face == number).any():
            paint[on] = ink[on] = _sampled(sheet, place[:, on], sign[on])
    panel = np.zeros_like(ink)
    if style.panel:
        panel = _edge(style.panel.radius - _distance(place, style.panel.squareness))
    return Markings(face, ink, paint, panel, slope, from_pip, outwards)
