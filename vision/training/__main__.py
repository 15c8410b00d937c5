"""`python -m vision.training FOLDER`: train the reader's networks, and save them there."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import cv2
import torch
from torch import Tensor, nn

from vision.pixels import Floats
from vision.reader.inputs import TOPS_PIXELS
from vision.reader.network import WEIGHTS
from vision.training.bank import SceneBank
from vision.training.faces import faces_loss, ink_loss
from vision.training.finder import finder_loss
from vision.training.fitting import Learner
from vision.training.low_scenes import kept_scenes
from vision.training.networks import FaceNetwork, Finder, InkNetwork
from vision.training.scenes import SceneStream
from vision.training.tops import borrow_layers, collect_false_finds, tops_loss
from vision.training.weights import load_weights, save_weights

_SECONDS_BETWEEN_REPORTS, _SECONDS_BETWEEN_SAVES = 20, 600
_EXAMPLES, _EXAMPLES_IN_A_BATCH = 320, 8  # for rounding to 8 bits
_TOPS_IN_A_BATCH = 80
_WARM_UP = 0.1  # the share of the time in which the learning rate rises

Networks = dict[str, tuple[nn.Module, Callable[[], Tensor]]]
"""By the name of its file, each network and what gives its next loss."""


def _examples(network: nn.Module, next_loss: Callable[[], Tensor]) -> list[Floats]:
    """Small batches of what the network is shown in training."""
    seen: list[Tensor] = []
    first = next(layer for layer in network.modules() if isinstance(layer, nn.Conv2d))
    with torch.no_grad(), first.register_forward_pre_hook(lambda _, given: seen.append(given[0])):
        while sum(map(len, seen)) < _EXAMPLES:
            next_loss()
    inputs = torch.cat(seen)
    picked = inputs[torch.randperm(len(inputs))[:_EXAMPLES]].float().cpu().contiguous()
    return [batch.numpy() for batch in torch.split(picked, _EXAMPLES_IN_A_BATCH)]


def _save(networks: Networks, folder: Path) -> None:
    for name, (network, next_loss) in networks.items():
        free_axes = {0: "pictures"} | ({2: "height", 3: "width"} if name == "finder" else {})
        save_weights(network, folder / f"{name}.onnx", free_axes, _examples(network, next_loss))


def _move(network: nn.Module, device: torch.device) -> None:
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]


@dataclass(frozen=True)
class _Run:
    folder: Path
    minutes: float
    start: Path | None
    rate: float
    seed: int
    device: torch.device

    def steps(
        self, networks: Networks, learners: list[Learner], now_rate: Tensor, bank: SceneBank
    ) -> Iterator[None]:
        """Learns, reports and saves until the time is up, pausing after each step."""
        began = reported = saved = time.monotonic()
        steps = 0
        while (done := ((now := time.monotonic()) - began) / (self.minutes * 60)) < 1:
            now_rate.fill_(self.rate * min(done / _WARM_UP, 1, (1 - done) / 0.7))
            for learner in learners:
                learner.step()
            yield
            steps += 1
            losses = " ".join(f"{float(learner.recent_loss):.3f}" for learner in learners)
            if now > reported + _SECONDS_BETWEEN_REPORTS:
                reported = now
                click.echo(f"{done:4.0%}: {steps} steps, {bank.added} scenes, losses {losses}")
            if now > saved + _SECONDS_BETWEEN_SAVES:
                saved = now
                _save(networks, self.folder)
        _save(networks, self.folder)


def _train_for_overhead(run: _Run) -> None:
    gpu, cores = run.device.type == "cuda", os.cpu_count() or 1
    threads = 1 if gpu else max(cores * 3 // 4, 1)
    torch.set_num_threads(threads)
    with closing(SceneStream(run.seed, workers=max(cores - threads, 1))) as stream:
        # A scene takes 260 kB. A CPU gets smaller batches, and so more steps.
        capacity, first_scenes, scenes_in_a_batch = (120_000, 1500, 64) if gpu else (8000, 40, 6)
        finder, small, large, ink = Finder(), FaceNetwork(False), FaceNetwork(True), InkNetwork()
        bank, now_rate = SceneBank(capacity, run.device), torch.full((), 1e-5, device=run.device)
        of_finder = partial(finder_loss, finder, bank, scenes_in_a_batch)
        of_faces = partial(faces_loss, [small, large], bank, scenes_in_a_batch * 10)
        of_ink = partial(ink_loss, ink, bank, scenes_in_a_batch * 2)
        networks: Networks = {
            "finder": (finder, of_finder),
            "small-faces": (small, of_faces),
            "large-faces": (large, of_faces),
            "ink": (ink, of_ink),
        }
        for name, (network, _) in networks.items():
            if run.start:
                load_weights(network, run.start / f"{name}.onnx")
            _move(network, run.device)
        learners = [
            Learner([finder], of_finder, now_rate),
            Learner([small, large], of_faces, now_rate),
            Learner([ink], of_ink, now_rate),
        ]
        while bank.added < first_scenes:
            for batch in stream.take(block=True):
                bank.add(batch)
        for learner in learners if gpu else ():
            learner.record()
        for _ in run.steps(networks, learners, now_rate, bank):
            for batch in stream.take(block=False):
                bank.add(batch)


def _train_tops(run: _Run, scenes: int) -> None:
    cv2.setNumThreads(1)
    bank, now_rate = SceneBank(scenes, run.device), torch.full((), 1e-5, device=run.device)
    for batch in kept_scenes(run.folder, run.seed, scenes):
        bank.add(batch)
    tops, finder = FaceNetwork(False, TOPS_PIXELS), Finder()
    if run.start:
        load_weights(tops, run.start / "tops.onnx")
    else:
        load_weights(small := FaceNetwork(False), WEIGHTS / "small-faces.onnx")
        borrow_layers(tops, small)
    load_weights(finder, WEIGHTS / "finder.onnx")
    for network in (tops, finder):
        _move(network, run.device)
    collect_false_finds(finder, bank)
    of_tops = partial(tops_loss, tops, bank, _TOPS_IN_A_BATCH)
    for _ in run.steps(
        {"tops": (tops, of_tops)}, [Learner([tops], of_tops, now_rate)], now_rate, bank
    ):
        pass


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, writable=True, path_type=Path))
@click.option("--minutes", type=click.FloatRange(min=0, min_open=True), default=9.0)
@click.option(
    "--start",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Go on from the weights in this folder.",
)
@click.option("--rate", default=2e-3, help="The highest learning rate.")
@click.option("--seed", type=click.IntRange(min=0), default=1, help="Picks the scenes.")
@click.option(
    "--tops",
    type=click.IntRange(min=50),
    metavar="SCENES",
    help="Train only the network for low cameras, on this many scenes, which FOLDER keeps.",
)
def main(
    folder: Path, minutes: float, start: Path | None, rate: float, seed: int, tops: int | None
) -> None:
    """Train the reader on simulated scenes, with a GPU if there is one."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)
    torch.backends.cudnn.benchmark = True
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    run = _Run(folder, minutes, start, rate, seed, device)
    if tops:
        _train_tops(run, tops)
    else:
        _train_for_overhead(run)


if __name__ == "__main__":
    main()
