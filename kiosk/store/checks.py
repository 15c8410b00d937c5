"""Looking for damage in the whole journal. These take time in proportion to its size."""

import sqlite3

from kiosk.store import club, totals
from kiosk.store.database import is_damage
from kiosk.store.game_rows import is_whole


def is_sound(database: sqlite3.Connection, table: str = "1") -> bool:
    """Whether SQLite's own structures are whole: all of them, or one table's."""
    try:
        return bool(database.execute(f"PRAGMA integrity_check({table})").fetchone()[0] == "ok")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise


def damaged_games(database: sqlite3.Connection) -> list[int]:
    ids = [game_id for (game_id,) in database.execute("SELECT id FROM games")]
    return [game_id for game_id in ids if not is_whole(database, game_id)]


def figures_are_sound(database: sqlite3.Connection) -> bool:
    """Whether names, records and totals can be trusted. It reads no game's events."""
    tables = "games", "results", "club", "marks", "player_totals", "win_totals"
    return (
        all(is_sound(database, table) for table in tables)
        and not club.damaged_rows(database)
        and totals.agree_with_the_games(database)
    )
