"""What lies between a scene and its picture: the room's light, the lens and the sensor."""

import math
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Image
from vision.simulator.cube import View
from vision.simulator.paint import (
    any_heading,
    blur,
    floats,
    heading,
    log_uniform,
    noise,
    polygon_mask,
)
from vision.simulator.shading import Lamp, Lighting


def lamp_at(bearing: float, slant: float, power: float, softness: float) -> Lamp:
    """A lamp `slant` radians from straight overhead."""
    return Lamp(floats(*(heading(bearing) * math.sin(slant)), math.cos(slant)), power, softness)


def random_lighting(rng: Generator) -> Lighting:
    lamps = tuple(
        lamp_at(
            bearing=rng.uniform(0, math.tau),
            slant=rng.uniform(0.05, 1.1),
            power=rng.uniform(0.15, 0.9),
            softness=log_uniform(rng, 0.015, 0.3),
        )
        for _ in range(rng.choice([1, 1, 2, 3]))
    )
    return Lighting(rng.uniform(0.2, 0.9), lamps)


def random_view(rng: Generator, height: int, width: int, die_size: float) -> View:
    tilt = rng.uniform(0, 0.55) if rng.random() < 0.5 else 0
    direction = any_heading(rng)
    squash = np.eye(2) - np.outer(direction, direction) * (1 - math.cos(tilt))
    if rng.random() < 0.3:  # at its worst, a wide picture squeezed into a square
        stretch = log_uniform(rng, 0.85, 1.18) ** (2 if rng.random() < 0.4 and tilt < 0.3 else 1)
        squash = np.diag([stretch, 1 / stretch]) @ squash
    distance = die_size * log_uniform(rng, 7, 30)
    lean = direction * math.sin(tilt) + any_heading(rng) * rng.uniform(0, 0.5)
    if rng.random() < 0.12:  # from far above, so that no side shows
        distance, lean = die_size * 80, lean * 0.1
    nadir = floats(width, height) / 2 - lean * distance
    return View(squash.astype(np.float32), nadir, distance, max_lean=rng.uniform(0.45, 0.76))


def _broken_shade(rng: Generator, height: int, width: int) -> Floats:
    """Sun through a blind, a railing or leaves: 1 in the shade."""
    period = log_uniform(rng, 14, 130)
    if rng.random() < 0.3:
        waves = noise(rng, height, width, period / 2)
    else:
        across, down = any_heading(rng) * (math.tau / period)
        ys, xs = np.indices((height, width), np.float32)
        waves = np.sin(xs * across + ys * down + noise(rng, height, width, 150) * 0.5)
    sharpness = log_uniform(rng, 0.8, period / 8)
    shade: Floats = np.clip((waves + rng.uniform(-0.5, 0.5)) * sharpness + 0.5, 0, 1)
    return shade


def light_unevenly(rng: Generator, scene: Floats) -> Floats:
    """Pools of light, the shadows of people, glare and a colour cast."""
    height, width = scene.shape[:2]
    gain = np.exp(noise(rng, height, width, rng.uniform(120, 400)) * rng.uniform(0, 0.25))
    if rng.random() < 0.3:
        corners = rng.uniform(-0.4, 1.4, (rng.integers(3, 6), 2)) * (width, height)
        shadow = blur(polygon_mask(height, width, corners), log_uniform(rng, 0.8, 16))
        gain *= 1 - shadow * rng.uniform(0.2, 0.72)
    if rng.random() < 0.1:
        gain *= 1.15 - _broken_shade(rng, height, width) * rng.uniform(0.3, 0.85)
    cast = np.exp(rng.normal(0, 0.3 if rng.random() < 0.15 else 0.06, 3)).astype(np.float32)
    exposure = log_uniform(rng, 0.2, 0.7) if rng.random() < 0.2 else rng.uniform(0.7, 1.25)
    if rng.random() < 0.07:
        exposure = rng.uniform(1.25, 1.9)
    lit: Floats = scene * gain[..., None] * (cast / cast.max() * exposure)
    if rng.random() < 0.2:
        glare = np.clip(noise(rng, height, width, rng.uniform(40, 200)), 0, 1.3)
        lit += glare[..., None] * (rng.uniform(0.05, 0.3) * exposure)
    return lit


def smeared(layers: Floats, shift: Floats, spin: float = 0) -> Floats:
    """As seen while moving by `shift` pixels and turning by `spin` radians about the middle."""
    height, width = layers.shape[:2]
    total, moments = np.zeros_like(layers), np.linspace(-0.5, 0.5, 11)
    for moment in moments:
        motion = cv2.getRotationMatrix2D((width / 2, height / 2), math.degrees(spin * moment), 1)
        motion[:, 2] = motion[:, 2] + shift * moment
        total += cv2.warpAffine(layers, motion, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return total / len(moments)


def _speckle(rng: Generator, height: int, width: int) -> Floats:
    """Sensor noise, cut from one long strip because fresh random numbers are slow."""
    needed = height * width * 3
    strip = _noise_strip(needed.bit_length() + 1)
    start = rng.integers(len(strip) - needed)
    return strip[start : start + needed].reshape(height, width, 3)


@cache
def _noise_strip(bits: int) -> Floats:
    return np.asarray(np.random.default_rng(0).standard_normal(2**bits, np.float32))


def photograph(rng: Generator, scene: Floats, defocus: float) -> Image:
    """Blur, noise, tone curve, sharpening and JPEG, as a cheap camera adds them."""
    height, width = scene.shape[:2]
    picture = blur(np.clip(scene, 0, 1.2), defocus)
    if rng.random() < 0.15:  # a smeared lens, on which bright things bloom
        picture = picture + (blur(picture, rng.uniform(3.1, 9)) - picture) * rng.uniform(0.1, 0.4)
    grain = log_uniform(rng, 0.002, 0.035) * min(0.5 + float(picture.mean()) * 2, 1)
    picture = picture + noise(rng, height, width, rng.uniform(1, 2))[..., None] * grain
    picture += _speckle(rng, height, width) * (grain * rng.uniform(0, 1.6))
    if rng.random() < 0.4:
        picture += (picture - blur(picture, rng.uniform(0.8, 2.6))) * rng.uniform(0.3, 1.4)
    curve = np.linspace(0, 1, 256) ** log_uniform(rng, 0.75, 1.35)
    black = rng.uniform(0, 0.12) if rng.random() < 0.3 else 0
    tones = ((black + curve * (1 - black)) * 255).astype(np.uint8)
    image: Image = cv2.LUT((np.clip(picture, 0, 1) * 255).astype(np.uint8), tones)
    if rng.random() < 0.25:  # phones smooth colour far more than brightness
        planes = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
        planes[..., 1:] = blur(planes, rng.uniform(0.5, 1.3))[..., 1:]
        image = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    if rng.random() < 0.75:
        _, packed = cv2.imencode(
            ".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))]
        )
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image
