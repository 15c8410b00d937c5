"""`python -m vision.training FOLDER`: train the reader's networks, and save them there."""

import os
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import click
import torch
from torch import nn

from vision.reader.inputs import INK_PIXELS
from vision.training.bank import SceneBank
from vision.training.faces import faces_loss, ink_loss
from vision.training.finder import finder_loss
from vision.training.fitting import Learner
from vision.training.networks import FaceNetwork, Finder, InkNetwork
from vision.training.scenes import SceneStream
from vision.training.weights import load_weights, save_weights

_FOLDER = click.Path(file_okay=False, path_type=Path)
_SECONDS_BETWEEN_REPORTS, _SECONDS_BETWEEN_SAVES = 20, 180
_WARM_UP = 0.03  # the share of the time in which the learning rate rises


def _save(networks: dict[str, nn.Module], folder: Path) -> None:
    for name, network in networks.items():
        free_axes = {2: "height", 3: "width"} if isinstance(network, Finder) else {0: "crops"}
        pixels = network.pixels if isinstance(network, FaceNetwork) else INK_PIXELS
        save_weights(network, folder / f"{name}.onnx", free_axes, pixels)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option("--minutes", type=click.FloatRange(min=0, min_open=True), default=9.0)
@click.option("--start", type=_FOLDER, help="Go on from the weights in this folder.")
@click.option("--rate", default=3e-3, help="The highest learning rate.")
@click.option("--seed", type=click.IntRange(min=0), default=1, help="Picks the scenes.")
def main(folder: Path, minutes: float, start: Path | None, rate: float, seed: int) -> None:
    """Train the reader on fresh simulated scenes, with a GPU if there is one."""
    ends = time.monotonic() + minutes * 60
    folder.mkdir(parents=True, exist_ok=True)
    gpu, cores = torch.cuda.is_available(), os.cpu_count() or 1
    threads = 1 if gpu else max(cores * 3 // 4, 1)
    torch.set_num_threads(threads)
    with closing(SceneStream(seed, workers=max(cores - threads, 1))) as stream:
        device = torch.device("cuda" if gpu else "cpu")
        # A scene takes 260 kB. A CPU gets smaller batches, and so more steps.
        capacity, first_scenes, scenes_in_a_batch = (120_000, 1500, 64) if gpu else (8000, 40, 6)
        torch.manual_seed(seed)
        torch.backends.cudnn.benchmark = True
        finder, small, large, ink = Finder(), FaceNetwork(False), FaceNetwork(True), InkNetwork()
        networks = {"finder": finder, "small-faces": small, "large-faces": large, "ink": ink}
        for name, network in networks.items():
            if start:
                load_weights(network, start / f"{name}.onnx")
            network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
        bank, now_rate = SceneBank(capacity, device), torch.full((), 1e-5, device=device)
        learners = [
            Learner([finder], partial(finder_loss, finder, bank, scenes_in_a_batch), now_rate),
            Learner(
                [small, large],
                partial(faces_loss, [small, large], bank, scenes_in_a_batch * 10),
                now_rate,
            ),
            Learner([ink], partial(ink_loss, ink, bank, scenes_in_a_batch * 2), now_rate),
        ]
        while bank.added < first_scenes:
            for batch in stream.take(block=True):
                bank.add(batch)
        for learner in learners if gpu else ():
            learner.record()
        _save(networks, folder)  # so that a folder that cannot be written fails at once
        began = reported = saved = time.monotonic()
        steps = 0
        while (now := time.monotonic()) < ends:
            done = (now - began) / (ends - began)
            now_rate.fill_(rate * min(done / _WARM_UP, 1, (1 - done) / 0.7))
            for learner in learners:
                learner.step()
            for batch in stream.take(block=False):
                bank.add(batch)
            steps += 1
            losses = " ".join(f"{float(learner.recent_loss):.3f}" for learner in learners)
            if now > reported + _SECONDS_BETWEEN_REPORTS:
                reported = now
                click.echo(f"{done:4.0%}: {steps} steps, {bank.added} scenes, losses {losses}")
            if now > saved + _SECONDS_BETWEEN_SAVES:
                saved = now
                _save(networks, folder)
        _save(networks, folder)


if __name__ == "__main__":
    main()
