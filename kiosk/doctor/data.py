"""The settings file and the disk."""

import shutil
import tempfile
from pathlib import Path

from kiosk.doctor import Finding, fault
from kiosk.settings.store import last_good_path, read_whole
from kiosk.settings.values import Settings
from kiosk.store.backups import backups_of, is_good
from kiosk.store.change_log import ChangeLog
from kiosk.store.checks import damaged_games, figures_are_sound, is_sound
from kiosk.store.database import reading
from kiosk.store.evenings import revision_of
from kiosk.store.game_rows import count_games
from kiosk.text.errors import explain
from kiosk.userfiles import BadFileError, BadInputError, FileFault

_LEAST_FREE_BYTES = 200_000_000


def check_settings(path: Path) -> tuple[Settings, Finding]:
    copy = last_good_path(path)
    try:
        if not (path.exists() or copy.exists()):
            return Settings(), Finding("settings", "the defaults")
        return read_whole(path).settings, Finding("settings", str(path))
    except BadInputError as error:
        fix = f"Mend the file. Without it the table uses {copy.name}; delete both to start afresh."
        return Settings(), fault("settings", explain(error), fix)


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
        if free > _LEAST_FREE_BYTES
        else fault("storage", found, "Free some room.")
    )


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def check_journal(path: Path) -> Finding:
    restart = "Start the table: it restores the newest good backup and the games played since."
    backups, latest = backups_of(path), ChangeLog(path).latest_revision()
    if not path.exists():
        if backups or latest:
            return fault("journal", f"{path} is missing", restart)
        return Finding("journal", "no games yet")
    try:
        with reading(path) as database:
            if not (is_sound(database) and figures_are_sound(database)):
                return fault("journal", f"{path} is damaged", restart)
            if revision_of(database) < latest:
                fix = "Start the table: it writes the finished games again."
                return fault("journal", f"{path} has lost its latest changes", fix)
            if unreadable := damaged_games(database):
                found = f"{_counted(len(unreadable), 'game')} in {path} cannot be read"
                fix = "The table mends what its backups can. If more follow, replace the card."
                return fault("journal", found, fix)
            games = count_games(database)
    except BadFileError as error:
        fixes = {
            FileFault.NEWER_FORMAT: "Install the newer release again.",
            FileFault.DAMAGED: restart,
        }
        fix = fixes.get(
            error.code, "Check its permissions, and close any program that has it open."
        )
        return fault("journal", explain(error), fix)
    if damaged := [backup.name for backup in backups if not is_good(backup)]:
        found = f"{games}; damaged in backups: {', '.join(damaged)}"
        return fault("journal", found, "Delete those. If more are damaged later, replace the card.")
    return Finding("journal", f"{_counted(games, 'game')} and {_counted(len(backups), 'backup')}")
