"""`shipcrew history`: past and unfinished games, and records."""

import json
import logging
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from kiosk.cli.output import write_utf_8
from kiosk.club.people import Roster
from kiosk.club.records import Board, Record, RecordKind
from kiosk.rules.options import Format, Rules
from kiosk.settings.file import load_settings
from kiosk.settings.values import Settings
from kiosk.store import records
from kiosk.store.checks import figures_are_sound
from kiosk.store.club import read_club
from kiosk.store.database import reading
from kiosk.store.game_rows import count_games
from kiosk.store.history import (
    PastGame,
    Status,
    past_games,
    rules_as_text,
    rules_played,
    write_csv,
)
from kiosk.text.settings import period_name
from kiosk.userfiles import BadInputError

log = logging.getLogger(__name__)

_LATEST = 20
_DICE = {
    RecordKind.CAMERA: "real dice",
    RecordKind.ENTERED: "typed-in dice",
    RecordKind.SOFTWARE: "software dice",
}


def _boards(
    database: sqlite3.Connection, roster: Roster
) -> Iterator[tuple[Rules, RecordKind, Board]]:
    for rules in rules_played(database):
        for kind in RecordKind:
            board = records.board(
                database, rules, kind, records.ClockReading(datetime.now()), roster
            )
            if any(board.values()):
                yield rules, kind, board


def _game_as_json(game: PastGame) -> dict[str, object]:
    return {
        "event": "game",
        "id": game.id,
        "started": game.started and game.started.isoformat(),
        "status": game.status,
        "rules": asdict(game.rules) if game.rules else {},
        "seats": [seat._asdict() for seat in game.seats],
    }


def _record_as_json(record: Record) -> dict[str, object]:
    return {"name": record.holder.name, "mark": record.mark}


def _print_json(database: sqlite3.Connection, roster: Roster) -> None:
    for game in past_games(database, roster):
        click.echo(json.dumps(_game_as_json(game)))
    for rules, kind, board in _boards(database, roster):
        best = {period: list(map(_record_as_json, board[period])) for period in board}
        click.echo(json.dumps({"event": "records", "rules": asdict(rules), "dice": kind, **best}))


def _print_words(database: sqlite3.Connection, settings: Settings, roster: Roster) -> None:
    def name_of(rules: Rules | None) -> str:
        return (settings.name_of(rules) or rules_as_text(rules)) if rules else "unknown rules"

    count = count_games(database)
    click.echo(f"The latest games, of {count:,}:" if count else "No games have been played yet.")
    for game in past_games(database, roster, _LATEST):
        started = f"{game.started.astimezone():%Y-%m-%d %H:%M}" if game.started else "unknown date"
        seats = ", ".join(f"{seat.name} {seat.total}{' (won)' * seat.won}" for seat in game.seats)
        status = "" if game.status is Status.FINISHED else f", {game.status}"
        click.echo(f"  {started:16}  {name_of(game.rules)}{status}: {seats}")
    for rules, kind, board in _boards(database, roster):
        marks = "best totals" if rules.format is Format.TOTAL else "most wins"
        click.echo(f"\n{name_of(rules)}, {_DICE[kind]}, {marks}:")
        for period, best in board.items():
            holders = ", ".join(f"{record.holder.name} {record.mark}" for record in best)
            click.echo(f"  {period_name(period):12}{holders or 'none'}")


def print_history(data: Path, as_csv: bool, as_json: bool) -> None:
    path, settings = data / "journal.sqlite", Settings()
    with suppress(BadInputError):  # they only give games their names
        settings = load_settings(data / "settings.toml")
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
            _print_words(database, settings, roster)
