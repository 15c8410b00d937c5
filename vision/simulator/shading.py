"""Ray-casts one die into a small picture. Vectors are stored as 3 x pixels, in die space."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pixels import Floats
from vision.simulator.cube import CORNERS, Pose, View
from vision.simulator.markings import Markings, markings_at
from vision.simulator.paint import floats
from vision.simulator.styles import DieStyle, Streak

_SAMPLES_ACROSS = 52  # smaller dice are drawn this wide and shrunk, to smooth their edges
_MOST_SAMPLES_ACROSS = 110


@dataclass(frozen=True, eq=False)
class Lamp:
    towards: Floats
    """A unit vector from the tray to the lamp."""
    power: float
    softness: float
    """The blur of its shadows, in die widths."""


@dataclass(frozen=True, eq=False)
class Lighting:
    ambient: float
    lamps: tuple[Lamp, ...]

    @property
    def on_floor(self) -> float:
        return self.ambient + sum(lamp.power * float(lamp.towards[2]) for lamp in self.lamps)


@dataclass(frozen=True, eq=False)
class Sprite:
    left: int
    top: int
    colour: Floats
    """Already multiplied by `cover`."""
    cover: Floats
    top_face: Floats | None = None
    """For a die: 1 on its top face."""
    ink: Floats | None = None
    """For a die: 1 on the pips or the emblem of that face."""


def _length(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(0)) + np.float32(1e-6)
    return lengths


def _bell(distance: Floats) -> Floats:
    heights: Floats = np.exp(-np.minimum(distance * distance, 20))
    return heights


def _surface(style: DieStyle, origins: Floats, ray: Floats) -> tuple[Floats, Floats]:
    """Where parallel rays meet the rounded cube: (indices of the rays that hit, their points)."""
    safe_ray = np.where(np.abs(ray) < 1e-5, np.float32(1e-5), ray)[:, None]
    middle, half = -origins / safe_ray, 1 / np.abs(safe_ray)
    along = ray @ origins
    chord = np.sqrt(np.maximum(along**2 - (origins * origins).sum(0) + style.ball**2, 0))
    enter = np.maximum((middle - half).max(0), -along - chord)
    hits = np.flatnonzero(enter < np.minimum((middle + half).min(0), -along + chord))
    points = origins[:, hits] + ray[:, None] * enter[hits]
    for _ in range(4):  # walk from the sharp box on to its bevel
        gap = _length(np.maximum(np.abs(points) - (1 - style.bevel), 0)) - style.bevel
        points += ray[:, None] * (np.maximum(gap, 0) * 1.2)
    landed = gap < 0.03
    return hits[landed], points[:, landed]


def _normals(style: DieStyle, points: Floats) -> Floats:
    box = points - np.clip(points, style.bevel - 1, 1 - style.bevel)
    radius = _length(points)
    on_ball = np.clip((radius - style.ball + 0.04) / 0.04, 0, 1)
    normals: Floats = box / _length(box) * (1 - on_ball) + points / radius * on_ball
    return normals


def _body(style: DieStyle, points: Floats, normals: Floats, ray: Floats) -> Floats:
    colour: Floats = np.repeat(style.body[:, None], points.shape[1], 1)
    if style.veins is not None:
        rows = (points[0] * 19 + points[2] * 9 + 32).astype(np.intp)
        columns = (points[1] * 19 - points[2] * 10 + 32).astype(np.intp)
        colour += style.veins[rows % 64, columns % 64].T
    if style.clarity:
        bent = ray[:, None] * 0.66 - normals * 0.4 + np.float32(1e-4)
        far = points + bent * ((np.sign(bent) - points) / bent).min(0)
        behind = markings_at(style, far)
        glow = floats(1, 0.5, 1.25, 0.7, 1.1, 0.4, 0.9)[behind.face]
        colour *= 1 + (glow - 1) * style.clarity
        tint = style.body / style.body.max() + 0.1
        colour += (style.pips[2] * tint)[:, None] * (behind.paint * style.clarity**2 * 0.55)
    return colour


def _streak(streak: Streak, place: Floats, from_pip: Floats, outwards: Floats) -> Floats:
    """A face mirrors the lamp wherever it slopes by just the right amount."""
    from_middle = (place * place).sum(0)
    sunk = _bell(np.maximum(from_pip - 1, 0) / streak.sunk_reach) * streak.sinking
    slope = place * (1 - streak.doming * from_middle**2) + outwards * sunk
    a, b = streak.across.tolist()
    along = b * slope[0] - a * slope[1]
    wave = a * slope[0] + b * slope[1] + streak.shift + streak.bow * from_middle
    wave += streak.wiggle * np.sin(along * 5 + streak.shift * 30)
    lips = _bell((from_pip - 1.12) * 5) * _bell(wave * 3.3) * streak.halo
    width = streak.width * (1 + streak.swell * np.cos(along * 7 + streak.shift * 9))
    glare = np.maximum(_bell((np.abs(wave) - streak.twin) / width), lips) * streak.power
    lit: Floats = glare * np.clip(0.9 + streak.fade * along, 0, 1)
    return lit * _bell((along + streak.wiggle * 2) / streak.length)


def _reflections(
    style: DieStyle, pose: Pose, points: Floats, upness: Floats, marks: Markings
) -> Floats:
    """Light on a glossy top face: a haze, streaks along its edge, and one between the pips."""
    x, y = place = pose.rotation[:2] @ points
    a, b, far_side, all_round = style.rim_side.tolist()
    side = a * x + b * y
    lit_edge = np.clip(np.maximum(side, -side * far_side) + all_round, 0, 1)
    streaks: Floats = style.rim * _bell((upness - 0.92) * 16) * lit_edge
    if style.sheen:
        streaks += style.sheen * np.clip(0.5 + 0.6 * side, 0, 1) * (upness > 0.97)
    if style.streak:
        outwards = pose.rotation[:2] @ marks.outwards
        streaks += _streak(style.streak, place, marks.from_pip, outwards) * (upness > 0.97)
    return streaks


def _shade(style: DieStyle, points: Floats, ray: Floats, pose: Pose, light: Lighting) -> Floats:
    """Blue, green and red for each point, then its `Sprite.top_face` and `Sprite.ink`."""
    normals, up = _normals(style, points), pose.rotation[2]
    face, ink, paint, panel, slope, *_ = marks = markings_at(style, points)
    upness = pose.top_axis[1] * normals[pose.top_axis[0]]
    shine = _reflections(style, pose, points, upness, marks) * (1 - 0.8 * paint)
    colour = _body(style, points, normals, ray)
    if style.panel:
        colour += (style.panel.colours.T[:, face] - colour) * panel
    colour += (style.pips.T[:, face] - colour) * paint
    normals += slope
    normals /= _length(normals)
    diffuse = light.ambient * (0.68 + 0.32 * (up @ normals)) * (0.88 + 0.12 * (up @ points))
    for lamp in light.lamps:
        towards = lamp.towards @ pose.rotation
        halfway = (towards - ray) / np.linalg.norm(towards - ray)
        diffuse += lamp.power * np.maximum(towards @ normals, 0)
        glint = np.exp(np.maximum((halfway @ normals - 1) * style.shininess, -20))
        # A flat face mirrors a lamp far less often than the curves around it do.
        flat_glint = math.exp(max((float(halfway @ up) - 1) * style.shininess, -20))
        shine += glint * min(style.gloss * lamp.power * 1.8, 0.2 / flat_glint)
    shaded = colour * (diffuse / light.on_floor * (1 - style.glow) + style.glow) + shine
    return np.vstack([shaded, upness > 0.97, ink * (upness > 0.9)])


def render_die(style: DieStyle, pose: Pose, view: View, light: Lighting) -> Sprite:
    outline = view.project(pose, CORNERS @ pose.rotation.T)
    left, top = (int(edge) - 1 for edge in np.floor(outline.min(0)))
    width, height = (int(span) + 4 for span in np.ptp(outline, axis=0))
    zoom = min(max(_SAMPLES_ACROSS, pose.size), _MOST_SAMPLES_ACROSS) / pose.size
    columns, rows = round(width * zoom), round(height * zoom)
    centre = view.project(pose, np.zeros((1, 3), np.float32))[0]
    xs = (np.arange(columns) + 0.5) * width / columns - 0.5 + left - centre[0]
    ys = (np.arange(rows) + 0.5) * height / rows - 0.5 + top - centre[1]
    grid = np.stack(np.meshgrid(xs, ys)).reshape(2, -1).astype(np.float32) * (2 / float(pose.size))
    unsquash = np.linalg.inv(view.squash).astype(np.float32)
    ray = floats(*(unsquash @ view.lean(pose)), -1) @ pose.rotation
    ray /= np.linalg.norm(ray)
    hits, points = _surface(style, pose.rotation[:2].T @ unsquash @ grid, ray)
    layers = np.zeros((rows * columns, 5), np.float32)
    cover: Floats = np.zeros(rows * columns, np.float32)
    layers[hits] = _shade(style, points, ray, pose, light).T
    cover[hits] = 1 - 0.15 * style.clarity
    smoothing = cv2.INTER_AREA if zoom >= 1 else cv2.INTER_LINEAR
    colour, marks, cover = (
        cv2.resize(plane.reshape(rows, columns, -1), (width, height), interpolation=smoothing)
        for plane in (layers[:, :3], layers[:, 3:], cover)
    )
    return Sprite(left, top, colour, cover, marks[..., 0], marks[..., 1])
