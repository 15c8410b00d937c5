"""What a die is made of, and the many kinds that people own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.random import Generator

from vision.pixels import Floats
from vision.simulator.emblems import random_emblem, random_numeral, small_print
from vision.simulator.paint import any_colour, any_heading, clouds, floats, hsv, log_uniform

_PIP_CELLS = ("", "4", "08", "048", "0268", "02468", "012678")  # of a three by three grid


@dataclass(frozen=True, eq=False)
class Streak:
    """A strip light, mirrored in a face that is not quite flat. Lengths are in half-widths."""

    across: Floats
    shift: float
    bow: float
    wiggle: float
    swell: float
    """How much it thickens and thins along its length."""
    twin: float
    """Half the gap between the lamp's two tubes, or 0 for one."""
    sinking: float
    """How steeply the plastic has sunk around each pip, which curls the streak about it."""
    sunk_reach: float
    """How far from a pip that is felt, in its radii."""
    doming: float
    """How steeply the face falls away near its edge, which adds an arc there."""
    length: float
    """A long tube crosses the face, and a bulb makes spots that are much like pips."""
    width: float
    power: float
    fade: float
    halo: float
    """How brightly it lights the lips of the pips that it passes."""


@dataclass(frozen=True, eq=False)
class Panel:
    """A disc or a rounded square of another colour, under each face's pips."""

    colours: Floats
    radius: float
    squareness: float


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
    sheen: float = 0
    """A window mirrored in the top face, which washes it out from one side."""
    side_by_side: Mapping[int, float] = field(default_factory=dict)
    """The spacing of a 2 or a 3 whose pips run along the face and not corner to corner."""
    pip_growth: Floats = field(default_factory=lambda: np.ones(7, np.float32))
    """For each face, how much larger its pips are than `pip_radius`."""
    squareness: float = 2
    """Of a pip: 1 is a diamond, 2 is round, and more is square."""
    pip_groove: tuple[float, float] | None = None
    """An unpainted band in each pip, in its radii, which makes it a ring or a bird's eye."""
    ring_paint: float = 0
    """How strongly a thin circle is drawn on every face."""
    ring_radius: float = 0.9
    panel: Panel | None = None
    small_print: Mapping[int, Floats] = field(default_factory=dict)
    """Sheets printed among the pips of some faces."""
    emblems: Mapping[int, Floats] = field(default_factory=dict)
    """Sheets that take the place of the pips of some faces."""

    @cached_property
    def layout(self) -> tuple[Floats, Floats, Floats]:
        """For each face: its grid's two spacings, its pips' radius, and which cells hold one."""
        spacings = np.full((2, 7), self.spacing, np.float32)
        spacings[:, 1], spacings[:, 6] = 9, self.six_spacing
        radii = self.pip_growth * np.float32(self.pip_radius)
        radii[1] = self.one_radius
        cells = list(_PIP_CELLS)
        for face, spacing in self.side_by_side.items():
            cells[face], spacings[:, face] = "17" if face == 2 else "147", (spacing, 9)
        for face in self.emblems:
            cells[face] = ""
        return spacings, radii, np.array([[str(n) in own for n in range(9)] for own in cells])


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
    shift, bow = rng.normal(0, 0.25), rng.normal(0, 0.4)
    if rng.random() < 0.12:  # a face that has sunk in the middle bends it into a ring
        bow = rng.uniform(1.2, 4)
        shift = -bow * rng.uniform(0.25, 0.7) ** 2
    return Streak(
        across=any_heading(rng),
        shift=shift,
        bow=bow,
        wiggle=rng.normal(0, 0.1),
        swell=max(rng.uniform(-0.5, 0.9), 0),
        twin=rng.uniform(0.08, 0.22) if rng.random() < 0.25 else 0,
        sinking=rng.uniform(-1.1, 0.5) if rng.random() < 0.75 else 0,
        sunk_reach=rng.uniform(0.4, 1.3),
        doming=rng.uniform(0, 2.2) if rng.random() < 0.5 else 0,
        length=log_uniform(rng, 0.12, 0.5) if rng.random() < 0.2 else rng.uniform(0.6, 3),
        width=log_uniform(rng, 0.04, 0.19),
        power=rng.uniform(0.3, 1.3),
        fade=rng.normal(0, 0.8),
        halo=max(rng.uniform(-0.4, 1.1), 0),
    )


def _common_style(rng: Generator) -> DieStyle:
    body = _body_colour(rng)
    pips = np.tile(_pip_colour(rng, body), (7, 1))
    if rng.random() < 0.12:  # pips that differ from the body in hue far more than in brightness
        body = hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.1, 0.33))
        pips[:] = hsv(rng.normal(0, 0.04), rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.7))
    elif rng.random() < 0.08:  # gold on red, or grey on blue: little lighter than the body
        body = hsv(rng.choice([0, rng.random()]), rng.uniform(0.5, 0.95), rng.uniform(0.3, 0.7))
        pips[:] = hsv(rng.uniform(0.06, 0.14), rng.uniform(0, 0.7), rng.uniform(0.55, 0.75))
    ball = rng.uniform(1.24, 1.48) if rng.random() < 0.55 else rng.uniform(1.48, 1.75)
    spacing = rng.uniform(0.33, min(ball - 0.85, 0.64))
    radius = min(rng.uniform(0.09, 0.3), spacing * 0.54)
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
        streak=random_streak(rng) if rng.random() < 0.25 else None,
        sheen=rng.uniform(0.05, 0.5) if rng.random() < 0.15 else 0,
    )


def _asian(rng: Generator, style: DieStyle) -> DieStyle:
    """White, with a large red 1, a red 4, blue or black for the rest, and a side-by-side 2."""
    pips = np.tile(hsv(rng.uniform(0.58, 0.68), rng.uniform(0.5, 1), rng.uniform(0, 0.8)), (7, 1))
    red = hsv(rng.uniform(-0.04, 0.02), rng.uniform(0.7, 1), rng.uniform(0.55, 0.95))
    pips[[1, 4] if rng.random() < 0.8 else [1]] = red
    spacing = rng.uniform(0.33, 0.48)
    radius = spacing * rng.uniform(0.38, 0.52)
    return replace(
        style,
        body=hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.85, 1)),
        pips=pips,
        veins=None,
        clarity=0,
        spacing=spacing,
        six_spacing=(spacing * rng.uniform(0.65, 1), spacing * rng.uniform(1, 1.25)),
        pip_radius=radius,
        one_radius=rng.uniform(0.28, 0.52),
        pip_growth=floats(1, 1, *rng.uniform(1, 1.15, 4), rng.uniform(0.85, 1)),
        side_by_side={2: rng.uniform(radius * 1.5, 0.5)} if rng.random() < 0.75 else {},
    )


def _casino(rng: Generator, style: DieStyle) -> DieStyle:
    """Clear and sharp-cornered, with large flush pips, a serial number and the house's name."""
    hue = rng.choice([0, 0, 0, rng.random()]) + rng.normal(0, 0.015)
    spacing, printed = rng.uniform(0.52, 0.66), [f for f in (1, 2, 6) if rng.random() < 0.65]
    radius = rng.uniform(0.2, spacing * 0.48)
    return replace(
        style,
        body=hsv(hue, rng.uniform(0.8, 1), rng.uniform(0.4, 0.95)),
        pips=np.tile(hsv(0.13, rng.uniform(0, 0.2), rng.uniform(0.85, 1)), (7, 1)),
        veins=None,
        bevel=rng.uniform(0.02, 0.08),
        ball=1.75,
        dimple=0,
        clarity=rng.uniform(0, 0.9),
        spacing=spacing,
        six_spacing=(spacing, spacing),
        pip_radius=radius,
        one_radius=radius,
        ring_paint=max(rng.uniform(-0.8, 0.8), 0),
        ring_radius=rng.uniform(0.6, 0.98),
        small_print={face: small_print(rng, face) * rng.uniform(0.4, 1) for face in printed},
    )


def _wooden(rng: Generator, style: DieStyle) -> DieStyle:
    body = hsv(rng.uniform(0.05, 0.12), rng.uniform(0.2, 0.65), rng.uniform(0.5, 0.95))
    grain = _veins(rng)[..., None] * body * rng.uniform(-0.45, -0.1)
    pips = np.tile(_pip_colour(rng, body), (7, 1))
    return replace(style, body=body, pips=pips, veins=grain, clarity=0, streak=None, gloss=0.08)


def _panelled(rng: Generator, style: DieStyle) -> DieStyle:
    """Pips on a coloured disc, as on children's dice."""
    pip = style.body if rng.random() < 0.6 else style.pips[2]
    colours = np.array([_pip_colour(rng, pip) for _ in range(7)])
    colours = colours if rng.random() < 0.5 else colours[[0] * 7]
    reach = rng.uniform(0.68, 0.92)
    spacing = reach * rng.uniform(0.4, 0.52)
    radius = spacing * rng.uniform(0.36, 0.56)
    return replace(
        style,
        panel=Panel(colours, reach, float(rng.choice([2, 2, 6]))),
        pips=np.tile(pip, (7, 1)),
        spacing=spacing,
        six_spacing=(spacing * rng.uniform(0.75, 1), spacing * 1.1),
        pip_radius=radius,
        one_radius=radius * rng.uniform(1, 1.2),
    )


def random_style(rng: Generator) -> DieStyle:
    """A die with pips on every face."""
    style = _common_style(rng)
    if rng.random() < 0.32:
        kinds = (_asian, _asian, _asian, _casino, _casino, _wooden, _panelled)
        style = kinds[rng.integers(len(kinds))](rng, style)
    elif rng.random() < 0.12:
        spacing = rng.uniform(style.pip_radius * 1.45, 0.56)
        straight_three = {3: style.spacing * 1.15} if rng.random() < 0.25 else {}
        style = replace(style, side_by_side={2: spacing, **straight_three})
    elif rng.random() < 0.06:
        style = replace(style, pips=np.array([_pip_colour(rng, style.body) for _ in range(7)]))
    if style.body.mean() < style.pips[2].mean() and style.dimple and rng.random() < 0.25:
        style = replace(style, streak=random_streak(rng))  # glare is most like pale pips
    if rng.random() < 0.06:  # a 1 that has faded, or whose red is pale to the camera
        pips = style.pips.copy()
        pips[1] += (style.body - pips[1]) * rng.uniform(0.4, 0.8)
        style = replace(style, pips=pips)
    if style.pip_radius > 0.17 and rng.random() < (0.3 if style.small_print else 0.05):
        grooves = ((-1.0, rng.uniform(0.3, 0.6)), (rng.uniform(0.3, 0.5), rng.uniform(0.65, 0.8)))
        style = replace(style, pip_groove=grooves[rng.integers(2)])
    elif style.one_radius < 0.28 and rng.random() < 0.03:
        style = replace(style, squareness=float(rng.choice([1.1, 5])))
    return style


def with_emblems(rng: Generator, style: DieStyle, faces: list[int]) -> DieStyle:
    """The same die with numerals or logos in place of the pips of these faces."""
    draw = random_numeral if rng.random() < 0.35 else random_emblem
    return replace(style, emblems={face: draw(rng) for face in faces}, small_print={})
