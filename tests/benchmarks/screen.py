"""What the screen costs at 1080p, on SDL's dummy driver unless SDL_VIDEODRIVER names another."""

import gc
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import click
import pygame

from kiosk.odds.adviser import ProcessAdviser
from kiosk.rules.events import line_up
from kiosk.store.journal import Journal
from kiosk.table.announcements import Played
from kiosk.voice.script import FOLDER
from tests.benchmarks.odds import LARGEST
from tests.benchmarks.timing import megabytes, spread
from tests.driven_table import demo_table, make_table
from tests.helpers import Clock
from tests.rig import Rig

FULL_HD = (1920, 1080)


@click.group()
def main():
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")


def timed(work, times):
    def run(*arguments):
        started = time.thread_time()
        result = work(*arguments)
        times.append((time.thread_time() - started) * 1000)
        return result

    return run


@main.command()
@click.option("--seats", default=4)
@click.option("--rotation", default="0")
@click.option("--game", default="Classic")
@click.option("--camera", is_flag=True, help="Under the simulated camera, with its replays.")
@click.option("--seed", default=1)
def frames(seats, rotation, game, camera, seed):
    """Every frame that changes the picture in one game, from the idle screen to the ceremony."""
    gc.freeze()  # as the kiosk does once it has loaded
    clock, settings = Clock(), {"rotation": rotation, "game": game}
    if camera:
        table = demo_table(clock, seed, ProcessAdviser(), **settings)[0]
    else:
        table = make_table(adviser=ProcessAdviser(), seed=seed, **settings)
    rig, drawing, presenting, shown, replayed = Rig(table, clock, FULL_HD), [], [], [], 0
    pygame.display.update = timed(pygame.display.update, presenting)
    rig.app._draw = timed(rig.app._draw, drawing)

    def watch(count):
        nonlocal replayed
        for _ in range(count):
            before = len(presenting)
            rig.step(1 / 60)
            if len(presenting) > before:
                shown.append(drawing[-1] - presenting[-1])
                replayed += "Slow replay" in rig.text

    with closing(rig.app):
        watch(60)
        rig.table.start(line_up(seats), clock.now)
        while not rig.table.state.over:
            watch(30)
            rig.press("stand" if rig.table.state.cargo_waiting else "roll", then=0)
            watch(330 if camera else 110)
        watch(600)
    print(f"{len(shown)} frames, {replayed} of them replays: {spread(shown)}")


@main.command()
def longest():
    """Each pass of the loop through ten seats and 99 rounds with both bonuses."""
    rig, steps = Rig(make_table(adviser=ProcessAdviser(), hints=True), size=FULL_HD), []
    step = timed(rig.app.step, steps)
    with closing(rig.app):
        rig.table.start(line_up(10), 0, LARGEST)
        while not rig.table.state.over:
            (rig.table.stand if rig.table.state.cargo_waiting else rig.table.roll)(rig.clock.now)
            for _ in range(2):
                rig.clock.now += 0.6
                step(rig.clock.now)
                rig.storage.flush()
        print(f"{spread(steps)}; {megabytes(os.getpid()):.0f} MB in all")


def _running_rig():
    rig = Rig(make_table(adviser=ProcessAdviser()), size=FULL_HD)
    rig.app._clock = time.monotonic
    rig.table.start(line_up(4), time.monotonic())
    return rig


@main.command()
def presses():
    """From a pin going low to the changed frame, by the wall clock, in the real loop."""
    rig, delays, shown = _running_rig(), [], threading.Event()
    update = pygame.display.update
    pygame.display.update = lambda areas: (update(areas), shown.set())

    def finger():
        for _ in range(60):
            time.sleep(random.uniform(1.5, 2.0) + 4.5 * rig.table.state.over)
            button = random.choice(["roll", "roll", "fix"])
            button = (
                "fix" if rig.screens.top else "stand" if rig.table.state.cargo_waiting else button
            )
            shown.clear()
            started = time.perf_counter()
            rig.press(button, then=0)
            shown.wait()
            delays.append((time.perf_counter() - started) * 1000)
        rig.app.window.closed = True

    threading.Thread(target=finger, daemon=True).start()
    with closing(rig.app):
        rig.app.run()
    print(spread(delays))


@main.command()
def calls():
    """From an entered throw's announcement to its first recording, with a journal on disk."""
    with tempfile.TemporaryDirectory() as folder:
        rig = Rig(make_table(Journal(Path(folder, "journal.sqlite"))), size=FULL_HD)
        app, announced, delays, rng = rig.app, [], [], random.Random(1)
        app._clock, say, step = time.monotonic, app.speaker.say, app.step
        app.inbox.listen(
            lambda news: isinstance(news, Played) and announced.append(time.monotonic())
        )

        def timed_say(*given):
            say(*given)
            delays.extend((time.monotonic() - at) * 1000 for at in announced[-1:])
            announced.clear()

        def play_and_step(now):
            if not rig.table.game or rig.table.state.over:
                rig.table.start(line_up(4), now)
            elif now - rig.view.changed_at > 0.5:
                state = rig.table.state
                faces = rng.choices(range(1, 7), k=state.dice_to_throw)
                rig.table.stand(now) if state.cargo_waiting else rig.table.enter(faces, now)
            app.window.closed = len(delays) >= 100
            step(now)

        app.speaker.say, app.step = timed_say, play_and_step
        with closing(app):
            app.run()
    print(
        f"{spread(delays)}; the recordings take {(FOLDER / 'en.zip').stat().st_size / 1e6:.1f} MB"
    )


@main.command()
def still():
    """The share of a core that the real loop takes while a player thinks."""
    rig = _running_rig()
    rig.table.enter((6, 5, 4, 3, 2), time.monotonic())
    with closing(rig.app):
        for seconds in (3, 20):  # the first lets the dice settle
            rig.app.window.closed, started = False, time.process_time()
            threading.Timer(seconds, setattr, (rig.app.window, "closed", True)).start()
            rig.app.run()
        print(f"{(time.process_time() - started) / seconds:.2%} of a core")


@main.command()
@click.argument("checkouts", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--runs", default=9)
@click.option("--language", default="en")
def start(checkouts, runs, language):
    """Processor time from the start of the process to its first frames, here and in CHECKOUTS."""
    script = Path(__file__).with_name("first_screen.py")
    times = {checkout.resolve(): [] for checkout in (script.parents[2], *checkouts)}
    with tempfile.TemporaryDirectory() as folder:
        usual = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        for _ in range(1 + runs):  # the first compiles the code and makes the data folder
            for number, (checkout, taken) in enumerate(times.items()):
                flags = "--data", Path(folder, str(number)), "--language", language
                command = sys.executable, "-P", script, *flags
                environment = usual | {"PYTHONPATH": str(checkout)}
                done = subprocess.run(command, env=environment, capture_output=True, check=False)
                if not done.stdout:
                    raise click.ClickException(done.stderr.decode())
                taken.append(tuple(map(float, done.stdout.split())))
    for checkout, taken in times.items():
        for what, each in zip(
            ("first picture", "playable"), zip(*taken[1:], strict=True), strict=True
        ):
            print(f"{checkout}, {what}: {spread(each)}")


if __name__ == "__main__":
    main()
