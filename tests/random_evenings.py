"""Random inputs with power cuts among them, checked against what a player would hold the table to.

The journal's writer runs only at random moments, so it lags as on a slow card. A cut copies the
data folder as it then stands, often in the middle of a transaction, and starts a table on the copy.
"""

import random
import shutil
from collections import Counter, deque
from contextlib import closing, suppress
from typing import NamedTuple

from kiosk.app.storage import Storage
from kiosk.club.club import Club
from kiosk.club.records import record_kind
from kiosk.rules.evening import DiceChoice, Evening
from kiosk.rules.events import Source, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.settings.store import SettingsStore
from kiosk.store import file, journal
from kiosk.store.game_rows import count_games
from kiosk.table import commands
from kiosk.table.announcements import Changed, Refused
from tests.driven_table import make_table
from tests.helpers import ScriptedSensor, regular
from tests.random_club import NAMES, Ledger, club_commands

GAMES = [
    Rules(format="pot"),
    Rules(format="pot", tie="carry", starter="winner"),
    Rules(rounds=1),
    Rules(rounds=2, stakes="gold", cargo_reroll="either"),
    Rules(rounds=1, first="roll", tie="roll-off"),
]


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
    someone = rng.choice([*view.next_players, regular("Zoë")])
    step = rng.choice(view.correctable) if view.correctable else None
    weights = {
        commands.RollDice(keep): 400,
        commands.StandOnCargo(): 150,
        commands.FinishEarly(): 20,
        commands.UndoLast(): 70,
        commands.Start(rng.choice(GAMES)): 60,
        commands.EnterDice(faces, keep): 4 if view.source is Source.SOFTWARE else 200,
        commands.AddPlayer(computer=rng.random() < 0.3): 5,
        commands.RemovePlayer(someone): 8,
        commands.TakeName(someone, view.roster.player_called(rng.choice(NAMES))): 20,
        commands.Reorder(view.order_of_play[::-1]): 10,
        commands.EnterScore(rng.randint(0, 12)): 4 if view.source is Source.SOFTWARE else 100,
        commands.ChooseDice(rng.choice([*DiceChoice, *[DiceChoice.SOFTWARE] * 4])): 10,
        commands.ChooseHints(rng.random() < 0.5): 3,
        commands.PlayTheComputer(): 10,
        commands.CarryOn(): 200,
        commands.EndEvening(): 2,
        commands.SettleUp(): 60,
    }
    weights |= club_commands(rng, view)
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


class _Moment(NamedTuple):
    evening: Evening
    club: Club
    ledger: Ledger


class _Kiosk:
    """From one switch-on to the next cut."""

    def __init__(self, folder, seed):
        self.folder = folder
        self.storage = Storage(journal.Journal(folder / "journal.sqlite"), SettingsStore())
        self.table = make_table(self.storage.journal, ScriptedSensor(), seed, dice="software")
        self.table.inbox.listen(self.storage.hear)
        self.table.inbox.listen(self._hear)
        self._refusals, self._changes = self.table.record(Refused), []
        self.since_saved = []
        """The moment that was last written, and then each later one."""

    def check_resumed(self, allowed):
        resumed = self.storage.journal.resumed, self.storage.journal.resumed_club
        found = [moment for moment in allowed if moment.evening == resumed[0]]
        assert found, "resumed another evening"
        found = [moment for moment in found if moment.club == resumed[1]]
        assert found, "the club is out of step with the games"
        stored = self.storage.journal.read(count_games)
        found = [moment for moment in found if len(moment.ledger.games) == stored]
        assert found, "a game was lost, or stored twice"
        self.since_saved = [_Moment(*resumed, found[-1].ledger)]

    def _hear(self, announcement):
        if isinstance(announcement, Changed):
            self._changes.append(announcement)

    def _note_changes(self, command=None):
        ledger = self.since_saved[-1].ledger
        if command and not self._refusals:
            ledger = ledger.after(command)
        for change in self._changes:
            ledger = ledger.seeing(change.evening.game)
            self.since_saved.append(_Moment(change.evening, change.club, ledger))
        self._changes.clear()
        self._refusals.clear()

    def take_random_input(self, rng, now, tally):
        table, kind = self.table, rng.random()
        if kind < 0.9:
            club = table.view.club
            table.send(command := _random_command(rng, table.view), now)
            if isinstance(command, commands.ClubCommand) and table.view.club != club:
                tally[type(command).__name__] += 1
            self._note_changes(command)
        elif kind < 0.97 and table.game:
            places = rng.sample("abcdefghij", rng.choice([0, 5, table.state.dice_to_throw]))
            table.sensor.rest(" ".join(place + rng.choice("123456654") for place in places))
        self.storage.poll(table.inbox, now)
        table.tick(now)
        self._note_changes()

    def write_all(self):
        self.storage.journal.flush()
        self.since_saved = self.since_saved[-1:]

    def cut(self, copy, statements, on_statement):
        """The power goes now, or once the writer has begun this many more SQL statements."""

        def count_down():
            nonlocal statements
            statements -= 1
            if statements == 0:
                _copy_while_in_use(self.folder, copy)

        if statements:
            on_statement.append(count_down)
            self.storage.journal.flush()
            on_statement.clear()
        if not copy.exists():
            _copy_while_in_use(self.folder, copy)


def _copy_while_in_use(folder, copy):
    """Another thread may be renaming a recording, as it might when the power goes."""

    def copy_if_there(source, target):
        with suppress(FileNotFoundError):
            shutil.copy2(source, target)

    shutil.copytree(folder, copy, copy_function=copy_if_there)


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
    data, allowed = folder / "0", [_Moment(Evening(), Club(), Ledger())]
    data.mkdir()
    while tally["inputs"] < inputs:
        kiosk = _Kiosk(data, rng.random())
        with closing(kiosk.storage):
            table = kiosk.table
            kiosk.check_resumed(allowed)
            is_last = tally["inputs"] > inputs - 400
            kiosk.since_saved[0].ledger.check(kiosk.storage.journal, None if is_last else 30)
            for _ in range(rng.randint(1, 400)):
                before = table.view.evening
                now += rng.choice([0.1, 0.6, 0.6, 2.1]) if rng.random() < 0.998 else 2000
                kiosk.take_random_input(rng, now, tally)
                _check_change(before, table.view.evening, tally)
                if rng.random() < 0.05:
                    kiosk.write_all()
                tally["inputs"] += 1
            tally["cuts"] += 1
            tally["cuts with moves unsaved"] += not table.view.is_saved
            tally["cuts with tokens"] += any(balance.tokens for balance in table.view.balances)
            statements, data = rng.choice([0, rng.randint(1, 12)]), folder / str(tally["cuts"])
            # With the writer at rest, the disk must hold exactly what was last reported as saved.
            allowed = kiosk.since_saved if statements else kiosk.since_saved[:1]
            assert statements or allowed[0].evening == kiosk.storage.journal.saved, (
                "resumed another evening"
            )
            kiosk.cut(data, statements, on_statement)
        shutil.rmtree(kiosk.folder)
    return tally


def _check_change(before, after, tally):
    if after is before:
        return
    assert sum(balance.tokens for balance in after.balances) == 0, "tokens do not add up to zero"
    game = before.game
    if game and after.game and after.game_number != before.game_number and not game.state.over:
        assert Source.SOFTWARE not in {step.source for step in game.steps + game.undone}, (
            "an undo bought other dice"
        )
    if after.game and after.game.state.finished and not (game and game.state.finished):
        tally["games finished"] += 1
        _check_undos(after.game, tally)
