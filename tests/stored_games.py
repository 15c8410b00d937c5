"""Short ways to put games in a journal, and to read its records back."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from kiosk.club.records import Period, RecordKind, board_rules
from kiosk.rules.evening import Evening
from kiosk.rules.events import Source, Stand, Throw, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store.club import read_club
from kiosk.store.journal import Journal
from kiosk.store.reader import RecordReader

ONE_ROUND = Rules(rounds=1)
_game_numbers = count(1)


def solo(cargo, source=Source.CAMERA, players=None):
    game = Game.begin(ONE_ROUND, players or line_up(1))
    return game.after(Throw((6, 5, 4, *cargo), source)).after(Stand())


def save_new(journal, game, club=None):
    evening = Evening(game, game_number=next(_game_numbers))
    club = club or journal.resumed_club
    journal.save(evening, club.with_roster(club.roster.including(game.state.players)))
    return evening


def store(path, *games):
    with closing(Journal(path)) as journal:
        journal.flush()  # the backup that each start makes holds only the earlier games
        club = journal.resumed_club
        for game in games:
            club = club.with_roster(club.roster.including(game.state.players))
            save_new(journal, game, club)
        journal.flush()


def reopened(path):
    with closing(Journal(path)) as journal:
        journal.flush()
        return journal


def _roster(journal):
    journal.flush()
    return journal.read(read_club)[0].roster


def board(journal, rules=ONE_ROUND, kind=RecordKind.CAMERA, clock_is_trusted=True):
    with closing(RecordReader(journal)) as records:
        records.use_roster(_roster(journal))
        records.refresh(clock_is_trusted)
        records.flush()
        boards = {(one.rules, one.kind): one.best for one in records.boards}
        return boards.get((board_rules(rules), kind), dict.fromkeys(Period, ()))


def figures(journal):
    with closing(RecordReader(journal)) as records:
        records.use_roster(_roster(journal))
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
    if (others := dump.with_name(f"format-{version}")).exists():
        shutil.copytree(
            others, path.parent, ignore=shutil.ignore_patterns("*.jsonl"), dirs_exist_ok=True
        )


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()
