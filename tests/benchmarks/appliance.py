"""Start-up, memory and a long history, through the real kiosk. Memory is read from /proc.

Imports are local, because each child process imports this file and would be charged for them.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from tests.benchmarks.timing import megabytes

_NAMES = [f"P{number}" for number in range(500)]
_FIRST_SCREEN = """
import sys, pygame
from kiosk.cli import main
def shown(areas):
    print(flush=True)
    pygame.event.post(pygame.Event(pygame.QUIT))
pygame.display.update = shown
main(["--data", sys.argv[1]])
"""


@click.group()
def main():
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def _seconds_to_first_screen(data):
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _FIRST_SCREEN, data], stdout=subprocess.PIPE
    ) as kiosk:
        assert kiosk.stdout.readline()
        seconds = time.perf_counter() - started
        kiosk.stdout.read()
    return seconds


def _random_game(rng, names):
    from kiosk.rules.game import Game
    from kiosk.rules.options import Rules
    from tests.helpers import random_move, regular

    game = Game.begin(Rules(), [regular(name) for name in rng.sample(names, 3)])
    while not game.state.over:
        game = game.after(random_move(rng, game.state))
    return game


def _fill(path, count):
    """Five hundred real games among 500 regulars, copied over three years."""
    from kiosk.club.club import Club
    from kiosk.store import game_rows, totals
    from kiosk.store.club import write_club
    from kiosk.store.codec import encode_time
    from kiosk.store.database import connect
    from kiosk.store.games import write_game

    rng, now, real = random.Random(1), datetime.now(UTC), 500
    with closing(connect(path)) as database, database:
        for number in range(1, real + 1):
            began = encode_time(now - timedelta(days=1000))
            write_game(database, number, _random_game(rng, _NAMES), (began, began), revision=0)
        for copy in range(real, count, real):
            date = encode_time(now - timedelta(days=1000) * (1 - (copy + real) / count))
            copied = f"SELECT id + ?, ?, rules, 0, NULL, name FROM games WHERE id <= {real}"
            database.execute(f"INSERT INTO games {copied}", (copy, date))
            for table in ("events", "results"):
                _, *columns = (row[1] for row in database.execute(f"PRAGMA table_info({table})"))
                copied = f"SELECT game + {copy}, {', '.join(columns)} FROM {table}"
                database.execute(f"INSERT INTO {table} {copied} WHERE game <= {real}")
        for number in range(real + 1, count + 1):
            game_rows.store_checksum(database, number)
        totals.recount(database)
        write_club(database, Club(), _twenty_leagues(rng), revision=0)


def _twenty_leagues(rng):
    """Of 32 each. The last is half played."""
    from kiosk.club.club import Club
    from kiosk.club.competition import Competition, Kind
    from kiosk.club.matches import Result, in_pair_order
    from kiosk.club.people import Roster
    from kiosk.rules.options import Rules

    roster, leagues = Roster().with_names(_NAMES), []
    for number in range(20):
        ids = [person.id for person in rng.sample(roster.people, 32)]
        league = Competition.drawn(Kind.LEAGUE, Rules(), ids, datetime.now().date(), rng)
        played = (
            Result(match.pair, (match.first,), totals=((match.first, 30), (match.second, 20)))
            for match in league.matches[: 250 if number == 19 else None]
        )
        leagues.append(replace(league, played=in_pair_order(played)))
    return Club(roster, tuple(leagues))


def _cost(work):
    """In processor seconds of every thread, and in megabytes read and written."""

    def reading():
        counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
        return time.process_time(), (int(counts["rchar"]) + int(counts["wchar"])) / 1e6

    before = reading()
    work()
    return [after - first for first, after in zip(before, reading(), strict=True)]


def _costs_of_one_evening(path, rng):
    """A start, with all that it sets going in the background, and then one game's last move."""
    from kiosk.rules.evening import Evening
    from kiosk.rules.game import Game
    from kiosk.store.journal import Journal
    from kiosk.store.reader import RecordReader

    game, opened = _random_game(rng, _NAMES), []

    def start():
        opened.append(journal := Journal(path))
        opened.append(reader := RecordReader(journal))
        reader.flush()

    def save(played):
        opened[0].save(Evening(played, game_number=1), opened[0].resumed_club)
        opened[1].flush()

    starting = _cost(start)
    save(Game.fold(game.rules, game.events[:-1]))
    ending = _cost(lambda: save(game))
    for part in reversed(opened):
        part.close()
    return *starting, *ending


@main.command()
@click.option("--games", "sizes", default=(0, 10_000, 100_000), multiple=True)
def start(sizes):
    """Medians of nine evenings of one game each, after a first that makes the backup."""
    for count in sizes:
        with tempfile.TemporaryDirectory() as folder:
            path, rng = Path(folder, "journal.sqlite"), random.Random(2)
            if count:
                _fill(path, count)
            backing_up = _costs_of_one_evening(path, rng)[0]
            evenings = [
                (*_costs_of_one_evening(path, rng), _seconds_to_first_screen(folder))
                for _ in range(9)
            ]
            figures = map(statistics.median, zip(*evenings, strict=True))
            print(
                f"{count} games in {path.stat().st_size / 1e6:.0f} MB:",
                "start {:.3f} s and {:.1f} MB, game's end {:.3f} s and {:.1f} MB,"
                " first screen {:.2f} s;".format(*figures),
                f"a check and a backup {backing_up:.1f} s",
            )


@main.command()
@click.option("--games", default=100_000)
def league(games):
    """The slowest frame on the way to each of league night's screens, with a full journal."""
    from kiosk.store.journal import Journal
    from tests.driven_table import make_table
    from tests.rig import Rig

    with tempfile.TemporaryDirectory() as folder:
        _fill(path := Path(folder, "journal.sqlite"), games)
        rig, frames = Rig(make_table(Journal(path))), []
        step = rig.app.step

        def timed(now):
            started = time.thread_time()
            step(now)
            frames.append(time.thread_time() - started)

        rig.app.step = timed
        for labels in (
            ["Tonight's matches"],
            ["Honours board"],
            ["New knock-out"],
            ["Regulars", "P", "P1"],
        ):
            frames.clear()
            rig.press("fix")
            rig.choose(*labels)
            print(f"{labels[0]}: slowest frame {max(frames) * 1000:.0f} ms")
            rig.skip(601)
        started = time.perf_counter()
        rig.storage.records.profile(rig.view.roster.listed[0]).result()
        print(f"A regular's page is filled in after {time.perf_counter() - started:.2f} s")
        print(f"{len(rig.view.roster.listed)} regulars")
        rig.app.close()


def open_simulated_camera():
    import cv2

    from kiosk.demo.camera import SimulatedCamera

    class Busy(SimulatedCamera):
        def read(self):
            time.sleep(0.2)
            if time.monotonic() > self._top.until + 4:
                self.throw(5, leaving=())
            frame = super().read()
            return type(frame)(cv2.resize(frame.image, (1280, 960)), frame.time)

    return Busy(time.monotonic, seed=1)


@main.command()
@click.option("--games", default=1000)
def memory(games):
    """At 1080p, with the solver's process and a camera's process both at work."""
    from hardware.machine import Machine
    from kiosk.app.loop import App
    from kiosk.app.storage import Storage
    from kiosk.odds.adviser import ProcessAdviser
    from kiosk.rules.events import line_up
    from kiosk.sensing.process import ProcessSensor
    from kiosk.settings.store import SettingsStore
    from kiosk.settings.values import Settings
    from kiosk.store.journal import Journal
    from kiosk.ui.window import Window
    from tests.driven_table import make_table

    now, offered = 0, Settings().games
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ProcessSensor(open_simulated_camera)) as camera,
    ):
        table = make_table(Journal(Path(folder, "journal.sqlite")), adviser=ProcessAdviser())
        storage, window = Storage(table.journal, SettingsStore()), Window(False, (1920, 1080))
        with closing(App(table.inbox, storage, window, Machine())) as app:
            for number in range(1, games + 1):
                table.start(
                    line_up(2 + number % 3), now, offered[number // 10 % len(offered)].rules
                )
                while not table.state.over:
                    now += 1
                    table.stand(now) if table.state.cargo_waiting else table.roll(now)
                    if now % 8 == 0:
                        table.journal.flush()
                        app.step(now + 0.6)
                camera.poll(time.monotonic())
                if number % (games // 10) == 0:
                    while not camera.working:
                        assert not camera.problem
                        camera.poll(time.monotonic())
                    print(f"after {number} games: {megabytes(os.getpid()):.0f} MB", flush=True)


if __name__ == "__main__":
    main()
