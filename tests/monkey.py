"""Random inputs of every kind: `python -m tests.monkey`. A short run is among the tests."""

import os
import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import click
import pygame

from kiosk.rules.events import Undo
from kiosk.settings.store import SettingsStore
from kiosk.table.view import Phase
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor
from tests.rig import Rig

_BETWEEN_CHECKS = 1000
_KEYS = [
    (pygame.K_SPACE, " "),
    *((key, "") for key in (pygame.K_RETURN, pygame.K_BACKSPACE, pygame.K_LSHIFT)),
    *((key, "") for key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)),
]
_KEYS += [(ord(letter), letter) for letter in "1470az²é=ß"]


def _chatter(rng, rig):
    """A switch closes by itself, or sticks, for a while. Nothing that was played may be lost."""
    button, gap = rng.choice(["roll", "stand", "fix"]), rng.choice([0.05, 0.3, 0.9, 2.5, None])
    rig.screens.close_all()
    rig.step(0.1)  # dice that have just landed may withdraw a throw by themselves
    # One press answers the camera's question, and a switch's first closing looks like any press.
    before, is_asking = rig.view.evening, bool(rig.view.camera.ask)
    if gap:
        for _ in range(rng.randint(5, 30)):
            rig.press(button, then=0)
            rig.step(gap * rng.choice([1, 1, rng.uniform(0.5, 1.5)]))
    else:
        rig.pin(button).drive_low()
        for _ in range(12):
            rig.step(1)
        rig.pin(button).drive_high()
    after = rig.view.evening
    if before.game and before.game.under_way and before.game_number == after.game_number:
        undos = [
            new for new in after.game.events[len(before.game.events) :] if isinstance(new, Undo)
        ]
        is_kept = after.game.steps[: len(before.game.steps)] == before.game.steps
        assert is_kept or (is_asking and all(undo.automatic for undo in undos)), "play was lost"


def _fiddle(rng, rig):
    kind = rng.random()
    if kind < 0.004:
        _chatter(rng, rig)
    elif kind < 0.03:
        rig.hold(rng.choice(["roll", "stand", "fix"]), rng.choice([0.3, 1, 1]))
    elif kind < 0.62:
        rig.press(rng.choice(["roll", "roll", "stand", "stand", "fix"]), then=0)
    elif kind < 0.7:
        key, letter = rng.choice(_KEYS)
        rig.post(pygame.KEYDOWN, 0, key=key)
        rig.post(pygame.TEXTINPUT, 0, text=letter)
        rig.post(pygame.KEYUP, 0, key=key)
    elif kind < 0.74:
        button = rng.randrange(12)
        for edge in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            rig.post(edge, 0, button=button)
    elif kind < 0.86:
        place = [rng.randrange(side) for side in rig.app.window.display.size]
        for edge in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            rig.post(edge, 0, button=1, pos=place)
    elif kind < 0.995:
        places = rng.sample(
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ", rng.choice([0, 1, 2, 2, 3, 4, 5, 5, 5, 6])
        )
        dice = (
            f"{place}{rng.choice('123456654')}{'?' * (rng.random() < 0.03)}" for place in places
        )
        rig.table.sensor.rest(" ".join(dice))
    else:
        rig.table.sensor.working = rng.random() < 0.5


def _find_the_way_out(rig):
    """Left alone, the table must come back to where one press starts a game."""
    for _ in range(100):  # the computer may have some turns to take first
        if rig.view.phase is not Phase.EMPTY or rig.screens.top:
            rig.skip(2000)
    assert "Play" in rig.top.actions(rig.clock.now)["roll"].label, rig.text
    rig.press("roll")
    assert rig.table.state.person_to_play


def monkey(folder, count, seed):
    rng, path, tally = random.Random(seed), folder / "settings.toml", Counter()
    path.write_text(
        "cargo_reroll = 'either'\nrounds = 2\nfive_of_a_kind = true\n"
        "[games.'Last orders']\noffered = true\n"
    )
    store = SettingsStore(path)
    settings, written = store.load(), path.read_bytes()
    table = make_table(sensor=ScriptedSensor(), seed=seed, settings=settings)
    rig = Rig(table, size=(400, 240), store=store)
    window, finished = rig.app.window, False
    show, window.show = window.show, lambda: None
    with closing(rig.app):
        for number in range(1, count + 1):
            _fiddle(rng, rig)
            rig.step(rng.choice([0.02, 0.2, 0.6, 0.6, 0.6, 2.1]) if rng.random() < 0.998 else 700)
            assert rig.top.actions(rig.clock.now), rig.text
            if number % 10 == 0:  # each frame is described, but painting them all would be slow
                show()
            tally[type(rig.top).__name__] += 1
            tally["with a switch ignored"] += bool(rig.app.router.presses.faults)
            tally["games finished"] += bool(not finished and table.game and table.state.finished)
            finished = table.game and table.state.finished
            if number % _BETWEEN_CHECKS == 0:
                _find_the_way_out(rig)
    assert table.view.settings == settings
    assert path.read_bytes() == written
    return tally


@click.command()
@click.option("--count", default=100_000)
@click.option("--seed", default=1)
def main(count, seed):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        print(dict(monkey(Path(folder), count, seed).most_common()))


if __name__ == "__main__":
    main()
