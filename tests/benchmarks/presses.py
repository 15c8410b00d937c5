"""Mean presses for everyday tasks, through the real screens and mock pins.

The simulated player reads the labels on screen and presses three times a second. Every press of a
task is counted, from the screen on which it starts. Only in spelling do they hold a button: a hold
counts as one press, they let go up to two letters early or late, and taps put that right.
"""

import os
import random
from contextlib import closing
from statistics import mean

import click

from kiosk.rules.events import line_up
from kiosk.rules.house import house_stands
from kiosk.rules.turn import Turn
from kiosk.text.settings import berth_names
from kiosk.text.words import listed
from tests.driven_table import make_table
from tests.rig import Rig

REGULARS = ("Ann", "Bill", "Chloe", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivor", "Jo")
NAMES = ("Sarah", "David", "Priya", "Kevin", "Nuala", "Tomas", "Wendy", "Yusuf", "Grace", "Lukas")
_STANDS_ON = 7
_WORTH_HOLDING = 5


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


def _name(rng, rig, holds=True):
    name = rng.choice(NAMES)
    rig.press("roll stand")
    rig.presses = 0
    rig.choose("New name")
    for letter in name.upper():
        wanted = [item.label for item in rig.top.items].index(letter)
        if holds and wanted >= _WORTH_HOLDING:
            lets_go_at = wanted + rng.choice([-2, -1, -1, 0, 0, 0, 0, 1, 1, 2])
            rig.presses += 1
            rig.pin("stand").drive_low()
            while rig.top.place < lets_go_at:
                rig.step(0.1)
            rig.pin("stand").drive_high()
            rig.wait(0.3)
        rig.choose(letter)
    rig.choose("Done")
    assert rig.table.state.players[0].name == name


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
    "name": (_name, "A new name of five letters"),
    "name-by-taps": (lambda *given: _name(*given, holds=False), "The same, with no holds"),
    "correction": (_correction, "Correcting one die"),
}


def mean_presses(task, count, seed):
    rng, counts = random.Random(seed), []
    dice = "entered" if task == "quick" else "each-throw"
    for _ in range(count):
        rig = Rig(make_table(dice=dice, regulars=REGULARS), size=(200, 160))
        rig.app.window.show = lambda: None
        with closing(rig.app):
            TASKS[task][0](rng, rig)
        counts.append(rig.presses)
    return mean(counts)


@click.command()
@click.option("--games", default=20)
@click.option("--seed", default=1)
def main(games, seed):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    for task, (_, title) in TASKS.items():
        count = games * {"regulars": 3, "name": 3, "correction": 25}.get(task, 1)
        print(f"{title}: {mean_presses(task, count, seed):.1f} over {count}", flush=True)


if __name__ == "__main__":
    main()
