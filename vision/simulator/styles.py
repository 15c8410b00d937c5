"""What a die is made of, and the many kinds that people own."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.paint import any_colour, any_heading, clouds, floats, hsv, log_uniform


@dataclass(frozen=True, eq=False)
class Streak:
    """A strip light, mirrored in a face that is not quite flat. Lengths are in half-widths."""

    across: Floats
    shift: float
    bow: float
    wiggle: float
    pull: float
    """How far it swerves at a pip, where the plastic has sunk."""
    width: float
    power: float
    fade: float
    halo: float
    """How brightly it lights the lips of the pips that it passes."""


@dataclass(frozen=True, eq=False)
class DieStyle:
    """Lengths are in half-widths of the die. The defaults are a plain ivory die."""

    body: Floats = field(default_factory=lambda: floats(0.86, 0.93, 0.95))
    pips: Floats = field(default_factory=lambda: np.full((7, 3), 0.07, np.float32))
    """A colour for each face; row 0 is unused."""
    pip_radius: float = 0.2
    one_radius: float = 0.22
    spacing: float = 0.52
    six_spacing: tuple[float, float] = (0.48, 0.54)
    bevel: float = 0.2
    ball: float = 1.6
    """The radius of the sphere that cuts the corners off."""
    dimple: float = 0.6
    gloss: float = 0.25
    shininess: float = 40
    veins: Floats | None = None
    """A square texture of colours, added to the body's."""
    glow: float = 0
    """Light scattered inside the die, which evens out its faces and hides its edges."""
    hollow: float = 0
    """How much of the paint has worn from the middle of each pip."""
    paint: Floats = field(default_factory=lambda: np.ones(9, np.float32))
    """How much is left in the pip at each place of the three by three grid."""
    clarity: float = 0
    """0 is opaque; nearer 1, the far faces and their pips show through."""
    rim: float = 0
    """How brightly the top face's edge catches the light."""
    rim_side: Floats = field(default_factory=lambda: floats(1, 0, 0, 0))
    """Where: a direction, then how much the far side and the whole edge share in it."""
    streak: Streak | None = None


def _body_colour(rng: Generator) -> Floats:
    kind = rng.random()
    if kind < 0.32:
        return hsv(rng.uniform(0.08, 0.17), rng.uniform(0, 0.25), rng.uniform(0.8, 1))
    if kind < 0.44:
        return hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.06, 0.25))
    if kind < 0.54:
        return hsv(rng.uniform(0.06, 0.13), rng.uniform(0.3, 0.8), rng.uniform(0.45, 0.95))
    if kind < 0.68:
        return hsv(rng.uniform(-0.04, 0.02), rng.uniform(0.6, 1), rng.uniform(0.35, 0.95))
    return hsv(rng.random(), rng.uniform(0.55, 1), rng.uniform(0.25, 1))


def _contrast(one: Floats, other: Floats) -> float:
    gap = one - other
    return abs(float(gap @ floats(0.15, 0.55, 0.3))) + 0.3 * float(np.abs(gap).max())


def _pip_colour(rng: Generator, body: Floats) -> Floats:
    while True:
        kind = rng.random()
        if kind < 0.36:
            colour = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.25))
        elif kind < 0.72:
            colour = hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.2), rng.uniform(0.6, 1))
        elif kind < 0.84:
            colour = hsv(rng.uniform(0.09, 0.17), rng.uniform(0.5, 1), rng.uniform(0.5, 0.95))
        elif kind < 0.93:
            colour = hsv(rng.uniform(-0.03, 0.02), rng.uniform(0.7, 1), rng.uniform(0.45, 0.9))
        else:
            colour = any_colour(rng)
        if _contrast(colour, body) > rng.uniform(0.18, 0.4):
            return colour


def _veins(rng: Generator) -> Floats:
    """Marbling, speckle or grain."""
    pattern = clouds(rng, 64, 64, log_uniform(rng, 2, 24))
    if rng.random() < 0.25:
        pattern = np.sin(pattern * 1.5 + np.arange(64, dtype=np.float32) * rng.uniform(0.5, 2))
    shares: Floats = np.clip(pattern * rng.uniform(0.3, 1) + 0.3, 0, 1) * rng.uniform(0.3, 1)
    return shares


def _marbling(rng: Generator, body: Floats, pips: Floats) -> Floats:
    """Up to three other colours in the body, none of them close to the pips'."""
    tints = np.zeros((64, 64, 3), np.float32)
    for _ in range(rng.choice([1, 1, 2, 3])):
        colour = body * rng.uniform(0.35, 1.5) if rng.random() < 0.5 else any_colour(rng)
        if _contrast(colour, pips) > 0.2:
            tints += (np.clip(colour, 0, 1) - body - tints) * _veins(rng)[..., None]
    return tints


def _faded_pips(rng: Generator) -> Floats:
    faded = (rng.random(9) < 0.25) * rng.uniform(0.2, 0.68, 9) * (rng.random() < 0.14)
    return np.asarray(faded, np.float32)


def random_streak(rng: Generator) -> Streak:
    return Streak(
        across=any_heading(rng),
        shift=rng.normal(0, 0.25),
        bow=rng.normal(0, 0.4),
        wiggle=rng.normal(0, 0.08),
        pull=rng.normal(0, 0.35),
        width=log_uniform(rng, 0.04, 0.19),
        power=rng.uniform(0.3, 1.3),
        fade=rng.normal(0, 0.8),
        halo=max(rng.uniform(-0.4, 1.1), 0),
    )


def random_style(rng: Generator) -> DieStyle:
    body = _body_colour(rng)
    pips = np.tile(_pip_colour(rng, body), (7, 1))
    if rng.random() < 0.12:  # pips that differ from the body in hue far more than in brightness
        body = hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.1, 0.33))
        pips[:] = hsv(rng.normal(0, 0.04), rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.7))
    elif rng.random() < 0.08:  # gold on red, or grey on blue: little lighter than the body
        body = hsv(rng.choice([0, rng.random()]), rng.uniform(0.5, 0.95), rng.uniform(0.3, 0.7))
        pips[:] = hsv(rng.uniform(0.06, 0.14), rng.uniform(0, 0.7), rng.uniform(0.55, 0.75))
    ball = rng.uniform(1.3, 1.48) if rng.random() < 0.5 else rng.uniform(1.48, 1.75)
    spacing = rng.uniform(0.36, 0.54 if ball < 1.42 else 0.62)
    radius = min(rng.uniform(0.1, 0.3), spacing * 0.54)
    one_radius = radius
    red = hsv(rng.uniform(-0.02, 0.02), rng.uniform(0.7, 1), rng.uniform(0.55, 0.9))
    if rng.random() < 0.2:
        one_radius = rng.uniform(radius, 0.48)
        if _contrast(red, body) > 0.35 and rng.random() < 0.7:
            pips[[1, 4] if rng.random() < 0.6 else [1]] = red
    coloured = float(body.max() - body.min()) > 0.25
    return DieStyle(
        body=body,
        pips=pips,
        pip_radius=radius,
        one_radius=one_radius,
        spacing=spacing,
        six_spacing=(spacing * rng.uniform(0.6, 1.05), spacing * rng.uniform(0.97, 1.18)),
        bevel=rng.uniform(0.04, 0.42),
        ball=ball,
        dimple=rng.uniform(0, 1.3),
        gloss=log_uniform(rng, 0.08, 1.2),
        shininess=log_uniform(rng, 10, 200),
        veins=_marbling(rng, body, pips[2]) if rng.random() < 0.3 else None,
        glow=rng.uniform(0.2, 0.9) if body.max() > 0.6 and rng.random() < 0.4 else 0,
        hollow=rng.uniform(0.3, 0.9) if rng.random() < 0.06 else 0,
        paint=1 - _faded_pips(rng),
        clarity=rng.uniform(0.3, 1) if coloured and rng.random() < 0.35 else 0,
        rim=rng.uniform(0.1, 0.9) if rng.random() < 0.35 else 0,
        rim_side=floats(*any_heading(rng), *np.maximum(rng.uniform(-0.6, (1, 0.5)), 0)),
        streak=random_streak(rng) if rng.random() < 0.42 else None,
    )
