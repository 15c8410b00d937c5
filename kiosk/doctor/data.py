"""The settings file and the disk."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from kiosk.doctor import Finding, fault
from kiosk.narration.words import counted
from kiosk.settings.file import load_settings
from kiosk.settings.values import Settings
from kiosk.store.backups import backups_of, is_sound
from kiosk.store.database import NewerFormatError, connect_to_read
from kiosk.store.games import last_game_id
from kiosk.userfiles import BadInputError

_LEAST_FREE = 200_000_000


def check_settings(path: Path) -> tuple[Settings, Finding]:
    try:
        if not path.exists():
            return Settings(), Finding("settings", "the defaults")
        return load_settings(path), Finding("settings", str(path))
    except BadInputError as error:
        return Settings(), fault(
            "settings", str(error), "Mend that line, or delete the file to start afresh."
        )


def check_storage(data: Path) -> Finding:
    folder = next(path for path in (data, *data.resolve().parents) if path.exists())
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
    except OSError as error:
        return fault(
            "storage",
            f"{folder}: {error.strerror}",
            "Free some room. A card that has gone read-only is worn out.",
        )
    free = shutil.disk_usage(folder).free
    found = f"{free // 1_000_000:,} MB free in {folder}"
    return (
        Finding("storage", found)
        if free > _LEAST_FREE
        else fault("storage", found, "Free some room.")
    )


def check_journal(path: Path) -> Finding:
    if not path.exists():
        return Finding("journal", "no games yet")
    restart = "Start the table: it sets the file aside and restores the newest good backup."
    try:
        with closing(connect_to_read(path)) as database:
            if not is_sound(database):
                return fault("journal", f"{path} is damaged", restart)
            games = counted(last_game_id(database), "game")
    except NewerFormatError as error:
        return fault("journal", f"{path}: {error}", "Install the newer release again.")
    except sqlite3.Error as error:
        return fault("journal", f"{path}: {error}", restart)
    return Finding("journal", f"{games} and {counted(len(backups_of(path)), 'backup')}")
