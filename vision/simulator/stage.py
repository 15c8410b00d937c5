"""Puts dice and their shadows on a floor."""

import cv2
import numpy as np

from vision.pixels import Floats
from vision.simulator.cube import CORNERS, Pose, View
from vision.simulator.paint import blur, overlap, polygon_mask
from vision.simulator.shading import Lighting, Sprite


def _darken(floor: Floats, points: Floats, softness: float, depth: float) -> None:
    margin = int(softness * 3) + 2
    corner = np.floor(points.min(0)) - margin
    width, height = (int(span) + 2 * margin for span in np.ptp(points, axis=0))
    hull = cv2.convexHull((points - corner).astype(np.float32)).reshape(-1, 2)
    shadow = blur(polygon_mask(height, width, hull), softness)
    on_floor, on_shadow = overlap(floor, shadow, int(corner[0]), int(corner[1]))
    floor[on_floor] *= 1 - depth * shadow[on_shadow][..., None]


def cast_shadows(floor: Floats, pose: Pose, view: View, light: Lighting) -> None:
    bevelled = np.concatenate([CORNERS * (0.62 + 0.36 * axis) for axis in np.eye(3)])
    points = bevelled @ pose.rotation.T
    rise = points[:, 2:] + pose.height

    def fall(towards: Floats) -> Floats:
        return view.project(pose, points - rise * towards / towards[2])

    _darken(floor, fall(np.eye(3)[2]), pose.size * 0.12, 0.55 * light.ambient / light.on_floor)
    for lamp in light.lamps:
        share = lamp.power * float(lamp.towards[2]) / light.on_floor
        _darken(floor, fall(lamp.towards), lamp.softness * pose.size, share)


def paste(floor: Floats, sprite: Sprite) -> None:
    on_floor, on_sprite = overlap(floor, sprite.cover, sprite.left, sprite.top)
    floor[on_floor] *= 1 - sprite.cover[on_sprite][..., None]
    floor[on_floor] += sprite.colour[on_sprite]
