"""Long soaks of the watcher and referee, and what watching costs."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from hardware.camera import Frame
from hardware.clip_camera import ClipCamera
from kiosk.sensing.inline import Eye
from tests.benchmarks.timing import milliseconds, spread
from tests.helpers import write_clip
from tests.soak import AsSnapshots, Soak, ThroughPixels
from vision.simulator.pubs import Pub


@click.group()
def main():
    cv2.setNumThreads(1)


def _soak(seeds, eyes, **options):
    tally = Counter()
    for seed in seeds:
        soak = Soak(seed, eyes, **options)
        try:
            soak.play()
        except (AssertionError, ValueError) as error:
            tally["FAILED"] += 1
            print(f"seed {seed} at {soak.top.until:.1f} s: {error}"[:2000])
        tally += soak.tally
    print(f"{len(seeds)} games, {tally.pop('FAILED', 0)} failed: {dict(sorted(tally.items()))}")
    for kind in ("clean", "with a mishap"):
        rate = 100 * tally[f"asks {kind}"] / max(tally[f"throws {kind}"], 1)
        print(f"asks per 100 throws, {kind}: {rate:.2f}")


@main.command()
@click.option("--games", default=2000)
@click.option("--first", default=0, help="The first seed.")
def snapshots(games, first):
    _soak(range(first, first + games), AsSnapshots, misread_rate=0.06)


@main.command()
@click.option("--games", default=20)
@click.option("--first", default=0, help="The first seed.")
def pixels(games, first):
    _soak(range(first, first + games), ThroughPixels)


@main.command()
@click.argument("clips", nargs=-1, type=Path)
def speed(clips):
    """With no clips, it films one."""
    with tempfile.TemporaryDirectory() as folder:
        if not clips:
            clips = [Path(folder) / "clip.avi"]
            write_clip(clips[0], throws=10, size=(960, 720))
        for clip in clips:
            camera, spent = ClipCamera(clip), 0
            eye = Eye(camera, mid_game=False, previews=0.1)
            for frame in iter(camera.read, None):
                spent += milliseconds(eye.look, frame)
            print(f"{clip.name}: {frame.time * 1000 / spent:.1f} times as fast as it plays")
    rng = np.random.default_rng(0)
    still = Pub(rng, 960, 720).throw().image
    frames = [cv2.add(still, rng.integers(0, 5, still.shape, np.uint8)) for _ in range(8)]
    eye = Eye(camera, mid_game=False, previews=0.1)
    started, times = time.monotonic(), []
    for n in range(1860):
        times.append(milliseconds(eye.look, Frame(frames[n % 8], started + n / 30)))
    print(f"a still tray: mean {np.mean(times[60:]):.2f} ms a frame; {spread(times[60:])}")


if __name__ == "__main__":
    main()
