"""The latest scenes, kept on the training device and served cropped, turned and recoloured.

Nothing here but `add` moves data to or from the device, so that a step can be a CUDA graph.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from vision.reader.inputs import OUTSIDE_GREY
from vision.training.scenes import COLUMNS, MOST_DICE, PLAIN, SCENE_PIXELS, SIZE, Batch

_FALSE_FINDS = 100_000
_NEW_DIFFICULTY = 0.6
_SMALLEST_DIE, _LARGEST_DIE = 14, 100  # in pixels, for cropping


def pick(weights: Tensor, count: int) -> Tensor:
    """Indices drawn with replacement, in proportion to their weights."""
    totals = weights.flatten().double().cumsum(0)
    draws = torch.rand(count, device=weights.device, dtype=totals.dtype) * totals[-1]
    return torch.searchsorted(totals, draws).clamp(max=len(totals) - 1)


def turned(turns: Tensor, vectors: Tensor) -> Tensor:
    """Vectors in a scene (last axis x, y), as a view with these turns shows them."""
    return (vectors[..., None] * turns).sum(-2)


class SceneBank:
    def __init__(self, capacity: int, device: torch.device) -> None:
        self.device, self.added = device, 0
        shape = (capacity, 4, SCENE_PIXELS, SCENE_PIXELS)
        self._images = torch.empty(shape, dtype=torch.uint8, device=device)
        self.scene_difficulty = torch.zeros(capacity, device=device)
        """How often the finder is shown each scene: more if it went badly."""
        self.truth = torch.zeros(capacity, MOST_DICE, COLUMNS, device=device)
        self.difficulty = torch.zeros(capacity, MOST_DICE, device=device)
        """How often each die is picked: more if it went badly, and never if it is not plain."""
        self.false_finds = torch.zeros(_FALSE_FINDS, 5, device=device)
        """The finder's recent mistakes: scene, x, y, size and difficulty."""

    def add(self, batch: Batch) -> None:
        images, truth = (torch.from_numpy(part).to(self.device) for part in batch)
        slots = (torch.arange(len(images), device=self.device) + self.added) % len(self.truth)
        size = truth[..., SIZE]
        usable = truth[..., PLAIN] * (size > _SMALLEST_DIE) * (size < _LARGEST_DIE)
        self._images[slots], self.truth[slots], self.scene_difficulty[slots] = images, truth, 1
        self.difficulty[slots] = usable * _NEW_DIFFICULTY
        self.added += len(images)

    def uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return torch.rand(shape, device=self.device) * (high - low) + low

    def normal(self, spread: float, *shape: int) -> Tensor:
        return torch.randn(shape, device=self.device) * spread

    def turns(self, count: int) -> Tensor:
        """Rotations and mirrorings. Most are square, which keeps a picture's edge upright."""
        angle = self.uniform(0, 4, count)
        angle = torch.where(self.uniform(0, 1, count) < 0.6, angle.floor(), angle) * (math.pi / 2)
        cos, sin = angle.cos(), angle.sin()
        mirror = (self.uniform(0, 1, count) < 0.5) * 2.0 - 1
        return torch.stack([cos * mirror, -sin, sin * mirror, cos], 1).reshape(count, 2, 2)

    def view(
        self, scenes: Tensor, centres: Tensor, spans: Tensor, turns: Tensor, pixels: int
    ) -> tuple[Tensor, Tensor]:
        """Squares `spans` wide, recoloured and in levels of 255, and their ink from 0 to 1."""
        ticks = (torch.arange(pixels, device=self.device) + 0.5) / pixels - 0.5
        axes = (turns * spans[:, None, None])[:, None, None]
        places = axes[..., 0] * ticks[:, None] + axes[..., 1] * ticks[:, None, None]
        grid = (places + centres[:, None, None] + 0.5) * (2 / SCENE_PIXELS) - 1
        planes = functional.grid_sample(
            self._images[scenes].float(), grid, padding_mode="border", align_corners=False
        )
        inside = (grid.abs().amax(-1) < 1)[:, None]
        colours = torch.where(inside, self._recoloured(planes[:, :3]), float(OUTSIDE_GREY))
        return colours, planes[:, 3:] * inside / 255

    def _recoloured(self, colours: Tensor) -> Tensor:
        count = len(colours)

        def sometimes(share: float) -> Tensor:
            return self.uniform(0, 1, count, 1, 1, 1) < share

        order = (self.uniform(0, 1, count, 3, 1, 1) * sometimes(0.4)).argsort(dim=1, stable=True)
        colours = colours.gather(1, order.expand_as(colours))
        shares = self.normal(0.6, count, 3, 1, 1).softmax(1)
        grey = (colours * shares).sum(1, keepdim=True)
        saturation = self.uniform(0.65, 1.25, count, 1, 1, 1) * ~sometimes(0.07)
        colours = (grey + (colours - grey) * saturation).clamp(0, 255) / 255
        colours = colours ** self.normal(0.15, count, 1, 1, 1).exp()
        gain = (self.normal(0.14, count, 1, 1, 1) + self.normal(0.04, count, 3, 1, 1)).exp()
        soft = functional.avg_pool2d(colours, 3, 1, 1, count_include_pad=False)
        colours = colours + (soft - colours) * self.uniform(-1, 1, count, 1, 1, 1) * sometimes(0.4)
        grain = torch.randn_like(colours) * self.uniform(0, 4, count, 1, 1, 1) * sometimes(0.4)
        return (colours * gain * 255 + grain).clamp(0, 255)
