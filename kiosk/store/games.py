"""Writing games to the journal, and reading them back. The caller opens the transaction."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kiosk.rules.contest import Stage
from kiosk.rules.events import Source, Throw, Undo
from kiosk.rules.game import Game
from kiosk.rules.records import is_contested, record_kind
from kiosk.store.codec import DamagedRowError, decode_game, encode_event, encode_rules, record_key

_DICE_KIND = {
    Source.CAMERA: "real",
    Source.ENTERED: "real",
    Source.REPORTED: "real",
    Source.SOFTWARE: "software",
    Source.DEMO: "demo",
}


def dice_kinds(game: Game) -> list[str]:
    """For each seat, the `dice` that the history shows."""
    kinds = defaultdict(set)
    for step in game.steps:
        if step.source:
            kinds[step.thrower].add(_DICE_KIND[step.source])
    each_seat = (kinds[seat] or {"none"} for seat in range(len(game.state.players)))
    return [used.pop() if len(used) == 1 else "mixed" for used in each_seat]


def _results(game: Game) -> Iterator[tuple[object, ...]]:
    state, rules = game.state, record_key(game.rules)
    for seat, (player, dice) in enumerate(zip(state.players, dice_kinds(game), strict=True)):
        turns = [s.turn for s in state.scores if s.seat == seat and s.stage is Stage.ROUND]
        crews = [turn.loose for turn in turns if turn.has_crew]
        who = seat + 1, player.id, player.name, player.brain
        outcome = state.totals[seat], seat in state.winners
        counts = len(turns), len(crews), crews.count((6, 6))
        yield *who, rules, dice, *outcome, *counts, is_contested(state), record_kind(game, seat)


def write_results(database: sqlite3.Connection, game_id: int, game: Game) -> None:
    """An undo from the winner's screen withdraws them."""
    database.execute("DELETE FROM results WHERE game = ?", [game_id])
    for result in _results(game) if game.state.finished else ():
        row = game_id, *result
        database.execute(f"INSERT INTO results VALUES ({','.join('?' * len(row))})", row)


def write_merits(
    database: sqlite3.Connection, game_id: int, merits: Iterable[tuple[float, float, int]]
) -> None:
    """For each seat: luck in points, the share of the win given away, and how many choices."""
    rows = ((game_id, seat, *merit) for seat, merit in enumerate(merits, 1))
    database.executemany("REPLACE INTO merits VALUES (?, ?, ?, ?, ?)", rows)


def _write_faces(database: sqlite3.Connection, game_id: int, game: Game) -> None:
    database.execute("DELETE FROM faces WHERE game = ?", [game_id])
    moves = [step.move for step in game.steps] if game.state.over else []
    throws = (move for move in moves if isinstance(move, Throw))
    seen = (Source.CAMERA, Source.ENTERED)
    faces = Counter(face for one in throws if one.source in seen for face in one.faces)
    if faces:
        counts = (faces[face] for face in range(1, 7))
        database.execute("INSERT INTO faces VALUES (?,?,?,?,?,?,?)", (game_id, *counts))


def _row_for(database: sqlite3.Connection, game_id: int | None, started: str, rules: str) -> int:
    """The game keeps its id, unless a restored journal has given that to another game."""
    row = database.execute("SELECT started_at FROM games WHERE id = ?", [game_id]).fetchone()
    if game_id and row == (started,):
        return game_id
    values = None if row else game_id, started, rules
    return database.execute("INSERT INTO games VALUES (?, ?, ?)", values).lastrowid or 0


def write_game(
    database: sqlite3.Connection, game_id: int | None, game: Game, started: str, now: str
) -> int:
    """Store whatever of the game is not stored yet, and give its id."""
    game_id = _row_for(database, game_id, started, encode_rules(game.rules))
    last = "SELECT coalesce(max(number), 0) FROM events WHERE game = ?"
    (stored,) = database.execute(last, [game_id]).fetchone()
    for number, event in enumerate(game.events[stored:], stored + 1):
        row = (game_id, number, now, *encode_event(event))
        database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
    if len(game.events) >= stored:
        if game.competition:
            database.execute("REPLACE INTO matches VALUES (?, ?)", (game_id, game.competition))
        if any(isinstance(event, Undo) for event in game.events[stored:]):
            database.execute("DELETE FROM merits WHERE game = ?", [game_id])
        write_results(database, game_id, game)
        _write_faces(database, game_id, game)
    return game_id


def read_game(database: sqlite3.Connection, game_id: int) -> Game:
    """Raises DamagedRowError if its rows make no sense."""
    rules = database.execute("SELECT rules FROM games WHERE id = ?", [game_id]).fetchone()
    query = "SELECT number, kind, data FROM events WHERE game = ? ORDER BY number"
    rows = database.execute(query, [game_id]).fetchall()
    if not (rules and rows and rows[-1][0] == len(rows)):
        raise DamagedRowError(game_id)
    return decode_game(rules[0], (row[1:] for row in rows))


def last_game_id(database: sqlite3.Connection) -> int:
    # By id, not by date: a Pi's clock can go backwards.
    return int(database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def count_games(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM games").fetchone()[0])
