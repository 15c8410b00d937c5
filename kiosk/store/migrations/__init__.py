"""Brings a journal of any released format up to date. Only this package knows the old ones."""

import sqlite3
from pathlib import Path

from kiosk.club.club import Club
from kiosk.store import totals
from kiosk.store.club import write_club
from kiosk.store.migrations import old_club, old_games
from kiosk.store.migrations.tables import SCRIPTS

FORMAT_VERSION = len(SCRIPTS)


def migrate(database: sqlite3.Connection, version: int, folder: Path | None) -> None:
    """All or nothing. It reads format 3's files in the data folder, and changes none."""
    if scripts := SCRIPTS[version:]:
        with database:
            database.executescript(f"BEGIN IMMEDIATE; {''.join(scripts)}")
            old_ids = old_games.convert(database, version, folder)
            write_club(database, Club(), old_club.convert(database, old_ids, folder), revision=0)
            database.execute("DROP TABLE matches")
            database.execute("DROP TABLE hidden_names")
            totals.recount(database)
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
