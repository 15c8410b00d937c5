"""Start-up, memory and a long history, through the real kiosk. Memory is read from /proc.

Imports are local, because each child process imports this file and would be charged for them.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click

from tests.benchmarks.timing import megabytes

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


def _fill(path, count):
    """A hundred real games, copied over three years and shared out among 500 regulars."""
    import random

    from kiosk.rules.events import Player
    from kiosk.rules.game import Game
    from kiosk.rules.options import Rules
    from kiosk.store.codec import encode_time
    from kiosk.store.database import connect
    from kiosk.store.games import write_game
    from tests.helpers import random_move

    rng, now = random.Random(1), datetime.now(UTC)
    with closing(connect(path)) as database:
        for _ in range(100):
            game = Game.begin(Rules(), [Player.regular(f"P{n}") for n in rng.sample(range(500), 3)])
            while not game.state.over:
                game = game.after(random_move(rng, game.state))
            write_game(database, None, game, encode_time(now), encode_time(now))
        with database:
            for copy in range(100, count, 100):
                date = encode_time(now - timedelta(days=1000) * (1 - (copy + 100) / count))
                database.execute(
                    "INSERT INTO games SELECT id + ?, ?, rules FROM games WHERE id <= 100",
                    (copy, date),
                )
                for table in ("events", "results"):
                    rest = ", ".join(
                        row[1]
                        for row in database.execute(f"PRAGMA table_info({table})").fetchall()[1:]
                    )
                    copied = f"SELECT game + {copy}, {rest} FROM {table} WHERE game <= 100"
                    database.execute(f"INSERT INTO {table} {copied}")
            who = "(game * 7 + seat * (1 + game % 97)) % 500"
            database.execute(
                f"UPDATE results SET player = 'name:p' || ({who}), name = 'P' || ({who})"
            )
        _add_leagues(path.parent, database, count)


def _add_leagues(folder, database, count):
    """Twenty leagues of 32, whose matches are the latest games. The last is half played."""
    import random
    from itertools import combinations

    from kiosk.club.competition import Club, Competition, Kind
    from kiosk.rules.events import Player
    from kiosk.rules.options import Rules
    from kiosk.store.club import write_club

    rng, people = random.Random(1), [Player.regular(f"P{n}") for n in range(500)]
    leagues = [
        Competition.drawn(Kind.LEAGUE, Rules(), rng.sample(people, 32), datetime.now().date(), rng)
        for _ in range(20)
    ]
    fixtures = [(one.id, pair) for one in leagues for pair in combinations(one.entrants, 2)][:-250]
    with database:
        for game, (league, pair) in zip(range(count - 1, 0, -1), fixtures, strict=False):
            database.execute("INSERT INTO matches VALUES (?, ?)", (game, league))
            database.execute("DELETE FROM results WHERE game = ? AND seat = 3", [game])
            database.executemany(
                "UPDATE results SET player = ?, name = ?, won = 2 - seat "
                "WHERE game = ? AND seat = ?",
                [(player.id, player.name, game, seat) for seat, player in enumerate(pair, 1)],
            )
    write_club(folder, Club(competitions=tuple(leagues)))


@main.command()
@click.option("--games", default=100_000)
def start(games):
    """To the first frame, and then to the records, on an empty journal and a full one."""
    from kiosk.rules.options import Rules
    from kiosk.rules.records import Period, RecordKind
    from kiosk.store.journal import Journal
    from kiosk.store.reader import RecordReader

    for count in (0, games):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "journal.sqlite")
            if count:
                _fill(path, count)
            first = statistics.median(_seconds_to_first_screen(folder) for _ in range(5))
            started = time.perf_counter()
            with closing(Journal(path)) as journal, closing(RecordReader(journal)) as reader:
                while count and not (
                    reader.board(Rules(), RecordKind.SOFTWARE)[Period.ALL_TIME]
                    and reader.figures.regulars
                ):
                    time.sleep(0.001)
                records = time.perf_counter() - started
            stored = f"{count} games in {path.stat().st_size / 1e6:.0f} MB"
            print(f"{stored}: first screen {first:.2f} s, records {records:.2f} s")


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
        for labels in (["League"], ["Honours board"], ["Knock-out"], ["Regulars", "P", "P1"]):
            frames.clear()
            rig.press("fix")
            rig.choose(*labels)
            print(f"{labels[0]}: slowest frame {max(frames) * 1000:.0f} ms")
            rig.skip(601)
        started = time.perf_counter()
        rig.app.club.profile(rig.app.club.roster.current[0]).result()
        print(f"A regular's page is filled in after {time.perf_counter() - started:.2f} s")
        print(f"{len(rig.app.club.roster.current)} regulars")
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
