"""Long soaks of the tracker and the referee, and what following costs."""

import tempfile
import time
from collections import Counter
from pathlib import Path

import click
import cv2
import numpy as np

from hardware.camera import Frame
from hardware.clip_camera import ClipCamera
from kiosk.cli.follow import follow_sights, sights_of
from kiosk.cli.transcript import Transcript
from kiosk.recordings.recorder import Recorder
from kiosk.referee.bursts import TrayLog
from kiosk.sensing.inline import Eye
from kiosk.settings.values import Settings
from kiosk.userfiles import replace_file
from tests.benchmarks.timing import spread
from tests.helpers import write_clip
from tests.soak.eyes import AsEvents, ThroughPixels
from tests.soak.games import FOR_FIVE, VERDICTS, play_game
from vision.simulator.pubs import Pub


@click.group()
def main():
    cv2.setNumThreads(1)


def _soak(seeds, eyes, rounds, record, game=None):
    verdicts, tally = Counter(), Counter()
    for seed in seeds:
        recorder = Recorder()
        listener = record and recorder.hear
        verdict, log = play_game(seed, eyes, rounds=rounds, listener=listener, game=game)
        if record and verdict.startswith("right"):
            replace_file(record / f"{eyes.__name__}-{seed}.jsonl", recorder.text.encode())
        verdicts[verdict] += 1
        tally += log.tally
        if verdict in ("stuck", "silently wrong"):
            print(f"seed {seed}: {verdict}", flush=True)
    print(f"{len(seeds)} games:", "; ".join(f"{verdicts[name]} {name}" for name in VERDICTS))
    marked = verdicts["right but marked"]
    print(f"{marked / max(marked + verdicts['right'], 1):.1%} of the right games are marked")
    for kind in ("clean", "mishap"):
        throws = tally[f"{kind} throws"]
        ways = ("unaided", "asked", "withdrawn", "not followed")
        counts = "; ".join(f"{tally[f'{kind} {way}']} {way}" for way in ways)
        rate = 100 * tally[f"{kind} questions"] / max(throws, 1)
        print(f"{throws} {kind} throws: {counts}; {rate:.2f} questions per 100")


@main.command()
@click.option("--games", default=2000)
@click.option("--rounds", default=5)
@click.option("--first", default=0, help="The first seed.")
@click.option("--record", type=Path, help="A folder for the recordings of the right games.")
@click.option("--game", type=click.Choice(FOR_FIVE), help="This game, for five people.")
def events(games, rounds, first, record, game):
    _soak(range(first, first + games), AsEvents, rounds, record, game)


@main.command()
@click.option("--games", default=40)
@click.option("--rounds", default=2)
@click.option("--first", default=0, help="The first seed.")
@click.option("--record", type=Path, help="A folder for the recordings of the right games.")
def pixels(games, rounds, first, record):
    _soak(range(first, first + games), ThroughPixels, rounds, record)


def _timed(work, *arguments):
    """In the processor's seconds, which other programs do not add to."""
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def _times_as_fast(clip):
    camera, looking, sights = ClipCamera(clip), 0, []
    eye = Eye(camera)
    for frame in iter(camera.read, None):
        sight, seconds = _timed(eye.look, frame)
        looking += seconds
        sights += filter(None, [sight])
    _, judging = _timed(follow_sights, sights, Settings(), Transcript(True, len))
    return frame.time / (looking + judging)


@main.command()
@click.argument("clips", nargs=-1, type=Path)
def speed(clips):
    """With no clips, it films one."""
    with tempfile.TemporaryDirectory() as folder:
        if not clips:
            clips = [Path(folder) / "clip.avi"]
            write_clip(clips[0], throws=10, size=(960, 720))
        for clip in clips:
            print(f"{clip.name}: {_times_as_fast(clip):.1f} times as fast as it plays")
        eye = Eye(ClipCamera(clips[0]))
    rng = np.random.default_rng(0)
    still = Pub(rng, 960, 720).throw().image
    frames = [cv2.add(still, rng.integers(0, 5, still.shape, np.uint8)) for _ in range(8)]
    times = [1000 * _timed(eye.look, Frame(frames[n % 8], n / 30))[1] for n in range(1860)]
    print(f"a still tray: mean {np.mean(times[60:]):.2f} ms a frame; {spread(times[60:])}")


@main.command()
@click.argument("clip", type=Path)
def rests(clip):
    """Each burst of landings, for a clip that is no game."""
    log, bursts = TrayLog(), {}
    for sight in sights_of(ClipCamera(clip)):
        if burst := (log := log.after(sight.tray)).burst:
            bursts[burst.number] = burst
    for burst in bursts.values():
        dice = (f"{each.die.face} {each.arrival.name.lower()}" for each in burst.dice)
        print(f"{burst.rested:.2f} s: {', '.join(dice)}")


def _slowed_sights(camera, slowdown):
    """A frame that comes while an earlier one is being looked at is dropped, but for the last."""
    eye, free_at = Eye(camera), 0
    frame, following = camera.read(), camera.read()
    while frame:
        if not following or following.time > free_at:
            sight, seconds = _timed(eye.look, frame)
            free_at = max(free_at, frame.time) + seconds * slowdown
            yield from filter(None, [sight])
        frame, following = following, following and camera.read()


@main.command()
@click.argument("clip", type=Path)
@click.option("--json", "as_json", is_flag=True)
@click.option("--slowdown", default=8.0, help="A Pi 4 is thought to be eight times slower.")
def watch(clip, as_json, slowdown):
    """As `shipcrew watch`, on a slower machine that has to keep up with a live camera."""
    sights = _slowed_sights(ClipCamera(clip), slowdown)
    follow_sights(sights, Settings(), Transcript(as_json, filmed=True))


if __name__ == "__main__":
    main()
