"""Writing games to the journal, and reading them back."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime

from kiosk.rules.contest import Stage
from kiosk.rules.events import Source, Throw
from kiosk.rules.game import Game
from kiosk.store.codec import decode_event, decode_rules, encode_event, encode_rules, record_key

DICE_KIND = {
    Source.CAMERA: "real",
    Source.ENTERED: "real",
    Source.SOFTWARE: "software",
    Source.DEMO: "demo",
}
"""Totals are compared only within one of these kinds."""


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def dice_kinds(game: Game) -> list[str]:
    kinds = defaultdict(set)
    for step in game.steps:
        if roll := step.roll:
            kinds[roll.seat].add(DICE_KIND[roll.throw.source])
    for roll in game.taken_back:
        if roll.throw.source is Source.SOFTWARE:
            kinds[roll.seat].add("mixed")  # a free look must not set a record
    seats = range(len(game.state.players))
    return [kinds[seat].pop() if len(kinds[seat]) == 1 else "mixed" for seat in seats]


def _results(game: Game) -> Iterator[tuple[object, ...]]:
    state, rules = game.state, record_key(game.rules)
    for seat, (player, dice) in enumerate(zip(state.players, dice_kinds(game), strict=True)):
        turns = [s.turn for s in state.scores if s.seat == seat and s.stage is Stage.ROUND]
        crews = [turn.loose for turn in turns if turn.has_crew]
        who = seat + 1, player.id, player.name, player.brain
        outcome = state.totals[seat], seat in state.winners
        yield *who, rules, dice, *outcome, len(turns), len(crews), crews.count((6, 6))


def _real_faces(game: Game) -> list[int]:
    throws = [step.move for step in game.steps if isinstance(step.move, Throw)]
    faces = Counter(f for throw in throws if DICE_KIND[throw.source] == "real" for f in throw.faces)
    return [faces[face] for face in range(1, 7)]


def write_game(database: sqlite3.Connection, game_id: int | None, game: Game, now: datetime) -> int:
    """Store whatever of the game is not stored yet, all or nothing. Gives its id."""
    with database, closing(database.cursor()) as cursor:
        if game_id is None:
            cursor.execute(
                "INSERT INTO games VALUES (NULL, ?, ?)", (stamp(now), encode_rules(game.rules))
            )
            game_id = cursor.lastrowid
            assert game_id is not None
        (stored,) = cursor.execute(
            "SELECT count(*) FROM events WHERE game = ?", [game_id]
        ).fetchone()
        for number, event in enumerate(game.events[stored:], stored + 1):
            row = (game_id, number, stamp(now), *encode_event(event))
            cursor.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
        # An undo from the winner's screen withdraws the result.
        for table in ("results", "faces"):
            cursor.execute(f"DELETE FROM {table} WHERE game = ?", [game_id])
        if game.state.finished:
            rows = [(game_id, *result) for result in _results(game)]
            cursor.executemany("INSERT INTO results VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", rows)
        if game.state.over and any(faces := _real_faces(game)):
            cursor.execute("INSERT INTO faces VALUES (?,?,?,?,?,?,?)", (game_id, *faces))
    return game_id


def read_game(database: sqlite3.Connection, game_id: int) -> Game:
    """Raises ValueError, KeyError or TypeError if its rows make no sense."""
    (rules,) = database.execute("SELECT rules FROM games WHERE id = ?", [game_id]).fetchone()
    rows = database.execute(
        "SELECT kind, data FROM events WHERE game = ? ORDER BY number", [game_id]
    )
    return Game.fold(decode_rules(rules), (decode_event(*row) for row in rows))


def last_game_id(database: sqlite3.Connection) -> int:
    # By id, not by date: a Pi's clock can go backwards.
    return int(database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])
