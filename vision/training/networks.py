"""The networks, their training loop, and their export to ONNX."""

import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from vision.pixels import Floats
from vision.reader.inputs import FACE_OUTPUTS, HEAT


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """A picture in; for every fourth pixel, whether a top face is centred there and how big."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, kernel=4), _layer(16, 24, 2))
        self.coarse = nn.Sequential(
            _layer(24, 48, 2),
            _layer(48, 48),
            _layer(48, 48),
            _layer(48, 24, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        planes = nn.Conv2d(16, 4, 1)
        assert planes.bias is not None
        planes.bias.data[HEAT] = -4  # most places hold no die
        self.head = nn.Sequential(_layer(24, 16), planes)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        planes: Tensor = self.head(fine + self.coarse(fine))
        return planes


class FaceNetwork(nn.Module):
    """A crop in; whether it is a die, its face, how it lies and where exactly it is."""

    def __init__(self) -> None:
        super().__init__()
        self.marks = nn.Sequential(
            _layer(3, 24, 2, kernel=4), _layer(24, 32, 2), _layer(32, 48), _layer(48, 48)
        )
        self.verdict = nn.Sequential(
            _layer(48, 80, 2),
            _layer(80, 80),
            _layer(80, 96, 2),
            nn.Flatten(),
            nn.Linear(96 * 3 * 3, 128),
            nn.ReLU(),
            nn.Linear(128, FACE_OUTPUTS),
        )
        # Only for training: having to point at each pip teaches it to tell pips from glare.
        self.pips = nn.Sequential(nn.Conv2d(48, 4, 1), nn.PixelShuffle(2))

    def forward(self, crops: Tensor) -> Tensor:
        outputs: Tensor = self.verdict(self.marks(crops))
        return outputs


def stack_network() -> nn.Module:
    """The same crop in; log odds that the die is on top of another."""
    return nn.Sequential(
        _layer(3, 16, 2, kernel=4),
        _layer(16, 24, 2),
        _layer(24, 32),
        _layer(32, 48, 2),
        _layer(48, 48),
        _layer(48, 64, 2),
        _layer(64, 64),
        nn.MaxPool2d(3),
        nn.Flatten(),
        nn.Linear(64, 1),
    )


def tensor(values: Floats) -> Tensor:
    return torch.from_numpy(np.asarray(values, np.float32))


def fit(network: nn.Module, next_loss: Callable[[], Tensor], steps: int, checkpoint: Path) -> None:
    """Goes on from the checkpoint if there is one, and leaves a new one."""
    peak_rate = 4e-3
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint, weights_only=True))
        peak_rate /= 2
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, peak_rate, steps, pct_start=0.1)
    recent = 1.0
    progress = trange(steps, desc=checkpoint.stem, mininterval=20)
    for _ in progress:
        loss = next_loss()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 3)
        optimiser.step()
        schedule.step()
        recent += (loss.item() - recent) * 0.005
        progress.set_postfix(loss=recent, refresh=False)
    network.eval()
    torch.save(network.state_dict(), checkpoint)


def export(network: nn.Module, pixels: int, free_axes: dict[int, str], path: Path) -> None:
    with warnings.catch_warnings():
        # The newer exporter writes operator sets that the oldest OpenCV we allow cannot load.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network,
            (torch.zeros(1, 3, pixels, pixels),),
            path,
            input_names=["pixels"],
            dynamic_axes={"pixels": free_axes},
            opset_version=13,
            dynamo=False,
        )
