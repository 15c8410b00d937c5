"""Running totals of the games since the records were reset, so that no screen adds them all up.

Each table here can be worked out afresh from `results` and `faces`.
"""

import sqlite3
from typing import NamedTuple

_LAST_POSSIBLE_ID = 2**62
_COUNTED = """game BETWEEN max(:first, (
    SELECT coalesce(max(count), 0) + 1 FROM tallies WHERE name = 'reset'
)) AND :last"""
_RESULTS = f"""results WHERE {_COUNTED}
    AND typeof(total) = 'integer' AND typeof(name) = 'text' AND typeof(player) = 'text'"""
_FOR_A_TOTAL = """results.rules NOT LIKE '%"format"%'"""
_IS_REGULAR = "+player GLOB 'p[0-9]*'"  # the plus keeps SQLite from reading the whole index of them
_FACES = "ones", "twos", "threes", "fours", "fives", "sixes"

# A mark is a total, or 1 for a regular's win in a format that is not played for a total.
_MARKS = f"""SELECT results.rules, board, iif({_FOR_A_TOTAL}, total, 1),
        coalesce((SELECT started_at FROM games WHERE id = game), ''), game, seat, player, name, won
    FROM {_RESULTS} AND board IS NOT NULL AND ({_FOR_A_TOTAL} OR won AND {_IS_REGULAR})"""


class _Sums(NamedTuple):
    table: str
    keys: str
    sums: dict[str, str]
    """For each column, what it adds up. A row goes when the first is back to zero."""
    source: str

    @property
    def query(self) -> str:
        sums = ", ".join(f":sign * CAST(total({term}) AS INTEGER)" for term in self.sums.values())
        return f"SELECT {self.keys}, {sums} FROM {self.source} GROUP BY {self.keys}"


_PLAYER_SUMS = {"games": "1", "wins": "won AND contested", "turns": "turns", "points": "total"}
_SUMS = (
    _Sums(
        "player_totals",
        "player",
        _PLAYER_SUMS | {"crews": "crews", "midnights": "midnights"},
        f"{_RESULTS} AND {_IS_REGULAR} AND dice != 'demo'",
    ),
    _Sums(
        "win_totals",
        "rules, board, player",
        {"wins": "1"},
        f"{_RESULTS} AND board IS NOT NULL AND NOT {_FOR_A_TOTAL} AND won AND {_IS_REGULAR}",
    ),
    _Sums(
        "face_totals",
        "id",
        {"games": "1"} | {face: face for face in _FACES},
        f"(SELECT 1 AS id, * FROM faces WHERE {_COUNTED}) WHERE true",
    ),
)


def _add(database: sqlite3.Connection, first: int, last: int, sign: int) -> None:
    terms = {"first": first, "last": last, "sign": sign}
    if sign > 0:
        database.execute(f"REPLACE INTO marks {_MARKS}", terms)
    else:
        database.execute("DELETE FROM marks WHERE game BETWEEN :first AND :last", terms)
    for each in _SUMS:
        adding = ", ".join(f"{column} = {column} + excluded.{column}" for column in each.sums)
        database.execute(
            f"INSERT INTO {each.table} {each.query} ON CONFLICT DO UPDATE SET {adding}", terms
        )
        if sign < 0:
            database.execute(f"DELETE FROM {each.table} WHERE {next(iter(each.sums))} = 0")


def add_game(database: sqlite3.Connection, game_id: int) -> None:
    _add(database, game_id, game_id, 1)


def subtract_game(database: sqlite3.Connection, game_id: int) -> None:
    """Call it before the game's results or faces change."""
    _add(database, game_id, game_id, -1)


def recount(database: sqlite3.Connection) -> None:
    for table in ("marks", *(each.table for each in _SUMS)):
        database.execute(f"DELETE FROM {table}")
    _add(database, 0, _LAST_POSSIBLE_ID, 1)


def agree_with_the_games(database: sqlite3.Connection) -> bool:
    terms = {"first": 0, "last": _LAST_POSSIBLE_ID, "sign": 1}
    for table, query in (("marks", _MARKS), *((each.table, each.query) for each in _SUMS)):
        for one, other in ((query, f"SELECT * FROM {table}"), (f"SELECT * FROM {table}", query)):
            if database.execute(f"{one} EXCEPT {other} LIMIT 1", terms).fetchone():
                return False
    return True


def reset_after(database: sqlite3.Connection) -> int:
    """The id of the last game before the records were reset."""
    query = "SELECT coalesce(max(CAST(count AS INTEGER)), 0) FROM tallies WHERE name = 'reset'"
    return int(database.execute(query).fetchone()[0])


def reset(database: sqlite3.Connection, after_game: int) -> None:
    database.execute("REPLACE INTO tallies VALUES ('reset', ?)", [after_game])
    recount(database)
