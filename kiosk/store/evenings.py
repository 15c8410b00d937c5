"""Writing the evening to the journal, and reading it back at the next start."""

import logging
import sqlite3
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.rules.evening import Balance, DiceChoice, Evening
from kiosk.rules.events import Declare, Event, Player, Throw
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store.codec import DamagedRowError, checksum, decode, decoding, encode
from kiosk.store.game_rows import last_game_id, read_rows
from kiosk.store.games import game_in

log = logging.getLogger(__name__)

_LEFT_EARLIER = Player("left-earlier", "Others")
"""Holds the tokens of leavers whose own balances are not known."""


class GamePlace(NamedTuple):
    """Where a game is in the history."""

    id: int
    started_at: str


class Resumed(NamedTuple):
    evening: Evening
    place: GamePlace | None = None
    is_whole: bool = True


@dataclass(frozen=True)
class _StoredEvening:
    unseated: tuple[Balance, ...]
    balances: tuple[Balance, ...]
    """Everyone's, so that they outlive damage to the game's rows."""
    latecomers: tuple[Player, ...]
    dice: DiceChoice | None
    hints: bool | None
    games_won: tuple[int, ...] = ()
    rules: Rules | None = None
    """With `events` and `name`, a game that is not in the history yet."""
    events: tuple[Event, ...] = ()
    name: str | None = None


def belongs_in_history(game: Game) -> bool:
    return any(isinstance(event, Throw | Declare) for event in game.events)


def revision_of(database: sqlite3.Connection) -> int:
    """Goes up with each write, so that a journal which has lost some can be known."""
    query = "SELECT coalesce(max(CAST(revision AS INTEGER)), 0) FROM evening"
    return int(database.execute(query).fetchone()[0])


def write_evening_row(database: sqlite3.Connection, game_id: int | None, data: str) -> None:
    values = game_id, data, checksum(game_id, data)
    database.execute("UPDATE evening SET game = ?, data = ?, checksum = ?", values)


def write_evening(database: sqlite3.Connection, evening: Evening, game_id: int | None) -> None:
    """The caller writes a game that has an id, and commits."""
    choices = evening.latecomers, evening.dice, evening.hints, evening.games_won
    stored = _StoredEvening(evening.unseated, evening.balances, *choices)
    if (game := evening.game) and game_id is None:
        stored = replace(stored, rules=game.rules, events=game.events, name=game.name)
    write_evening_row(database, game_id, encode(stored))


def read_evening(database: sqlite3.Connection) -> Resumed:
    """As much as can be read of it."""
    row = database.execute("SELECT game, data, checksum FROM evening").fetchone()
    try:
        with decoding():
            game_id, data, stored_checksum = row
            if checksum(game_id, data) != stored_checksum:
                raise ValueError(data)
            stored = decode(data, _StoredEvening)
            game = Game.fold(stored.rules, stored.events, stored.name) if stored.rules else None
    except DamagedRowError as error:
        log.warning("the evening cannot be resumed: %s", error)
        return evening_of_last_game(database)._replace(is_whole=False)
    choices = stored.latecomers, stored.dice, stored.hints, stored.games_won
    evening = Evening(game, stored.unseated, *choices)
    if game_id is None:
        return Resumed(evening)
    try:
        rows = read_rows(database, game_id)
        return Resumed(replace(evening, game=game_in(rows)), GamePlace(game_id, rows.started_at))
    except DamagedRowError as error:
        log.warning("the last game cannot be resumed: %s", error)
        return Resumed(replace(evening, unseated=stored.balances), is_whole=False)


def evening_of_last_game(database: sqlite3.Connection) -> Resumed:
    """For when there is no evening to read. Only an unfinished game is resumed."""
    if not (game_id := last_game_id(database)):
        return Resumed(Evening())
    try:
        game = game_in(rows := read_rows(database, game_id))
    except DamagedRowError as error:
        log.warning("the last game cannot be resumed: %s", error)
        return Resumed(Evening(), is_whole=False)
    if game.state.over or not game.state.players:
        return Resumed(Evening())
    missing = -sum(game.state.sitting.tokens) if game.state.sitting else 0
    unseated = (Balance(_LEFT_EARLIER, missing),) if missing else ()
    return Resumed(Evening(game, unseated), GamePlace(game_id, rows.started_at))
