"""Writing the evening to the journal, and reading it back at the next start."""

import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.rules.evening import Account, Evening
from kiosk.rules.events import Declare, Player, Throw
from kiosk.store.codec import DamagedRowError, decode_all_accounts, decode_evening, encode_evening
from kiosk.store.games import last_game_id, read_game, write_game

log = logging.getLogger(__name__)

LEFT_EARLIER = Player("left-earlier", "Others")
"""Stands for leavers whose tokens formats 1 and 2 did not keep."""


@dataclass(eq=False)
class GameRow:
    """A game's place in the history. It has none until something is thrown."""

    id: int | None = None
    started: str | None = None


class Resumed(NamedTuple):
    evening: Evening
    row: GameRow
    is_whole: bool = True


def revision_of(database: sqlite3.Connection) -> int:
    """Goes up with each evening written, so that a journal which has lost some can be known."""
    query = "SELECT coalesce(max(CAST(revision AS INTEGER)), 0) FROM evening"
    return int(database.execute(query).fetchone()[0])


def write_evening(
    database: sqlite3.Connection, evening: Evening, row: GameRow, now: str, revision: int
) -> None:
    """All or nothing. It fills in `row` when the game enters the history."""
    game, game_id, started = evening.game, None, row.started or now
    with database:
        if game and (row.id or any(isinstance(event, Throw | Declare) for event in game.events)):
            game_id = write_game(database, row.id, game, started, now)
        data = encode_evening(evening, with_game=game_id is None)
        database.execute("REPLACE INTO evening VALUES (1, ?, ?, ?)", (revision, game_id, data))
    if game_id:
        row.id, row.started = game_id, started


def _row_of(database: sqlite3.Connection, game_id: int) -> GameRow:
    query = "SELECT started_at FROM games WHERE id = ?"
    return GameRow(game_id, database.execute(query, [game_id]).fetchone()[0])


def read_evening(database: sqlite3.Connection) -> Resumed:
    """As much as can be read of it."""
    game_id, data = database.execute("SELECT game, data FROM evening").fetchone() or (None, None)
    if data is None:
        return _from_last_game(database)
    try:
        evening = decode_evening(data)
    except DamagedRowError as error:
        log.warning("the evening cannot be resumed: %s", error)
        return _from_last_game(database)._replace(is_whole=False)
    if game_id is None:
        return Resumed(evening, GameRow())
    try:
        evening = replace(evening, game=read_game(database, game_id))
    except DamagedRowError as error:
        log.warning("the last game cannot be resumed: %s", error)
        with suppress(DamagedRowError):
            evening = replace(evening, unseated=decode_all_accounts(data))
        return Resumed(evening, GameRow(), is_whole=False)
    return Resumed(evening, _row_of(database, game_id))


def _from_last_game(database: sqlite3.Connection) -> Resumed:
    """Formats 1 and 2 stored no evening, and resumed only an unfinished game."""
    game_id = last_game_id(database)
    try:
        game = read_game(database, game_id) if game_id else None
    except DamagedRowError as error:
        log.warning("the last game cannot be resumed: %s", error)
        return Resumed(Evening(), GameRow(), is_whole=False)
    if not game or game.state.over or not game.state.players:
        return Resumed(Evening(), GameRow())
    missing = -sum(game.state.sitting.tokens) if game.state.sitting else 0
    unseated = (Account(LEFT_EARLIER, missing),) if missing else ()
    return Resumed(Evening(game, unseated), _row_of(database, game_id))
