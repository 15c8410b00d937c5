"""Checking the journal and backing it up, at a cost for each game that does not grow."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from kiosk.store import backups, checks, club, totals
from kiosk.store.database import connect_as_stored, is_damage
from kiosk.store.game_rows import last_game_id

log = logging.getLogger(__name__)

MOST_GAMES_CHECKED_AT_START = 2000
"""A longer journal is checked only before each backup, and when reading it fails."""
_STEPS_BETWEEN_POLLS = 10_000
"""Of SQLite's virtual machine, between asking whether the table is closing."""


class Repair(Enum):
    RESTORE = auto()
    RECOUNT = auto()


def repair_needed(path: Path, database: sqlite3.Connection) -> Repair | None:
    """A damaged game with no sound copy needs none, and stays in the history as unreadable."""
    try:
        if not checks.is_sound(database) or club.damaged_rows(database):
            return Repair.RESTORE
        if backups.could_mend(path, checks.damaged_games(database)):
            return Repair.RESTORE
        return None if totals.agree_with_the_games(database) else Repair.RECOUNT
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error):
            return Repair.RESTORE
        raise


def check_and_back_up(path: Path, is_start: bool, stopping: Callable[[], bool]) -> bool:
    """Does whichever is due. False if the journal needs repair, and so was not backed up."""
    with closing(connect_as_stored(path)) as database:
        database.set_progress_handler(stopping, _STEPS_BETWEEN_POLLS)
        checks_anyway = is_start and last_game_id(database) <= MOST_GAMES_CHECKED_AT_START
        newest = backups.backups_of(path)[:1] if checks_anyway else []
        is_due = backups.is_due(path, database) or not all(map(backups.is_good, newest))
        if is_due and not backups.has_room(path):
            log.warning("there is too little room for a backup")
            is_due = False
        if (is_due or checks_anyway) and repair_needed(path, database):
            return False
        if is_due:
            backups.back_up(path, database)
    return True
