"""`python -m vision.training FOLDER`: draw scenes, train the networks, replace the weights."""

from pathlib import Path

import click
import cv2
import torch

from vision.reader.finder import WEIGHTS, DieFinder
from vision.training.faces import train_faces
from vision.training.finder import train_finder
from vision.training.scenes import Scenes, draw_scenes
from vision.training.stacks import train_stacks

_FOLDER = click.Path(file_okay=False, path_type=Path)
_COUNT = click.IntRange(min=20)


@click.command()
@click.argument("folder", type=_FOLDER)
@click.option(
    "--only", type=click.Choice(["scenes", "finder", "faces", "stacks"]), help="Run one stage."
)
@click.option("--scenes", type=_COUNT, default=34_000, show_default=True)
@click.option("--finder-steps", type=_COUNT, default=32_000, show_default=True)
@click.option("--face-steps", type=_COUNT, default=60_000, show_default=True)
@click.option("--stack-steps", type=_COUNT, default=30_000, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=1, help="Picks the scenes.")
@click.option("--weights", type=_FOLDER, default=WEIGHTS, help="Where the networks are kept.")
def main(
    folder: Path,
    only: str | None,
    scenes: int,
    finder_steps: int,
    face_steps: int,
    stack_steps: int,
    seed: int,
    weights: Path,
) -> None:
    """Retrain the reader. FOLDER holds the scenes, at 200 kB each, and checkpoints that a
    later run goes on from."""
    # The networks are too small to gain much from threads, which suffer badly on a busy machine.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    for needed in (folder, weights):
        needed.mkdir(parents=True, exist_ok=True)
    if only in (None, "scenes"):
        draw_scenes(folder, scenes, seed)
    if only in (None, "finder"):
        train_finder(Scenes(folder), finder_steps, weights / "finder.onnx")
    if only in (None, "faces"):
        train_faces(Scenes(folder), DieFinder(weights), face_steps, weights / "faces.onnx")
    if only in (None, "stacks"):
        train_stacks(Scenes(folder), stack_steps, weights / "stacks.onnx")


if __name__ == "__main__":
    main()
