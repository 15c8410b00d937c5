"""`shipcrew history`: past and unfinished games, and records."""

import io
import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import click

from kiosk.rules.options import Rules
from kiosk.settings.file import load_settings
from kiosk.settings.games import HOUSE_GAME
from kiosk.settings.values import Settings
from kiosk.store import records
from kiosk.store.database import NewerFormatError, connect, connect_to_read
from kiosk.store.history import PastGame, past_games, rules_as_text, rules_played, write_csv
from kiosk.userfiles import BadInputError

_LATEST = 20
_PERIOD_KEYS = ("tonight", "month", "all")


def _boards(database: sqlite3.Connection) -> Iterator[tuple[Rules, str, records.Board]]:
    for rules in rules_played(database):
        for dice in ("real", "software"):
            if any(
                board := records.board(database, rules, dice, datetime.now().astimezone(), None)
            ):
                yield rules, dice, board


def _as_json(game: PastGame) -> str:
    about = {"id": game.id, "started": game.started.isoformat(), "status": game.status}
    seats = [seat._asdict() for seat in game.seats]
    return json.dumps({"event": "game", **about, "rules": asdict(game.rules), "seats": seats})


def _print_json(database: sqlite3.Connection) -> None:
    for game in past_games(database):
        click.echo(_as_json(game))
    for rules, dice, board in _boards(database):
        best = {
            key: [record._asdict() for record in period]
            for key, period in zip(_PERIOD_KEYS, board, strict=True)
        }
        click.echo(json.dumps({"event": "records", "rules": asdict(rules), "dice": dice, **best}))


def _print_words(database: sqlite3.Connection, settings: Settings) -> None:
    def name_of(rules: Rules) -> str:
        name = settings.name_of(rules)
        return rules_as_text(rules) if name == HOUSE_GAME else name

    games = list(past_games(database, _LATEST))
    click.echo(
        f"The latest games, of {games[-1].id:,}:" if games else "No games have been played yet."
    )
    for game in games:
        seats = ", ".join(f"{seat.name} {seat.total}{' (won)' * seat.won}" for seat in game.seats)
        status = "" if game.status == "finished" else f", {game.status}"
        click.echo(
            f"  {game.started.astimezone():%Y-%m-%d %H:%M}  {name_of(game.rules)}{status}: {seats}"
        )
    for rules, dice, board in _boards(database):
        kind = "best totals" if rules.format == "total" else "most wins"
        click.echo(f"\n{name_of(rules)}, {dice} dice, {kind}:")
        for period, best in zip(records.PERIODS, board, strict=True):
            click.echo(
                f"  {period:12}{', '.join(f'{name} {mark}' for name, mark in best) or 'none'}"
            )


def print_history(data: Path, as_csv: bool, as_json: bool) -> None:
    path, settings = data / "journal.sqlite", Settings()
    with suppress(BadInputError):  # they only give games their names
        settings = load_settings(data / "settings.toml")
    try:
        with closing(connect_to_read(path) if path.exists() else connect(None)) as database:
            if as_csv:
                assert isinstance(sys.stdout, io.TextIOWrapper)
                sys.stdout.reconfigure(encoding="utf-8", newline="")
                write_csv(past_games(database), sys.stdout)
                sys.stdout.flush()
            elif as_json:
                _print_json(database)
            else:
                _print_words(database, settings)
    except (sqlite3.Error, NewerFormatError) as error:
        raise BadInputError(f"{path}: {error}") from None
