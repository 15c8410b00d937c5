"""Past games, as rows for people, programs and spreadsheets."""

import csv
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TextIO

from kiosk.rules.options import Rules
from kiosk.store.codec import decode_rules, record_key
from kiosk.store.games import dice_kinds, read_game
from kiosk.store.records import HIDDEN, hidden_names

log = logging.getLogger(__name__)


class Seat(NamedTuple):
    name: str
    brain: str
    dice: str
    total: int
    won: bool


@dataclass(frozen=True)
class PastGame:
    id: int
    started: datetime
    rules: Rules
    status: str
    """finished, unfinished, abandoned or unreadable."""
    seats: tuple[Seat, ...]


def _unfinished(database: sqlite3.Connection, game_id: int) -> tuple[str, list[tuple[str, Seat]]]:
    try:
        game = read_game(database, game_id)
    except (ValueError, KeyError, TypeError) as error:
        log.warning("game %d cannot be read: %s", game_id, error)
        return "unreadable", []
    each = zip(game.state.players, dice_kinds(game), game.state.totals, strict=True)
    seats = [(p.id, Seat(p.name, p.brain.value, dice, total, False)) for p, dice, total in each]
    return "abandoned" if game.state.abandoned else "unfinished", seats


def past_games(database: sqlite3.Connection, last: int | None = None) -> Iterator[PastGame]:
    """The oldest first."""
    hidden = hidden_names(database)
    latest = "SELECT id, started_at, rules FROM games ORDER BY id DESC LIMIT ?"
    results = (
        "SELECT player, name, brain, dice, total, won FROM results WHERE game = ? ORDER BY seat"
    )
    for game_id, started, rules in database.execute(
        f"SELECT * FROM ({latest}) ORDER BY id", [last or -1]
    ):
        rows = database.execute(results, [game_id])
        seats = [
            (who, Seat(name, brain, dice, total, bool(won)))
            for who, name, brain, dice, total, won in rows
        ]
        status, seats = ("finished", seats) if seats else _unfinished(database, game_id)
        shown = tuple(seat._replace(name=HIDDEN) if who in hidden else seat for who, seat in seats)
        yield PastGame(game_id, datetime.fromisoformat(started), decode_rules(rules), status, shown)


def rules_played(database: sqlite3.Connection) -> list[Rules]:
    """One of each kind that records are kept apart for."""
    played = (
        decode_rules(text) for (text,) in database.execute("SELECT DISTINCT rules FROM games")
    )
    return list({record_key(rules): rules for rules in played}.values())


def rules_as_text(rules: Rules) -> str:
    changed = rules.as_played().differences()
    return " ".join(f"{key}={str(value).lower()}" for key, value in changed.items()) or "standard"


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and turn 007 into a number."""
    return name if name[:1].isalpha() and name.lower() not in ("true", "false") else f"'{name}"


def write_csv(games: Iterable[PastGame], stream: TextIO) -> None:
    stream.write("\N{BYTE ORDER MARK}")  # or Excel garbles accents
    sheet = csv.writer(stream)
    sheet.writerow(("game", "started", "status", "rules", "seat", *Seat._fields))
    for game in games:
        started = game.started.astimezone().strftime("%Y-%m-%d %H:%M:%S")
        about = game.id, started, game.status, rules_as_text(game.rules)
        for number, seat in enumerate(game.seats, 1):
            sheet.writerow((*about, number, _as_text(seat.name), *seat[1:4], int(seat.won)))
