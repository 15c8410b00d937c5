"""The queries behind the records and the statistics."""

import sqlite3
from collections import Counter
from datetime import datetime, time, timedelta
from operator import add
from typing import NamedTuple

from kiosk.rules.events import Player
from kiosk.rules.options import Format, Rules
from kiosk.rules.records import Board, Figures, Period, Record, RecordKind, Regular, Tally
from kiosk.rules.roster import Roster
from kiosk.store.codec import encode_time, record_key
from kiosk.store.games import count_games
from kiosk.store.removals import read_removals

_NIGHT_ENDS = time(5)
_CLOCK_SLACK = timedelta(hours=1)
"""A game dated further ahead than this was played while the clock was wrong."""
_PLACES = 3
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


def board(
    database: sqlite3.Connection, rules: Rules, kind: RecordKind, moment: Moment, roster: Roster
) -> Board:
    terms = _terms(database, rules, kind)

    def best_totals(within: str) -> tuple[Record, ...]:
        query = f"""SELECT player, name, player IN hidden_names, total FROM results
            WHERE {_ON_BOARD} AND {within} ORDER BY total DESC, game LIMIT {_PLACES}"""
        return tuple(
            Record(None if is_hidden else roster.as_known_now(Player(who, name)).name, total)
            for who, name, is_hidden, total in database.execute(query, terms)
        )

    def most_wins(within: str) -> tuple[Record, ...]:
        query = f"""SELECT player, name, count(*) FROM results WHERE {_ON_BOARD} AND won
            AND {_NAMED} AND {within} GROUP BY player ORDER BY min(game)"""
        wins = Counter[Player]()
        for who, name, count in database.execute(query, terms):
            wins[roster.as_known_now(Player(who, name))] += count
        return tuple(Record(player.name, count) for player, count in wins.most_common(_PLACES))

    best = best_totals if rules.format is Format.TOTAL else most_wins
    return {period: best(within) for period, within in _periods(moment).items()}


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


def _regulars(
    database: sqlite3.Connection, reset_after: int, roster: Roster
) -> tuple[Regular, ...]:
    rows = database.execute(
        f"""SELECT player, name, count(*), total(won AND contested), total(turns), total(total),
            total(crews), total(midnights)
        FROM results WHERE {_NAMED} AND {_UNDAMAGED} AND dice != 'demo' AND game > ?
        GROUP BY player ORDER BY max(game) DESC""",
        [reset_after],
    ).fetchall()
    sums: dict[Player, list[int]] = {}
    for who, name, *counts in rows:
        player = roster.as_known_now(Player(who, name))
        sums[player] = list(map(add, sums.get(player, [0] * len(counts)), map(int, counts)))
    return tuple(Regular(player.id, player.name, *counts) for player, counts in sums.items())


def figures(database: sqlite3.Connection, roster: Roster) -> Figures:
    removed_ids, reset_after = read_removals(database)
    sums = ", ".join(f"total({face})" for face in _FACE_COLUMNS)
    faces = database.execute(f"SELECT {sums} FROM faces WHERE game > ?", [reset_after]).fetchone()
    stored = dict(database.execute("SELECT name, CAST(count AS INTEGER) FROM tallies"))
    counts = {tally: stored.get(tally) or 0 for tally in Tally}
    counts[Tally.GAMES] = count_games(database)
    regulars = _regulars(database, reset_after, roster)
    return Figures(regulars, tuple(map(int, faces)), counts, removed_ids)
