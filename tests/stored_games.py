"""Short ways to put games in a journal, and to read its records back."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from kiosk.rules.evening import Evening
from kiosk.rules.events import Source, Stand, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.rules.records import Period, RecordKind
from kiosk.store.journal import Journal
from kiosk.store.reader import RecordReader

ONE_ROUND = Rules(rounds=1)
_game_numbers = count(1)


def solo(cargo, source=Source.CAMERA, players=None):
    game = Game.begin(ONE_ROUND, players or line_up(1))
    return game.after(Throw((6, 5, 4, *cargo), source)).after(Stand())


def save_new(journal, game):
    evening = Evening(game, game_number=next(_game_numbers))
    journal.save(evening)
    return evening


def store(path, *games):
    with closing(Journal(path)) as journal:
        journal.flush()  # the backup that each start makes holds only the earlier games
        for game in games:
            save_new(journal, game)
        journal.flush()


def reopened(path):
    with closing(Journal(path)) as journal:
        journal.flush()
        return journal


def board(journal, rules=ONE_ROUND, kind=RecordKind.CAMERA, clock_is_trusted=True):
    with closing(RecordReader(journal)) as records:
        records.board(rules, kind)
        records.refresh(clock_is_trusted)
        records.flush()
        return records.board(rules, kind)


def figures(journal):
    with closing(RecordReader(journal)) as records:
        records.flush()
        return records.figures


def marks(journal, *terms, **options):
    """The records for tonight, this month and all time."""
    periods = board(journal, *terms, **options)
    return [[record.mark for record in periods[period]] for period in Period]


def best(path, *terms):
    with closing(Journal(path)) as journal:
        return marks(journal, *terms)[2]


def from_dump(path, version):
    path.parent.mkdir(exist_ok=True)
    dump = Path(__file__).parent / "kiosk" / f"journal-format-{version}.sql"
    with closing(sqlite3.connect(path)) as old:
        old.executescript(dump.read_text("utf-8"))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()
