"""Twenty phones watch games at 1080p, from another process, on loopback."""

import gc
import multiprocessing
import os
import random
import threading
import time
from contextlib import closing
from pathlib import Path

import click

from kiosk import web
from kiosk.rules.events import line_up
from tests.benchmarks.screen import FULL_HD, timed
from tests.benchmarks.timing import megabytes, spread
from tests.driven_table import make_table
from tests.live_table import Client
from tests.rig import Rig

PAUSE_SECONDS = 1.5


def watch(url, count, arrivals):
    def listen(number):
        for line in Client(url, f"127.0.0.{2 + number}").open("GET", "/events?path=/"):
            if line.startswith(b"data: {"):
                arrivals.put((number, time.monotonic(), len(line)))

    for number in range(count):
        threading.Thread(target=listen, args=(number,)).start()


def play(rig, throws):
    """In the real loop. Gives when each throw was entered, and the times of frames and passes."""
    app, rng, thrown_at, frames, passes = rig.app, random.Random(1), [0.0], [], []
    app._draw, step = timed(app._draw, frames), timed(app.step, passes)

    def play_and_step(now):
        if now - thrown_at[-1] > PAUSE_SECONDS:
            state = rig.table.state
            faces = rng.choices(range(1, 7), k=state.dice_to_throw)
            app.window.closed = len(thrown_at) > throws
            thrown_at.append(time.monotonic())
            rig.table.stand(now) if state.cargo_waiting else rig.table.enter(faces, now)
        step(now)

    app._clock, app.step = time.monotonic, play_and_step
    app.run()
    return thrown_at[2:-1], frames, passes


@click.command()
@click.option("--phones", default=20)
@click.option("--throws", default=40)
def main(phones, throws):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    rig = Rig(make_table(phones="local" if phones else "off"), size=FULL_HD, port=0)
    rig.table.start(line_up(4), rig.clock.now)
    access, context = rig.app.router.service.phones, multiprocessing.get_context("spawn")
    arrivals = context.Queue()
    with closing(rig.app):
        while phones and not access.guests_url:
            rig.step(0.001)
        given = access.guests_url, phones, arrivals
        context.Process(target=watch, args=given, daemon=True).start()
        while len(access.phones) < phones:
            rig.step(0.001)
        gc.freeze()
        thrown_at, frames, passes = play(rig, throws)
        print(f"drawing: {spread(frames)}\nwhole passes of the loop: {spread(passes)}")
        if not phones:
            return
        print(f"the server: {megabytes(rig.app.phones._link._end.__self__.pid):.0f} MB")
    pages = [arrivals.get() for _ in range(arrivals.qsize())]
    delays = [
        max(
            min(at for own, at, _ in pages if own == phone and at > since)
            for phone in range(phones)
        )
        - since
        for since in thrown_at
    ]
    print(f"a throw reaches the last phone: {spread([delay * 1000 for delay in delays])}")
    files = sum(file.stat().st_size for file in Path(web.__file__).with_name("static").iterdir())
    print(
        f"every file and the largest page: {(files + max(page[2] for page in pages)) / 1000:.0f} KB"
    )


if __name__ == "__main__":
    main()
