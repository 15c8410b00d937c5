"""Kills the real kiosk in mid-play, again and again: `python -m tests.power_cuts`."""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from kiosk.store.codec import encode_event
from kiosk.store.database import connect_to_read
from kiosk.store.game_rows import last_game_id, read_rows
from kiosk.store.games import game_in


def _stored(game):
    return [list(encode_event(event)) for event in game.events] if game else None


def play(data):
    """Prints the game that it resumed, then each one that it shows as saved."""
    import pygame

    from kiosk.app.start import build_kiosk
    from kiosk.table.commands import StandOnCargo

    app = build_kiosk(data, None, {"dice": "software"}, ("rounds=2",), windowed=True)
    inbox, reveal, shown = app.inbox, app.router.scoreboard.reveal, None
    app.step(0)
    offered = type(app.router.top).__name__ == "Resume"
    print(json.dumps(_stored(inbox.view.game) if offered else None), flush=True)
    for tick in itertools.count(1):
        if tick % 12 == 0:
            stands = StandOnCargo in inbox.view.legal
            key = pygame.K_RETURN if stands and random.random() < 0.5 else pygame.K_SPACE
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        app.step(tick * 0.05)
        game = reveal.game
        if (
            game
            and game is not shown
            and game.state.begun
            and inbox.view.is_saved
            and not reveal.pending
        ):
            shown = game
            print(json.dumps(_stored(game)), flush=True)


def cut_power(data, count, seed):
    rng, tally, unfinished = random.Random(seed), Counter(), None
    (data / "settings.toml").write_text("chances = false")
    code = "import sys, pathlib, tests.power_cuts as cuts; cuts.play(pathlib.Path(sys.argv[1]))"
    invisible = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
    }
    for _ in range(count):
        with subprocess.Popen(
            [sys.executable, "-c", code, data],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=invisible,
        ) as kiosk:
            try:
                assert json.loads(kiosk.stdout.readline()) == unfinished
                lines = [kiosk.stdout.readline()]
                time.sleep(rng.uniform(0, 0.6))
                assert kiosk.poll() is None
            finally:
                kiosk.kill()
            lines += kiosk.stdout.readlines()
        shown = json.loads(next(line for line in reversed(lines) if line.endswith(b"\n")))
        with closing(connect_to_read(data / "journal.sqlite")) as database:
            last = last_game_id(database)
            games = [game_in(read_rows(database, number)) for number in (last - 1, last) if number]
        assert any(_stored(game)[: len(shown)] == shown for game in games), "a saved throw was lost"
        tally.update({"kills": 1, "resumed": bool(unfinished), "moves shown as saved": len(lines)})
        unfinished = None if games[-1].state.over else _stored(games[-1])
    assert not list(data.glob("damaged-*"))
    return tally


@click.command()
@click.option("--count", default=200)
@click.option("--seed", default=1)
def main(count, seed):
    with tempfile.TemporaryDirectory() as folder:
        print(dict(cut_power(Path(folder), count, seed)))


if __name__ == "__main__":
    main()
