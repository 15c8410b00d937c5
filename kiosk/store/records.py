"""Records, statistics and counts. Only people count, and never demo dice."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from kiosk.rules.options import Rules
from kiosk.store.codec import record_key
from kiosk.store.games import stamp

PERIODS = ("Tonight", "This month", "All time")
HIDDEN = "Anonymous"
_NIGHT_ENDS = timedelta(hours=5)
_PLACES, _MOST_REGULARS, _LEADERS = 3, 60, 15
_FACE_COLUMNS = "ones", "twos", "threes", "fours", "fives", "sixes"
_SHOWN_NAME = f"iif(player IN hidden_names, '{HIDDEN}', name)"
_NAMED = "player GLOB 'name:*' AND player NOT IN hidden_names"


class Record(NamedTuple):
    name: str
    mark: int
    """A total, or in a format that is not played for one, a number of wins."""


class Regular(NamedTuple):
    id: str
    name: str
    games: int
    wins: int
    turns: int
    points: int
    crews: int
    midnights: int


@dataclass(frozen=True)
class Figures:
    regulars: tuple[Regular, ...] = ()
    """The most recent first."""
    faces: tuple[int, ...] = (0,) * 6
    """How often real dice have shown each."""
    counts: Mapping[str, int] = field(default_factory=dict)


Board = tuple[tuple[Record, ...], ...]
"""The best few for each of PERIODS."""


def _reset_at(database: sqlite3.Connection) -> int:
    row = database.execute("SELECT count FROM tallies WHERE name = 'reset'").fetchone()
    return int(row[0]) if row else 0


def board(
    database: sqlite3.Connection, rules: Rules, dice: str, now: datetime, since_game: int | None
) -> Board:
    """With `since_game` the clock is not to be trusted, and tonight is the games after that one."""
    night = (now - _NIGHT_ENDS).replace(hour=0, minute=0, second=0)
    tonight, month = (stamp(start + _NIGHT_ENDS) for start in (night, night.replace(day=1)))
    dated = "game IN (SELECT id FROM games WHERE started_at BETWEEN ? AND ?)"
    end = stamp(now + timedelta(hours=1))
    periods = [
        (dated, (tonight, end)) if since_game is None else ("game > ?", (since_game,)),
        (f"({dated} OR game > ?)", (month, end, 2**62 if since_game is None else since_game)),
        ("1", ()),
    ]
    alike = "FROM results WHERE brain = 'person' AND rules = ? AND dice = ? AND game > ?"
    if rules.format == "total":
        query = f"SELECT {_SHOWN_NAME}, total {alike} AND {{}} ORDER BY total DESC, game LIMIT ?"
    else:
        query = f"SELECT name, count(*) {alike} AND won AND {_NAMED} AND {{}} GROUP BY player"
        query += " ORDER BY 2 DESC, min(game) LIMIT ?"
    terms = record_key(rules), dice, _reset_at(database)
    return tuple(
        tuple(map(Record._make, database.execute(query.format(within), (*terms, *dates, _PLACES))))
        for within, dates in periods
    )


def figures(database: sqlite3.Connection) -> Figures:
    reset = _reset_at(database)
    rows = database.execute(
        "SELECT player, name, count(*), sum(won), total(turns), sum(total), total(crews),"
        f" total(midnights), max(total) FROM results WHERE {_NAMED} AND dice != 'demo' AND game > ?"
        " GROUP BY player ORDER BY max(game) DESC",
        [reset],
    ).fetchall()
    # Someone long gone may still be on a board, and their name must stay within reach of removal.
    leaders = [row for mark in (3, 8) for row in nlargest(_LEADERS, rows, itemgetter(mark))]
    regulars = dict.fromkeys(rows[:_MOST_REGULARS] + leaders)
    sums = ", ".join(f"total({face})" for face in _FACE_COLUMNS)
    faces = database.execute(f"SELECT {sums} FROM faces WHERE game > ?", [reset]).fetchone()
    counts = dict(database.execute("SELECT name, count FROM tallies"))
    counts["games"] = database.execute("SELECT count(*) FROM games").fetchone()[0]
    return Figures(
        tuple(Regular(row[0], row[1], *map(int, row[2:8])) for row in regulars),
        tuple(map(int, faces)),
        counts,
    )


def add_to_tally(database: sqlite3.Connection, name: str) -> None:
    with database:
        database.execute(
            "INSERT INTO tallies VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1", [name]
        )


def reset_records(database: sqlite3.Connection) -> None:
    """The games stay in the history."""
    with database:
        database.execute("REPLACE INTO tallies SELECT 'reset', coalesce(max(id), 0) FROM games")


def hide_name(database: sqlite3.Connection, player_id: str) -> None:
    with database:
        database.execute("REPLACE INTO hidden_names VALUES (?)", [player_id])


def hidden_names(database: sqlite3.Connection) -> frozenset[str]:
    return frozenset(player for (player,) in database.execute("SELECT player FROM hidden_names"))
