"""The reader's speed beside the usual recipe, and its record on fresh simulated throws."""

from collections import Counter
from multiprocessing import get_context
from pathlib import Path

import click
import cv2
import numpy as np
from tqdm import tqdm

from tests.benchmarks.timing import milliseconds, spread
from vision.dice import Lie
from vision.photos import annotated_png
from vision.reader import Reader
from vision.simulator.pubs import Pub, is_readable

THROWS_IN_A_PUB = 10
_GOOD_CONTRAST = 4


@click.group()
def main():
    cv2.setNumThreads(1)


@main.command()
def speed():
    reader, settings = Reader(), cv2.SimpleBlobDetector.Params()
    settings.minInertiaRatio = 0.6
    blobs = cv2.SimpleBlobDetector.create(settings)
    ways = {
        "size known": reader.read,
        "size unknown": lambda image, _: reader.read(image),
        "median blur and blob detector": lambda image, _: blobs.detect(
            cv2.cvtColor(cv2.medianBlur(image, 7), cv2.COLOR_BGR2GRAY)
        ),
    }
    times = {way: [] for way in ways}
    for seed in range(100):
        pub = Pub(np.random.default_rng([7, 0, seed]), 960, 720)
        image = pub.throw().image
        for way, work in ways.items():
            work(image, pub.die_size)  # as at a table, where every frame is the same size
            times[way].append(milliseconds(work, image, pub.die_size))
    for way in ways:
        print(f"{way}: {spread(times[way])}")


def _one_pub(job):
    seed, accident, misses = job
    cv2.setNumThreads(1)
    # Training seeds are pairs, so no pub drawn from three numbers has been seen before.
    pub, reader, tally = Pub(np.random.default_rng(seed)), Reader(), Counter()
    for number in range(THROWS_IN_A_PUB):
        still = pub.throw(accident=accident)
        if not (accident or is_readable(still)):
            tally["left out as unreadable"] += 1
            continue
        reading = reader.read(still.image, pub.die_size)
        right = not accident and reading.faces == tuple(sorted(die.face for die in still.dice))
        verdict = f"unsure, {reading.problem}"
        if reading.sure:
            verdict = "right and sure" if right else "sure and wrong"
        tally.update(["throws", verdict])
        if pub.has_plain_dice and all(die.contrast > _GOOD_CONTRAST for die in still.dice):
            tally.update(["of those, plain and well lit", f"plain, {verdict.partition(',')[0]}"])
        if misses and (reading.sure if accident else verdict != "right and sure"):
            name = f"{verdict}-{seed[-1]}-{number}.png".replace(" ", "")
            (misses / name).write_bytes(annotated_png(still.image, reading))
    return tally


@main.command()
@click.option("--count", default=20_000, help="How many throws to read.")
@click.option("--seed", default=1)
@click.option("--accident", type=click.Choice(["cocked", "stacked"]))
@click.option("--misses", type=Path, help="A folder for pictures of what went badly.")
def throws(count, seed, accident, misses):
    lie, tally = accident and Lie[accident.upper()], Counter()
    jobs = [((seed, 1, number), lie, misses) for number in range(1, count)]
    with get_context("spawn").Pool() as pool, tqdm(total=count, mininterval=20) as progress:
        for one in pool.imap(_one_pub, jobs):
            tally.update(one)
            progress.update(one["throws"])
            if tally["throws"] >= count:
                break
    print(dict(tally.most_common()))


if __name__ == "__main__":
    main()
