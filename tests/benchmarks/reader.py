"""The reader's speed beside the usual recipe, and its record on fresh simulated throws."""

import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count as counting
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import cv2
import numpy as np
import PIL.Image
from tqdm import tqdm

from tests.benchmarks.timing import milliseconds, spread
from tests.helpers import let_pillow_write_heic, tray_picture
from tests.pub_throws import PubTable, learning, outcome
from tests.unseen_emblems import logo_set, numeral_set
from vision.dice import Lie, Problem, Reading
from vision.photos import annotated_png
from vision.reader import Reader
from vision.simulator.low_pubs import LowPub
from vision.simulator.pubs import Pub, is_readable

THROWS_IN_A_PUB = 10
_THROWS_BEFORE_ACCIDENTS, _THROWS_OF_A_SET = 2, 60
_BLOBS = "median blur and blob detector"
_QUICKLY_SAVED = {
    "jpg": {},
    "png": {"compress_level": 1},
    "heic": {"enc_params": {"preset": "ultrafast"}, "tile_size": 512},
    "avif": {"speed": 10},
    "webp": {"method": 0},
    "tif": {},
}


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
        _BLOBS: lambda image, _: blobs.detect(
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
        share = median(times[way]) / median(times[_BLOBS])
        print(f"{way}: {spread(times[way])}; {share:.3f} of the blob recipe")


@main.command()
@click.argument("kinds", nargs=-1, type=click.Choice(list(_QUICKLY_SAVED)))
def memory(kinds):
    """The most that `shipcrew read` holds, for a photo of 99 megapixels."""
    for kind in kinds or _QUICKLY_SAVED:
        with TemporaryDirectory() as folder:
            # In a process of its own, as a child would inherit this one's record.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(_save_large_photo, path := f"{folder}/large.{kind}", kind).result()
            child = subprocess.Popen([sys.executable, "-m", "kiosk", "read", path])
            print(f"{kind}: {os.wait4(child.pid, 0)[2].ru_maxrss * 1024 / 1e6:.0f} MB", flush=True)


def _save_large_photo(path, kind):
    pixels = cv2.resize(tray_picture([1, 2, 4, 5, 6])[..., ::-1], (11_488, 8616))
    let_pillow_write_heic()
    PIL.Image.fromarray(pixels).save(path, **_QUICKLY_SAVED[kind])


def _throws_in_a_pub(seed, accident, degrees):
    # Training seeds are pairs, so no pub drawn from three numbers has been seen before.
    rng = np.random.default_rng(seed)
    pub = LowPub(rng, degrees) if degrees else Pub(rng)
    table = PubTable(pub)
    for number in range(THROWS_IN_A_PUB):
        if accident and number < _THROWS_BEFORE_ACCIDENTS:
            table.new_dice(pub.throw().image)
            continue
        still = pub.throw(accident=accident)
        yield still, table.new_dice(still.image)


@main.command()
@click.option("--count", default=20_000, help="How many throws to read.")
@click.option("--seed", default=1)
@click.option("--accident", type=click.Choice(["cocked", "stacked"]))
@click.option("--misses", type=Path, help="A folder for pictures of what went badly.")
@click.option("--degrees", type=click.FloatRange(5, 70), help="A low camera's angle to the table.")
def throws(count, seed, accident, misses, degrees):
    lie, tallies = accident and Lie[accident.upper()], {True: Counter(), False: Counter()}
    pubs = (_throws_in_a_pub((seed, 1, pub), lie, degrees) for pub in counting(1))
    results = (each for pub in pubs for each in pub)
    for number in tqdm(range(count), mininterval=60):
        still, dice = next(results)
        tallies[is_readable(still, lie)][verdict := outcome(dice, still)] += 1
        if misses and (verdict.startswith("accepted") if lie else verdict != "accepted"):
            name = f"{verdict.replace(':', '')} {number}.png".replace(" ", "-")
            (misses / name).write_bytes(annotated_png(still.image, Reading(tuple(dice))))
    print(f"readable {dict(tallies[True])}; faint or hidden {dict(tallies[False])}")


def _photo_outcome(reading, still):
    is_right = reading.faces == tuple(sorted(die.face for die in still.dice))
    if reading.sure:
        return "sure and right" if is_right else "sure and wrong"
    return "low-angle" if reading.problem is Problem.LOW_ANGLE else "another doubt"


@main.command()
@click.argument("elevations", nargs=-1, type=click.IntRange(5, 70))
@click.option("--count", default=100, help="How many photos at each angle.")
@click.option("--seed", default=1)
def angles(elevations, count, seed):
    """Single photos from a low camera, each of another pub, by its degrees above the table."""
    reader = Reader()
    for degrees in elevations or (10, 15, 20, 25, 30, 40, 50):
        tallies = {True: Counter(), False: Counter()}
        for number in range(count):
            still = LowPub(np.random.default_rng([seed, 100 + degrees, number]), degrees).throw()
            tallies[is_readable(still)][_photo_outcome(reader.read(still.image), still)] += 1
        print(f"{degrees}: readable {dict(tallies[True])}; faint {dict(tallies[False])}")


@main.command()
@click.option("--logos", default=50, help="How many sets with a logo.")
@click.option("--numerals", default=20, help="How many sets of numerals.")
@click.option("--seed", default=1)
def learn(logos, numerals, seed):
    for kind, (draw, sets) in enumerate([(logo_set, logos), (numeral_set, numerals)]):
        tally = Counter()
        for number in tqdm(range(sets), mininterval=60):
            rng = np.random.default_rng([seed, 3 + kind, number])
            tally += learning(Pub(rng, emblems=draw(rng)), _THROWS_OF_A_SET)
        print(draw.__name__, dict(tally.most_common()))


if __name__ == "__main__":
    main()
