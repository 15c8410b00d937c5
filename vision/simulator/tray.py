"""A felt tray under a fixed camera, drawn frame by frame."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.cube import Pose, View
from vision.simulator.motion import Box
from vision.simulator.optics import lamp_at
from vision.simulator.paint import blur, floats, hsv, mix, polygon_mask
from vision.simulator.shading import Lighting, Sprite, render_die
from vision.simulator.stage import cast_shadows, paste
from vision.simulator.styles import DieStyle
from vision.simulator.surfaces import felt, wood
from vision.simulator.tabletop import Hand, Room, Scene

_WIDTH, _HEIGHT, _RIM = 640, 480, 44
_BAND_PIXELS = 25  # to a radian of the bands that mains lighting leaves


def _octagon(inset: float) -> Floats:
    cut = 70 - inset * 0.6
    left, top, right, bottom = inset, inset, _WIDTH - inset, _HEIGHT - inset
    xs = (left + cut, right - cut, right, right, right - cut, left + cut, left, left)
    ys = (top, top, top + cut, bottom - cut, bottom, bottom, bottom - cut, top + cut)
    return polygon_mask(_HEIGHT, _WIDTH, np.stack([xs, ys], 1))


def _empty_tray(rng: Generator) -> Floats:
    timber = wood(rng, _HEIGHT, _WIDTH, hsv(0.07, 0.6, 0.62))
    cloth = felt(rng, _HEIGHT, _WIDTH, hsv(0.4, 0.75, 0.45))
    cloth *= (0.4 + 0.6 * blur(_octagon(_RIM), 9))[..., None]
    walls = mix(mix(timber * 0.4, timber, _octagon(8)), timber * 0.65, _octagon(_RIM - 12))
    return mix(walls, cloth, _octagon(_RIM))


def _draw_hand(image: Image, hand: Hand, skin: Floats) -> None:
    at, back = floats(hand.x, hand.y), floats(hand.side.real, hand.side.imag)
    elbow = at + back * 900
    side, palm = floats(-back[1], back[0]), at + back * 115
    limbs = [(palm, palm + back * 40, 130), (palm, elbow, 95)]
    limbs += [
        (palm + side * n * 27, at + side * n * 31 + back * (9 * n * n - 14), 30)
        for n in range(-2, 3)
    ]
    parts = [(*limb, skin) for limb in limbs]
    if hand.sleeve:
        parts.append((palm + back * 110, elbow, 115, floats(*hand.sleeve)))
    for shade, share in ((0.6, 1), (0.85, 0.86), (1, 0.55)):
        for start, end, width, colour in parts:
            ends = (tuple(point.astype(int).tolist()) for point in (start, end))
            cv2.line(
                image,
                next(ends),
                next(ends),
                (colour * shade * 255).tolist(),
                int(width * share),
                cv2.LINE_AA,
            )


def _draw_cup(image: Image, middle: tuple[float, float]) -> None:
    for radius, shade in ((104, 0.5), (98, 0.8), (80, 0.6), (75, 1)):
        colour = (hsv(0.04, 0.7, 0.5) * shade * 255).tolist()
        cv2.circle(image, (round(middle[0]), round(middle[1])), radius, colour, -1, cv2.LINE_AA)


class Tray:
    die_size = 46.0
    floor: Box = (_RIM + 8, _RIM + 8, _WIDTH - _RIM - 8, _HEIGHT - _RIM - 8)

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._empty = _empty_tray(rng)
        self._view = View(np.eye(2, dtype=np.float32), floats(_WIDTH, _HEIGHT) / 2, 900)
        self._light = Lighting(0.55, (lamp_at(rng.uniform(0, 6), 0.5, 0.6, 0.08),))
        self._grain = rng.normal(0, 2, (_HEIGHT + 32, _WIDTH, 3)).astype(np.int8)
        self._skin = hsv(0.06, rng.uniform(0.3, 0.55), rng.uniform(0.35, 0.9))
        self._sprites: dict[Pose, Sprite] = {}
        self._with_dice = cv2.convertScaleAbs(self._empty, alpha=255)

    def picture(self, scene: Scene) -> Image:
        """Every frame has fresh sensor noise, even when nothing moves."""
        if scene.dice != tuple(self._sprites):
            self._draw_dice(scene.dice)
        image = self._with_dice.copy()
        if scene.cup:
            _draw_cup(image, scene.cup)
        for hand in scene.hands:
            _draw_hand(image, hand, self._skin)
        image = self._disturbed(image, scene.room)
        row = self._rng.integers(32)
        return cv2.addWeighted(
            image, scene.room.light, self._grain[row : row + _HEIGHT], 1, 0, dtype=cv2.CV_8U
        )

    def _disturbed(self, image: Image, room: Room) -> Image:
        right, down = self._rng.normal((room.right, room.down), room.tremble)
        if right or down or room.turn:
            matrix = cv2.getRotationMatrix2D((_WIDTH / 2, _HEIGHT / 2), room.turn, 1)
            matrix[:, 2] += right, down
            image = cv2.warpAffine(
                image, matrix, (_WIDTH, _HEIGHT), borderMode=cv2.BORDER_REPLICATE
            )
        if (softness := room.blur + room.tremble / 2) > 0.3:  # shaking smears each frame too
            image = cv2.GaussianBlur(image, (0, 0), softness)
        if room.bands:
            waves = np.sin(np.arange(_HEIGHT) / _BAND_PIXELS + self._rng.uniform(0, 7))
            gain = (128 * (1 + room.bands * waves)).astype(np.uint8)[:, None, None]
            rows = np.ascontiguousarray(np.broadcast_to(gain, image.shape))
            image = cv2.multiply(image, rows, scale=1 / 128)
        return image

    def _draw_dice(self, poses: tuple[Pose, ...]) -> None:
        self._sprites = {
            pose: self._sprites.get(pose) or render_die(DieStyle(), pose, self._view, self._light)
            for pose in poses
        }
        scene = self._empty.copy()
        for pose in poses:
            cast_shadows(scene, pose, self._view, self._light)
        for pose in sorted(poses, key=lambda pose: pose.lift):
            paste(scene, self._sprites[pose])
        self._with_dice = cv2.GaussianBlur(cv2.convertScaleAbs(scene, alpha=255), (3, 3), 0.6)
