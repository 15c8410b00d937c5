"""`shipcrew history`: past and unfinished games, and records."""

import json
import logging
import sqlite3
import sys
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from kiosk.cli.output import write_utf_8
from kiosk.club.people import Roster
from kiosk.club.records import GameBoard, Record, RecordKind, board_rules
from kiosk.rules.options import Format
from kiosk.store import records
from kiosk.store.checks import figures_are_sound
from kiosk.store.club import read_club
from kiosk.store.database import reading
from kiosk.store.game_rows import count_games
from kiosk.store.history import (
    PastGame,
    Status,
    past_games,
    rules_played,
    write_csv,
)
from kiosk.text.settings import game_name, period_name
from kiosk.text.terms import rules_in_words

log = logging.getLogger(__name__)

_LATEST = 20
_DICE = {
    RecordKind.CAMERA: "real dice",
    RecordKind.ENTERED: "typed-in dice",
    RecordKind.SOFTWARE: "software dice",
}


def _boards(database: sqlite3.Connection, roster: Roster) -> Iterator[GameBoard]:
    """In the order in which their rules were first played, and with those rules in full."""
    filled = records.filled_boards(database, records.ClockReading(datetime.now()), roster)
    by_key = {(board.rules, board.kind): board for board in filled}
    for rules in rules_played(database):
        for kind in RecordKind:
            if board := by_key.get((board_rules(rules), kind)):
                yield board._replace(rules=rules)


def _game_as_json(game: PastGame) -> dict[str, object]:
    return {
        "event": "game",
        "id": game.id,
        "started": game.started and game.started.isoformat(),
        "status": game.status,
        "rules": asdict(game.rules) if game.rules else {},
        "seats": [seat._asdict() for seat in game.seats],
        "game_name": game.name,
    }


def _record_as_json(record: Record) -> dict[str, object]:
    return {"name": record.holder.name, "mark": record.mark}


def _print_json(database: sqlite3.Connection, roster: Roster) -> None:
    for game in past_games(database, roster):
        click.echo(json.dumps(_game_as_json(game)))
    for board in _boards(database, roster):
        about = {"event": "records", "rules": asdict(board.rules), "dice": board.kind}
        best = {period: list(map(_record_as_json, each)) for period, each in board.best.items()}
        click.echo(json.dumps({**about, **best, "game_name": board.name}))


def _print_words(database: sqlite3.Connection, roster: Roster) -> None:
    count = count_games(database)
    click.echo(f"The latest games, of {count:,}:" if count else "No games have been played yet.")
    for game in past_games(database, roster, _LATEST):
        started = f"{game.started.astimezone():%Y-%m-%d %H:%M}" if game.started else "unknown date"
        seats = ", ".join(f"{seat.name} {seat.total}{' (won)' * seat.won}" for seat in game.seats)
        status = "" if game.status is Status.FINISHED else f", {game.status}"
        name = game_name(game.name) if game.name or game.rules else "unknown rules"
        click.echo(f"  {started:16}  {name}{status}: {seats}")
    boards = list(_boards(database, roster))
    for board in boards:
        marks = "best totals" if board.rules.format is Format.TOTAL else "most wins"
        click.echo(f"\n{game_name(board.name)}, {_DICE[board.kind]}, {marks}:")
        namesakes = (other for other in boards if other.name == board.name)
        if not board.name or any(other.rules != board.rules for other in namesakes):
            click.echo(f"  {' '.join(rules_in_words(board.rules))}")
        for period, best in board.best.items():
            holders = ", ".join(f"{record.holder.name} {record.mark}" for record in best)
            click.echo(f"  {period_name(period):12}{holders or 'none'}")


def print_history(data: Path, as_csv: bool, as_json: bool) -> None:
    path = data / "journal.sqlite"
    with reading(path) as database:
        if not figures_are_sound(database):
            log.warning(
                "%s is damaged, so names and records may be wrong until the kiosk mends it", path
            )
        roster = read_club(database)[0].roster
        if as_csv:
            write_utf_8()
            write_csv(past_games(database, roster), sys.stdout)
        elif as_json:
            _print_json(database, roster)
        else:
            _print_words(database, roster)
