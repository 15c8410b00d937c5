"""Random inputs with power cuts among them, checked against what a player would hold the table to.

The journal's writer runs only at random moments, so it lags as on a slow card. A cut copies the
data folder as it then stands, often in the middle of a transaction, and starts a table on the copy.
"""

import random
import shutil
from collections import Counter, deque
from contextlib import closing

from kiosk.app.storage import Storage
from kiosk.rules.evening import DiceChoice
from kiosk.rules.events import Player, Source, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.rules.records import record_kind
from kiosk.settings.store import SettingsStore
from kiosk.store import file, journal
from kiosk.table import commands
from kiosk.table.announcements import Changed
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor

GAMES = [
    Rules(format="pot"),
    Rules(format="pot", tie="carry", starter="winner"),
    Rules(rounds=1),
    Rules(rounds=2, stakes="gold", cargo_reroll="either"),
    Rules(rounds=1, first="roll", tie="roll-off"),
]
REGULARS = [Player.regular(name) for name in ("Zoë", "AB", "House", "Player 2")]


class SlowWorker:
    """Stands in for the journal's threads, and works only when it is told to."""

    def __init__(self, name):
        self._jobs = deque()

    def submit(self, job):
        self._jobs.append(job)
        return True

    def flush(self):
        while self._jobs:
            self._jobs.popleft()()

    def stop(self, seconds):
        self.flush()


def _random_command(rng, view):
    state = view.state if view.evening.game else None
    faces = tuple(rng.choices((1, 2, 3, 4, 4, 5, 5, 6, 6), k=state.dice_to_throw if state else 5))
    keep = rng.choice([None, None, None, rng.randint(1, 6)])
    someone = rng.choice([*view.next_players, REGULARS[0]])
    step = rng.choice(view.correctable) if view.correctable else None
    weights = {
        commands.RollDice(keep): 400,
        commands.StandOnCargo(): 150,
        commands.UndoLast(): 70,
        commands.Start(rng.choice(GAMES)): 60,
        commands.EnterDice(faces, keep): 4 if view.source is Source.SOFTWARE else 200,
        commands.AddPlayer(computer=rng.random() < 0.3): 5,
        commands.RemovePlayer(someone): 8,
        commands.TakeName(someone, rng.choice(REGULARS)): 8,
        commands.Reorder(view.order_of_play[::-1]): 10,
        commands.EnterScore(rng.randint(0, 12)): 4 if view.source is Source.SOFTWARE else 100,
        commands.ChooseDice(rng.choice([*DiceChoice, *[DiceChoice.SOFTWARE] * 4])): 10,
        commands.ChooseHints(rng.random() < 0.5): 3,
        commands.ForgetName(rng.choice(REGULARS).id): 2,
        commands.PlayTheComputer(): 10,
        commands.CarryOn(): 200,
        commands.EndEvening(): 2,
        commands.SettleUp(): 60,
    }
    choices, odds = list(weights), list(weights.values())
    if step and isinstance(step.move, Throw):
        choices.append(commands.CorrectThrow(step, tuple(6 for _ in step.move.faces)))
        odds.append(5)
    return rng.choices(choices, odds)[0]


def _points_by_seat(state):
    return [
        [s.points for s in state.scores if s.seat == seat] for seat in range(len(state.players))
    ]


def _check_undos(game, tally):
    """Plays the game again, remembering all that the players saw before each undo."""
    replayed, software_dice, scores_seen = Game(game.rules), {}, []
    for event in game.events:
        before, replayed = replayed, replayed.after(event)
        if isinstance(event, Undo) and not event.automatic:
            sources = {step.source for step in before.steps[-event.moves :]}
            if sources & {Source.SOFTWARE, Source.CAMERA}:
                scores_seen.append(_points_by_seat(before.state))
        elif isinstance(event, Throw):
            step = replayed.steps[-1]
            seat, number = step.thrower, step.roll.before.throws if step.roll else -1
            turns = step.after.scores[: step.roll.go] if step.roll else step.before.openings
            which = seat, sum(turn.seat == seat for turn in turns), number
            earlier = software_dice.get(which, ())
            same = all(old == new for old, new in zip(earlier, event.faces, strict=False))
            assert same, "an undo bought other dice"
            tally["throws made again"] += bool(earlier)
            if event.source is Source.SOFTWARE:
                software_dice[which] = max(earlier, event.faces, key=len)
    final = _points_by_seat(game.state)
    if any(record_kind(game, seat) for seat in range(len(final))):
        tally["games fit for records"] += 1
        for seen in scores_seen:
            kept = all(now[: len(then)] == then for then, now in zip(seen, final, strict=False))
            assert kept, "an undo bought a record"


class _Kiosk:
    """From one switch-on to the next cut."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.storage = Storage(journal.Journal(folder / "journal.sqlite"), SettingsStore())
        self.table = make_table(self.storage.journal, ScriptedSensor(), seed, dice="software")
        self.table.inbox.listen(self.storage.hear)
        self.table.inbox.listen(self._hear)
        self.since_saved = [self.storage.journal.resumed]
        """The evening last shown as saved, and then each later one."""

    def _hear(self, announcement):
        if isinstance(announcement, Changed):
            self.since_saved.append(announcement.evening)

    def take_random_input(self, rng, now):
        table, kind = self.table, rng.random()
        if kind < 0.9:
            table.send(_random_command(rng, table.view), now)
        elif kind < 0.97 and table.game:
            places = rng.sample("abcdefghij", rng.choice([0, 5, table.state.dice_to_throw]))
            table.sensor.rest(" ".join(place + rng.choice("123456654") for place in places))
        self.storage.poll(table.inbox, now)
        table.tick(now)
        if table.view.is_saved:
            self.since_saved = [table.view.evening]

    def cut(self, copy, statements, on_statement):
        """The power goes now, or once the writer has begun this many more SQL statements."""

        def count_down():
            nonlocal statements
            statements -= 1
            if statements == 0:
                shutil.copytree(self.folder, copy)

        if statements:
            on_statement.append(count_down)
            self.storage.journal.flush()
            on_statement.clear()
        if not copy.exists():
            shutil.copytree(self.folder, copy)


def play_evenings(folder, monkeypatch, inputs, seed):
    rng, tally, now, on_statement = random.Random(seed), Counter(), 0.0, []
    connect = file.connect

    def watched(path):
        database = connect(path)
        database.execute("PRAGMA synchronous = OFF")  # a copy sees what was written, synced or not
        database.set_trace_callback(lambda sql: [call() for call in on_statement])
        return database

    monkeypatch.setattr(file, "connect", watched)
    monkeypatch.setattr(journal, "Worker", SlowWorker)
    data, allowed = folder / "0", None
    data.mkdir()
    while tally["inputs"] < inputs:
        kiosk = _Kiosk(data, rng.random())
        with closing(kiosk.storage):
            table = kiosk.table
            assert not allowed or kiosk.storage.journal.resumed in allowed, (
                "resumed another evening"
            )
            for _ in range(rng.randint(1, 400)):
                before = table.view.evening
                now += rng.choice([0.1, 0.6, 0.6, 2.1]) if rng.random() < 0.998 else 2000
                kiosk.take_random_input(rng, now)
                _check_change(before, table.view.evening, tally)
                if rng.random() < 0.05:
                    kiosk.storage.journal.flush()
                tally["inputs"] += 1
            tally["cuts"] += 1
            tally["cuts with moves unsaved"] += not table.view.is_saved
            tally["cuts with tokens"] += any(account.tokens for account in table.view.accounts)
            statements, data = rng.choice([0, rng.randint(1, 12)]), folder / str(tally["cuts"])
            # With the writer at rest, the disk must hold exactly what was last reported as saved.
            allowed = kiosk.since_saved if statements else [kiosk.storage.journal.saved]
            assert allowed[0] in kiosk.since_saved
            kiosk.cut(data, statements, on_statement)
        shutil.rmtree(kiosk.folder)
    return tally


def _check_change(before, after, tally):
    if after is before:
        return
    assert sum(account.tokens for account in after.accounts) == 0, "tokens do not add up to zero"
    game = before.game
    if game and after.game and after.game_number != before.game_number and not game.state.over:
        assert Source.SOFTWARE not in {step.source for step in game.steps + game.undone}, (
            "an undo bought other dice"
        )
    if after.game and after.game.state.finished and not (game and game.state.finished):
        tally["games finished"] += 1
        _check_undos(after.game, tally)
