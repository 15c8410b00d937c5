"""A game to its rows, and back. The caller commits."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from kiosk.club.records import is_contested, record_kind
from kiosk.rules.contest import Stage
from kiosk.rules.events import Source, Throw, Undo
from kiosk.rules.game import Game
from kiosk.store.codec import DamagedRowError, decode_game, encode_event, encode_rules, record_key
from kiosk.store.game_rows import GameRows, Rows, read_rows, write_rows

Merits = Sequence[tuple[float, float, int]]
"""For each seat: luck in points, the share of the win given away, and how many choices."""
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


def _results(game: Game) -> Iterator[list[object]]:
    state, rules = game.state, record_key(game.rules)
    for seat, (player, dice) in enumerate(zip(state.players, dice_kinds(game), strict=True)):
        turns = [s.turn for s in state.scores if s.seat == seat and s.stage is Stage.ROUND]
        crews = [turn.loose for turn in turns if turn.has_crew]
        who = seat + 1, player.id, player.name, player.brain
        outcome = state.totals[seat], seat in state.winners
        counts = len(turns), len(crews), crews.count((6, 6))
        yield [*who, rules, dice, *outcome, *counts, is_contested(state), record_kind(game, seat)]


def _faces(game: Game) -> Rows:
    throws = (step.move for step in game.steps if isinstance(step.move, Throw))
    seen = (Source.CAMERA, Source.ENTERED)
    faces = Counter(face for throw in throws if throw.source in seen for face in throw.faces)
    return [[faces[face] for face in range(1, 7)]] if faces else []


def with_outcome(rows: GameRows, game: Game) -> GameRows:
    """An undo from the winner's screen withdraws the results."""
    return rows._replace(
        results=list(_results(game)) if game.state.finished else [],
        faces=_faces(game) if game.state.over else [],
    )


def write_game(
    database: sqlite3.Connection,
    game_id: int,
    game: Game,
    times: tuple[str, str],
    revision: int,
    merits: Merits = (),
) -> None:
    """`times` are when it started, and now. Rows that are damaged are written afresh."""
    started, now = times
    rows = GameRows(started, encode_rules(game.rules), game.name, [], [], [], [])
    with suppress(DamagedRowError):
        rows = read_rows(database, game_id)
    if len(rows.events) > len(game.events):  # mending has brought back a later state
        return
    new = list(enumerate(game.events, 1))[len(rows.events) :]
    events = rows.events + [[number, now, *encode_event(event)] for number, event in new]
    if merits or any(isinstance(event, Undo) for _, event in new):
        rows = rows._replace(merits=[[seat, *merit] for seat, merit in enumerate(merits, 1)])
    write_rows(database, game_id, with_outcome(rows._replace(events=events), game), revision)


def game_in(rows: GameRows) -> Game:
    """Raises DamagedRowError if they make no sense."""
    if not (rows.events and rows.events[-1][0] == len(rows.events)):
        raise DamagedRowError(len(rows.events))
    return decode_game(rows.rules, ((kind, data) for _, _, kind, data in rows.events), rows.name)
