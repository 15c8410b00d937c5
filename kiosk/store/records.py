"""The queries behind the records and the statistics."""

import sqlite3
from datetime import datetime, time, timedelta
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from kiosk.rules.options import Format, Rules
from kiosk.rules.records import Board, Figures, Period, Record, RecordKind, Regular, Tally
from kiosk.store.codec import encode_time, record_key
from kiosk.store.games import count_games
from kiosk.store.removals import read_removals

_NIGHT_ENDS = time(5)
_CLOCK_SLACK = timedelta(hours=1)
"""A game dated further ahead than this was played while the clock was wrong."""
_PLACES, _MOST_REGULARS, _LEADERS = 3, 60, 15
_FACE_COLUMNS = "ones", "twos", "threes", "fours", "fives", "sixes"
_NAMED = "player GLOB 'name:*' AND player NOT IN hidden_names"
_UNDAMAGED = "typeof(total) = 'integer' AND typeof(name) = 'text' AND typeof(player) = 'text'"
_ON_BOARD = f"rules = :rules AND board = :board AND game > :reset AND {_UNDAMAGED}"


class Moment(NamedTuple):
    """What fixes the start of tonight and of this month."""

    now: datetime
    last_id_before_start: int | None = None
    """Given when the clock is not trusted. Tonight is then the games after this one."""


def _periods(moment: Moment) -> dict[Period, str]:
    """For each, an SQL condition on `game`."""
    # In wall-clock time, so that each start takes the UTC offset of its own date.
    local = moment.now.astimezone()
    day = local.date() - timedelta(days=local.time() < _NIGHT_ENDS)
    end = encode_time(local + _CLOCK_SLACK)
    starts = (encode_time(datetime.combine(one, _NIGHT_ENDS)) for one in (day, day.replace(day=1)))
    tonight, month = (
        f"game IN (SELECT id FROM games WHERE started_at BETWEEN '{start}' AND '{end}')"
        for start in starts
    )
    if moment.last_id_before_start is not None:
        tonight = f"game > {moment.last_id_before_start}"
        month = f"({month} OR {tonight})"
    return {Period.TONIGHT: tonight, Period.MONTH: month, Period.ALL_TIME: "1"}


def _terms(database: sqlite3.Connection, rules: Rules, kind: str) -> dict[str, object]:
    return {"rules": record_key(rules), "board": kind, "reset": read_removals(database).reset_after}


def board(database: sqlite3.Connection, rules: Rules, kind: RecordKind, moment: Moment) -> Board:
    if rules.format is Format.TOTAL:
        query = f"""SELECT iif(player IN hidden_names, NULL, name), total FROM results
            WHERE {_ON_BOARD} AND {{}} ORDER BY total DESC, game LIMIT {_PLACES}"""
    else:
        query = f"""SELECT name, count(*) FROM results WHERE {_ON_BOARD} AND won AND {_NAMED}
            AND {{}} GROUP BY player ORDER BY 2 DESC, min(game) LIMIT {_PLACES}"""
    terms = _terms(database, rules, kind)
    return {
        period: tuple(map(Record._make, database.execute(query.format(within), terms)))
        for period, within in _periods(moment).items()
    }


def record_set_by(
    database: sqlite3.Connection, game_id: int, rules: Rules, moment: Moment
) -> Period | None:
    """The longest period in which a winner of this game has a higher total than any other game."""
    winners = "SELECT DISTINCT board FROM results WHERE game = ? AND won AND board IS NOT NULL"
    kinds = database.execute(winners, [game_id]).fetchall() if rules.format is Format.TOTAL else []
    for period, within in reversed(_periods(moment).items()):
        for (kind,) in kinds:
            terms = _terms(database, rules, kind) | {"game": game_id}
            best = f"""SELECT total FROM results WHERE {_ON_BOARD} AND {within} AND {{}}
                ORDER BY total DESC LIMIT 1"""
            own, others = (
                database.execute(best.format(whose), terms).fetchone() or (0,)
                for whose in ("game = :game AND won", "game != :game")
            )
            if own > others:
                return period
    return None


def _regulars(database: sqlite3.Connection, reset_after: int) -> tuple[Regular, ...]:
    rows = database.execute(
        f"""SELECT player, name, count(*), total(won AND contested), total(turns), total(total),
            total(crews), total(midnights), max(total)
        FROM results WHERE {_NAMED} AND {_UNDAMAGED} AND dice != 'demo' AND game > ?
        GROUP BY player ORDER BY max(game) DESC""",
        [reset_after],
    ).fetchall()
    # Someone long gone may still be on a board, and their name must stay within reach of removal.
    leaders = [row for mark in (3, 8) for row in nlargest(_LEADERS, rows, itemgetter(mark))]
    shown = dict.fromkeys(rows[:_MOST_REGULARS] + leaders)
    return tuple(Regular(row[0], row[1], *map(int, row[2:8])) for row in shown)


def figures(database: sqlite3.Connection) -> Figures:
    removed_ids, reset_after = read_removals(database)
    sums = ", ".join(f"total({face})" for face in _FACE_COLUMNS)
    faces = database.execute(f"SELECT {sums} FROM faces WHERE game > ?", [reset_after]).fetchone()
    stored = dict(database.execute("SELECT name, CAST(count AS INTEGER) FROM tallies"))
    counts = {tally: stored.get(tally) or 0 for tally in Tally}
    counts[Tally.GAMES] = count_games(database)
    return Figures(_regulars(database, reset_after), tuple(map(int, faces)), counts, removed_ids)
