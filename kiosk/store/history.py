"""Past games, as rows for programs and spreadsheets. The values here are a released format."""

import csv
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, TextIO

from kiosk.rules.events import Brain
from kiosk.rules.options import Rules
from kiosk.store.codec import (
    DamagedRowError,
    checked,
    decode_rules,
    decode_time,
    decoding,
    record_key,
)
from kiosk.store.games import dice_kinds, read_game
from kiosk.store.removals import read_removals

log = logging.getLogger(__name__)

REMOVED_NAME = "Anonymous"
_GAMES_AT_A_TIME = 500
"""Read in one go, so that a stalled pipe never keeps the journal's log from being emptied."""


class Status(StrEnum):
    FINISHED = "finished"
    UNFINISHED = "unfinished"
    ABANDONED = "abandoned"
    UNREADABLE = "unreadable"


class Seat(NamedTuple):
    name: str
    brain: str
    dice: str
    total: int
    won: bool


@dataclass(frozen=True)
class PastGame:
    """An unreadable game has as much as could be read."""

    id: int
    started: datetime | None
    rules: Rules | None
    status: Status
    seats: tuple[Seat, ...]


def _stored_seat(name: Any, brain: Any, dice: Any, total: Any, won: Any) -> Seat:
    with decoding():
        texts = checked(str, name), Brain(brain).value, checked(str, dice)
        return Seat(*texts, checked(int, total), bool(won))


def _seats(database: sqlite3.Connection, game_id: int) -> tuple[Status, list[tuple[str, Seat]]]:
    """Each with its player's id. Without sound results, they are worked out from the events."""
    query = "SELECT player, name, brain, dice, total, won FROM results WHERE game = ? ORDER BY seat"
    with suppress(DamagedRowError):
        if rows := database.execute(query, [game_id]).fetchall():
            return Status.FINISHED, [(row[0], _stored_seat(*row[1:])) for row in rows]
    try:
        game = read_game(database, game_id)
    except DamagedRowError:
        return Status.UNREADABLE, []
    state, dice = game.state, dice_kinds(game)
    seats = [
        (p.id, Seat(p.name, p.brain.value, dice[seat], state.totals[seat], seat in state.winners))
        for seat, p in enumerate(state.players)
    ]
    if state.abandoned:
        return Status.ABANDONED, seats
    return Status.FINISHED if state.finished else Status.UNFINISHED, seats


def _rows(database: sqlite3.Connection, last: int | None) -> Iterator[tuple[int, Any, Any]]:
    before_first = "SELECT id FROM games ORDER BY id DESC LIMIT 1 OFFSET ?"
    (after,) = (last and database.execute(before_first, [last]).fetchone()) or (0,)
    batch = "SELECT id, started_at, rules FROM games WHERE id > ? ORDER BY id LIMIT ?"
    while rows := database.execute(batch, (after, _GAMES_AT_A_TIME)).fetchall():
        yield from rows
        after = max(after + 1, rows[-1][0])


def past_games(database: sqlite3.Connection, last: int | None = None) -> Iterator[PastGame]:
    """The oldest first."""
    removed = read_removals(database).player_ids
    for game_id, started_text, rules_text in _rows(database, last):
        started = rules = None
        with suppress(DamagedRowError):
            started = decode_time(started_text)
        with suppress(DamagedRowError):
            rules = decode_rules(rules_text)
        status, seats = _seats(database, game_id)
        if not (started and rules) or status is Status.UNREADABLE:
            status = Status.UNREADABLE
            log.warning("game %d is damaged", game_id)
        shown = (
            seat._replace(name=REMOVED_NAME) if who in removed else seat for who, seat in seats
        )
        yield PastGame(game_id, started, rules, status, tuple(shown))


def rules_played(database: sqlite3.Connection) -> list[Rules]:
    """One of each kind that records are kept apart for."""
    played = {}
    for (text,) in database.execute("SELECT DISTINCT rules FROM games").fetchall():
        with suppress(DamagedRowError):
            rules = decode_rules(text)
            played[record_key(rules)] = rules
    return list(played.values())


def rules_as_text(rules: Rules) -> str:
    changed = rules.as_played().differences()
    return " ".join(f"{key}={str(value).lower()}" for key, value in changed.items()) or "standard"


def as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and turn 007 into a number."""
    return name if name[:1].isalpha() and name.lower() not in ("true", "false") else f"'{name}"


def write_csv(games: Iterable[PastGame], stream: TextIO) -> None:
    stream.write("\N{BYTE ORDER MARK}")  # or Excel garbles accents
    sheet = csv.writer(stream)
    sheet.writerow(("game", "started", "status", "rules", "seat", *Seat._fields))
    for game in games:
        started = game.started and game.started.astimezone().strftime("%Y-%m-%d %H:%M:%S")
        about = game.id, started, game.status, game.rules and rules_as_text(game.rules)
        for number, seat in enumerate(game.seats, 1):
            sheet.writerow((*about, number, as_text(seat.name), *seat[1:4], int(seat.won)))
        if not game.seats:
            sheet.writerow((*about, *[""] * (1 + len(Seat._fields))))
