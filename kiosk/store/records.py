"""The queries behind the records and the statistics. None reads more for a longer history."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import islice
from operator import add
from typing import NamedTuple

from kiosk.club.people import Person, Roster
from kiosk.club.records import Board, Figures, GameBoard, Period, Record, RecordKind, Regular, Tally
from kiosk.rules.events import Player
from kiosk.rules.options import MOST_SEATS, Format, Rules
from kiosk.store.codec import (
    DamagedRowError,
    decode,
    decode_name,
    decode_time,
    encode_time,
    record_key,
)
from kiosk.store.game_rows import last_game_id

_NIGHT_ENDS = time(5)
_CLOCK_SLACK = timedelta(hours=1)
"""A game dated further ahead than this was played while the clock was wrong."""
_PLACES = 3
_ON_BOARD = "rules = :rules AND board = :board"


class ClockReading(NamedTuple):
    """What fixes the start of tonight and of this month."""

    now: datetime
    last_id_before_start: int | None = None
    """Given when the clock is not trusted. Tonight is then the games after this one."""


class _Span(NamedTuple):
    """The games that started between two times, and also all those after a game."""

    times: tuple[str, str] | None
    after_game: int | None = None


class _Mark(NamedTuple):
    mark: int
    started_at: str
    game: int
    seat: int
    player: str
    name: str
    won: int


def _spans(clock: ClockReading) -> dict[Period, _Span]:
    # In wall-clock time, so that each start takes the UTC offset of its own date.
    local, after = clock.now.astimezone(), clock.last_id_before_start
    day = local.date() - timedelta(days=local.time() < _NIGHT_ENDS)
    end = encode_time(local + _CLOCK_SLACK)
    starts = (encode_time(datetime.combine(one, _NIGHT_ENDS)) for one in (day, day.replace(day=1)))
    tonight, month = ((start, end) for start in starts)
    return {
        Period.TONIGHT: _Span(tonight if after is None else None, after),
        Period.MONTH: _Span(month, after),
        Period.ALL_TIME: _Span(("", "\U0010ffff")),
    }


class _Marks:
    """Those of one board: one game's rules, with one kind of dice."""

    def __init__(self, database: sqlite3.Connection, rules: Rules, kind: str) -> None:
        self._database, self._terms = database, {"rules": record_key(rules), "board": kind}

    def _rows(self, query: str, **terms: object) -> list[tuple]:  # type: ignore[type-arg]
        return self._database.execute(query, self._terms | terms).fetchall()

    def _after_game(self, game_id: int | None) -> list[_Mark]:
        query = f"""SELECT {", ".join(_Mark._fields)} FROM marks
            WHERE game > :game AND +rules = :rules AND board = :board"""
        return [] if game_id is None else [_Mark(*row) for row in self._rows(query, game=game_id)]

    def _highest_between(self, start: str, end: str, count: int) -> Iterator[_Mark]:
        """It steps down through the totals that have been made, so it skips no long run of rows."""
        below = f"SELECT max(mark) FROM marks WHERE {_ON_BOARD} AND mark < :mark"
        at = f"""SELECT {", ".join(_Mark._fields)} FROM marks WHERE {_ON_BOARD} AND mark = :mark
            AND started_at BETWEEN :start AND :end ORDER BY started_at, game, seat LIMIT {count}"""
        mark = 2**62
        while (mark := self._rows(below, mark=mark)[0][0]) is not None:
            yield from (_Mark(*row) for row in self._rows(at, mark=mark, start=start, end=end))

    def highest(self, span: _Span, count: int) -> list[_Mark]:
        """Of equal totals, the one that was made first comes first."""
        dated = islice(self._highest_between(*span.times, count), count) if span.times else ()
        marks = {*dated, *self._after_game(span.after_game)}
        return sorted(marks, key=lambda one: (-one.mark, *one[1:4]))[:count]

    def wins(self, period: Period, span: _Span) -> Counter[str]:
        """By player."""
        if period is Period.ALL_TIME:
            return Counter(
                dict(self._rows(f"SELECT player, wins FROM win_totals WHERE {_ON_BOARD}"))
            )
        dated = f"""SELECT player, count(*) FROM marks WHERE {_ON_BOARD} AND mark = 1
            AND started_at BETWEEN :start AND :end AND +game <= :last GROUP BY player"""
        start, end = span.times or ("", "")
        last = 2**62 if span.after_game is None else span.after_game
        wins = Counter(dict(self._rows(dated, start=start, end=end, last=last)))
        return wins + Counter(one.player for one in self._after_game(span.after_game))


def _unbanned(roster: Roster, player_id: str) -> Person | None:
    person = roster.person(player_id)
    return person if person and not person.is_banned else None


def board(
    database: sqlite3.Connection,
    rules: Rules,
    kind: RecordKind,
    clock: ClockReading,
    roster: Roster,
) -> Board:
    marks = _Marks(database, rules, kind)

    def best_totals(period: Period, span: _Span) -> tuple[Record, ...]:
        return tuple(
            Record(roster.as_known_now(Player(one.player, one.name)), one.mark)
            for one in marks.highest(span, _PLACES)
        )

    def most_wins(period: Period, span: _Span) -> tuple[Record, ...]:
        """Of people with equal wins, the one who has been a regular for longest comes first."""
        by_id = marks.wins(period, span)
        people = (person for person in roster.people if not person.is_banned)
        wins = Counter({person: sum(by_id[one] for one in person.ids) for person in people})
        return tuple(Record(person.player, n) for person, n in wins.most_common(_PLACES) if n)

    best = best_totals if rules.format is Format.TOTAL else most_wins
    return {period: best(period, span) for period, span in _spans(clock).items()}


def _latest_games(database: sqlite3.Connection) -> Iterator[tuple[int, str, RecordKind]]:
    """Of each board, with its rules. It steps through the index, so it reads no other game."""
    following = "SELECT min(rules) FROM marks WHERE rules > ?"
    latest = "SELECT max(game) FROM marks WHERE rules = ? AND board = ?"
    key = ""
    while (key := database.execute(following, [key]).fetchone()[0]) is not None:
        for kind in RecordKind:
            if isinstance(game_id := database.execute(latest, (key, kind)).fetchone()[0], int):
                yield game_id, key, kind


def filled_boards(
    database: sqlite3.Connection, clock: ClockReading, roster: Roster
) -> tuple[GameBoard, ...]:
    """Every one with something on it, the most recently played first."""
    boards, query = [], "SELECT name, started_at FROM games WHERE id = ?"
    for game_id, key, kind in sorted(_latest_games(database), key=lambda one: -one[0]):
        name, started = database.execute(query, [game_id]).fetchone() or (None, "")
        with suppress(DamagedRowError):
            rules = decode(key, Rules)
            if any((best := board(database, rules, kind, clock, roster)).values()):
                boards.append(GameBoard(rules, kind, best, decode_name(name), decode_time(started)))
    return tuple(boards)


def record_set_by(
    database: sqlite3.Connection, game_id: int, rules: Rules, clock: ClockReading
) -> Period | None:
    """The longest period in which a winner of this game has a higher total than any other game."""
    winners = "SELECT DISTINCT board FROM marks WHERE game = ? AND won"
    kinds = database.execute(winners, [game_id]).fetchall() if rules.format is Format.TOTAL else []
    for period, span in reversed(_spans(clock).items()):
        for (kind,) in kinds:
            best = _Marks(database, rules, kind).highest(span, MOST_SEATS + 1)
            own = max((one.mark for one in best if one.game == game_id and one.won), default=0)
            if own > max((one.mark for one in best if one.game != game_id), default=0):
                return period
    return None


def _regulars(database: sqlite3.Connection, roster: Roster) -> tuple[Regular, ...]:
    latest = """SELECT max(game) FROM results
        WHERE results.player = player_totals.player AND results.player GLOB 'p[0-9]*'"""
    sums: dict[Person, list[int]] = {}
    for who, *counts in database.execute(f"SELECT * FROM player_totals ORDER BY ({latest}) DESC"):
        if person := _unbanned(roster, who):
            sums[person] = list(map(add, sums.get(person, [0] * len(counts)), counts))
    return tuple(Regular(person.id, person.name, *counts) for person, counts in sums.items())


def figures(database: sqlite3.Connection, roster: Roster) -> Figures:
    query = "SELECT ones, twos, threes, fours, fives, sixes FROM face_totals"
    faces = database.execute(query).fetchone() or Figures().faces
    stored = dict(database.execute("SELECT name, CAST(count AS INTEGER) FROM tallies"))
    counts = {tally: stored.get(tally) or 0 for tally in Tally}
    counts[Tally.GAMES] = last_game_id(database)
    return Figures(_regulars(database, roster), faces, counts)
