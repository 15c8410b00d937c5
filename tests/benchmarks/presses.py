"""Mean presses for everyday tasks, through the real screens and mock pins.

The simulated player reads the labels on screen and presses three times a second. Every press of a
task is counted, from the screen on which it starts. They never hold a button.
"""

import os
import random
from contextlib import closing
from itertools import chain, permutations
from statistics import mean

import click

from kiosk.rules.events import line_up
from kiosk.rules.house import house_stands
from kiosk.rules.turn import Turn
from kiosk.text.settings import berth_names
from kiosk.text.words import listed
from tests.benchmarks.first_names import FIRST_NAMES
from tests.driven_table import make_table
from tests.rig import Rig

REGULARS = ("Ann", "Bill", "Chloe", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivor", "Jo")
_STANDS_ON = 7


def _thrown(rng, turn):
    return turn.after(tuple(rng.randint(1, 6) for _ in range(turn.dice_to_throw)))


def _seat_four(rig):
    rig.press("roll stand")
    rig.choose("Add a player", "Add a player")
    rig.press("fix roll")


def _quick(rng, rig):
    _seat_four(rig)
    totals = [0] * 4
    for go in range(20):
        turn = Turn()
        while turn.throws_left and turn.score < _STANDS_ON:
            turn = _thrown(rng, turn)
        totals[go % 4] += turn.score
        rig.skip(rng.uniform(5, 15))
        rig.press("roll" if turn.score else "stand")
        rig.choose(*[str(turn.score)] * bool(turn.score))
    assert rig.table.state.totals == tuple(totals)


def _each_throw(rng, rig):
    _seat_four(rig)
    totals = [0] * 4
    for go in range(20):
        turn = Turn()
        while turn.throws_left and turn.score < _STANDS_ON:
            before, turn = turn, _thrown(rng, turn)
            banked = berth_names(turn.rules)[len(before.banked) : len(turn.banked)]
            rig.skip(rng.uniform(2, 5))
            rig.press("roll" if banked or turn.has_crew else "stand")
            rig.choose(*[listed(banked)] if banked else [], *[str(turn.score)] * turn.has_crew)
        rig.press("stand" * ("Stand on" in rig.text))
        totals[go % 4] += turn.score
    assert rig.table.state.totals == tuple(totals)


def _regulars(rng, rig):
    four = sorted(rng.sample(REGULARS, 4))
    rig.press("roll stand")
    rig.choose(*four)
    rig.press("fix")
    assert [player.name for player in rig.table.state.players] == four


def _correction(rng, rig):
    """Any one die of any throw of a game has been taken for any other face."""
    rig.table.start(line_up(2), 0)
    for _ in range(rng.randint(1, 20)):
        if house_stands(rig.table.state):
            rig.table.stand(0)
        if not rig.table.state.over:
            read = [rng.randint(1, 6) for _ in range(rig.table.state.dice_to_throw)]
            rig.table.enter(read, 0)
    wrong = read.pop(rng.randrange(len(read)))
    right = rng.choice([face for face in range(1, 7) if face != wrong])
    rig.wait(0.5)
    rig.press("fix")
    rig.choose("Change a die", str(wrong), str(right))
    corrected = rig.view.correctable[0].move
    assert sorted(corrected.faces) == sorted([*read, right])


TASKS = {
    "quick": (_quick, "A Classic for four, with quick scoring"),
    "each-throw": (_each_throw, "The same, throw by throw"),
    "regulars": (_regulars, "Seating four of ten regulars"),
    "correction": (_correction, "Correcting one die"),
}


def _unseen_rig(**settings):
    """Its frames are described, but not painted."""
    rig = Rig(make_table(**settings), size=(200, 160))
    rig.app.window.show = lambda: None
    return rig


def mean_presses(task, count, seed):
    rng, counts = random.Random(seed), []
    dice = "entered" if task == "quick" else "each-throw"
    for _ in range(count):
        rig = _unseen_rig(dice=dice, regulars=REGULARS)
        with closing(rig.app):
            TASKS[task][0](rng, rig)
        counts.append(rig.presses)
    return mean(counts)


def name_presses(language, names):
    """For each name, from the list of players until it is in a seat."""
    rig, counts = _unseen_rig(language=language), []
    with closing(rig.app):
        for name in names:
            rig.press("roll stand")
            rig.presses = 0
            rig.choose("New name")
            rig.spell(*name.upper())
            assert rig.table.state.players[0].name == name
            counts.append(rig.presses)
            rig.table.clear(rig.clock.now)
            rig.wait(0.3)
    return counts


def volume_presses(old, new):
    """From the PIN until Service is back on screen."""
    rig = _unseen_rig(volume=old)
    with closing(rig.app):
        rig.open_service()
        rig.presses = 0
        rig.choose("Volume")
        wanted, is_louder = f"| {new} of 10 |" if new else "| Mute | 0 |", (new - old) % 11 <= 5
        while wanted not in rig.text:
            rig.press("stand" if is_louder else "fix", then=0.4)
        rig.press("roll")
        assert (rig.top.title, rig.view.settings.volume) == ("Service", new)
    return rig.presses


@click.command()
@click.option("--games", default=20)
@click.option("--seed", default=1)
def main(games, seed):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    for task, (_, title) in TASKS.items():
        count = games * {"regulars": 3, "correction": 25}.get(task, 1)
        print(f"{title}: {mean_presses(task, count, seed):.1f} over {count}", flush=True)
    names = {code: name_presses(code, some) for code, some in FIRST_NAMES.items()}
    for title, counts in (*names.items(), ("all", list(chain(*names.values())))):
        print(f"A new name ({title}): {mean(counts):.1f} over {len(counts)}, at most {max(counts)}")
    volumes = [volume_presses(old, new) for old, new in permutations(range(11), 2)]
    print(f"Any volume to any other: at most {max(volumes)} over {len(volumes)}")


if __name__ == "__main__":
    main()
