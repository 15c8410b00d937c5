"""The networks. Each gives full-precision outputs, however its layers were run."""

import torch
from torch import Tensor, nn

from vision.reader.inputs import (
    FACE_OUTPUTS,
    HEAT,
    LARGE_CROP_PIXELS,
    SMALL_CROP_PIXELS,
)


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(_layer(inputs, outputs, kernel=1), nn.Upsample(scale_factor=2))


class _Added(nn.Sequential):
    """Adds what its layers make to what they were given."""

    def forward(self, planes: Tensor) -> Tensor:
        total: Tensor = planes + super().forward(planes)  # type: ignore[no-untyped-call, unused-ignore]
        return total


def _residual(channels: int) -> nn.Sequential:
    layers = _Added(_layer(channels, channels), _layer(channels, channels)[:2])
    return nn.Sequential(layers, nn.ReLU(inplace=True))


def _half_precision(planes: Tensor) -> torch.autocast:
    return torch.autocast(planes.device.type, torch.bfloat16, planes.is_cuda, cache_enabled=False)


class Finder(nn.Module):
    """A picture in; for every fourth pixel, whether a top face is centred there and how big."""

    def __init__(self) -> None:
        super().__init__()
        coarsest = _Added(_layer(48, 64, 2), _residual(64), _doubled(64, 48))
        coarse = _Added(
            _layer(32, 48, 2), _layer(48, 48), coarsest, _layer(48, 48), _doubled(48, 32)
        )
        self.body = nn.Sequential(
            _layer(3, 16, 2, kernel=4), _layer(16, 32, 2), coarse, _layer(32, 16)
        )
        self.last = nn.Conv2d(16, 4, 1)
        assert self.last.bias is not None
        self.last.bias.data[HEAT] = -4  # most places hold no die

    def forward(self, pictures: Tensor) -> Tensor:
        with _half_precision(pictures):
            features = self.body(pictures)
        planes: Tensor = self.last(features.float())
        return planes


class FaceNetwork(nn.Module):
    """A crop in; whether it is a die, its face, how it lies and where exactly it is."""

    def __init__(self, large: bool, pixels: int | None = None) -> None:
        super().__init__()
        self.pixels = pixels or (LARGE_CROP_PIXELS if large else SMALL_CROP_PIXELS)
        first, fine, middle, coarse = (32, 64, 112, 128) if large else (16, 48, 80, 96)
        depth = 2 if large else 1
        self.marks = nn.Sequential(
            _layer(3, first, 2, kernel=4),
            _layer(first, fine, 2),
            *(_residual(fine) for _ in range(depth)),
        )
        self.verdict = nn.Sequential(
            _layer(fine, middle, 2),
            *(_residual(middle) for _ in range(depth)),
            _layer(middle, coarse, 2),
            *(_residual(coarse) for _ in range(depth - 1)),
            nn.Flatten(),
            nn.Linear(coarse * (self.pixels // 16) ** 2, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        self.last = nn.Linear(160, FACE_OUTPUTS)
        # Only for training: having to point at each pip teaches it to tell pips from glare.
        self.last_ink = nn.Sequential(nn.Conv2d(fine, 4, 1), nn.PixelShuffle(2))

    def with_ink(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        with _half_precision(crops):
            marks = self.marks(crops)
            features, ink = self.verdict(marks), self.last_ink(marks)
        return self.last(features.float()), ink.float()

    def forward(self, crops: Tensor) -> Tensor:
        return self.with_ink(crops)[0]


class InkNetwork(nn.Module):
    """A face in; for each pixel, the log odds that it is ink, whatever the colours and light."""

    def __init__(self) -> None:
        super().__init__()
        coarsest = _Added(_layer(48, 48, 2), _residual(48), _doubled(48, 48))
        coarse = _Added(_layer(32, 48, 2), _residual(48), coarsest, _residual(48), _doubled(48, 32))
        self.body = nn.Sequential(_layer(3, 32, 2, kernel=4), _layer(32, 32), coarse, _residual(32))
        self.last = nn.Sequential(nn.Conv2d(32, 4, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, crops: Tensor) -> Tensor:
        with _half_precision(crops):
            features = self.body(crops)
        ink: Tensor = self.last(features.float())
        return ink
