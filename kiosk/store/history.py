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

from kiosk.club.people import Roster
from kiosk.rules.events import Brain, Player
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store.codec import (
    DamagedRowError,
    decode,
    decode_name,
    decode_time,
    decoding,
    record_key,
)
from kiosk.store.game_rows import GameRows, is_whole, read_rows
from kiosk.store.games import dice_kinds, game_in

log = logging.getLogger(__name__)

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
    player: str | None
    """A regular's id."""


@dataclass(frozen=True)
class PastGame:
    """An unreadable game has as much as could be read."""

    id: int
    started: datetime | None
    rules: Rules | None
    status: Status
    seats: tuple[Seat, ...]
    name: str | None
    """None for the house rules."""
    played: Game | None = None
    """Only if it was asked for, as it takes a while to work out."""


def _seat(player: Player, dice: str, total: int, won: bool, roster: Roster) -> Seat:
    known = roster.as_known_now(player)
    return Seat(known.name, player.brain, dice, total, won, known.id if known.is_regular else None)


def _seats(rows: GameRows, roster: Roster) -> tuple[Status, list[Seat]]:
    """Without sound results, they are worked out from the events."""
    with suppress(DamagedRowError), decoding():
        if rows.results:
            return Status.FINISHED, [
                _seat(
                    Player(str(who), str(name), Brain(brain)),
                    str(dice),
                    int(total),
                    bool(won),
                    roster,
                )
                for _, who, name, brain, _, dice, total, won, *_ in rows.results
            ]
    game = game_in(rows)
    state, dice = game.state, dice_kinds(game)
    seats = [
        _seat(player, dice[seat], state.totals[seat], seat in state.winners, roster)
        for seat, player in enumerate(state.players)
    ]
    if state.abandoned:
        return Status.ABANDONED, seats
    return Status.FINISHED if state.finished else Status.UNFINISHED, seats


def _rows(database: sqlite3.Connection, last: int | None) -> Iterator[tuple[int, Any, Any, Any]]:
    before_first = "SELECT id FROM games ORDER BY id DESC LIMIT 1 OFFSET ?"
    (after,) = (last and database.execute(before_first, [last]).fetchone()) or (0,)
    batch = "SELECT id, started_at, rules, name FROM games WHERE id > ? ORDER BY id LIMIT ?"
    while rows := database.execute(batch, (after, _GAMES_AT_A_TIME)).fetchall():
        yield from rows
        after = max(after + 1, rows[-1][0])


def past_games(
    database: sqlite3.Connection, roster: Roster, last: int | None = None, in_full: bool = False
) -> Iterator[PastGame]:
    """The oldest first, with today's names."""
    for game_id, started_text, rules_text, name in _rows(database, last):
        started = rules = played = None
        status, seats = Status.UNREADABLE, list[Seat]()
        with suppress(DamagedRowError):
            started = decode_time(started_text)
        with suppress(DamagedRowError):
            rules = decode(rules_text, Rules)
        with suppress(DamagedRowError):
            status, seats = _seats(rows := read_rows(database, game_id), roster)
            played = game_in(rows) if in_full else None
        if not (started and rules) or status is Status.UNREADABLE:
            status = Status.UNREADABLE
            log.warning("game %d is damaged", game_id)
        yield PastGame(game_id, started, rules, status, tuple(seats), decode_name(name), played)


def rules_played(database: sqlite3.Connection) -> list[Rules]:
    """One of each kind that records are kept apart for."""
    played = {}
    query = "SELECT rules, min(id) FROM games GROUP BY rules ORDER BY 2"
    for text, game_id in database.execute(query).fetchall():
        with suppress(DamagedRowError):
            rules = decode(text, Rules)
            played[record_key(rules)] = rules
        if not is_whole(database, game_id):
            log.warning("the rules of game %d may be damaged", game_id)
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
    sheet.writerow(("game", "started", "status", "rules", "seat", *Seat._fields, "game_name"))
    for game in games:
        started = game.started and game.started.astimezone().strftime("%Y-%m-%d %H:%M:%S")
        about = game.id, started, game.status, game.rules and rules_as_text(game.rules)
        name = game.name and as_text(game.name)
        for number, seat in enumerate(game.seats, 1):
            own = as_text(seat.name), *seat[1:4], int(seat.won), seat.player
            sheet.writerow((*about, number, *own, name))
        if not game.seats:
            sheet.writerow((*about, *[""] * (1 + len(Seat._fields)), name))
