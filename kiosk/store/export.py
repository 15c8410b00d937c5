"""Copying the history to a USB stick."""

import shutil
from collections.abc import Callable
from pathlib import Path

from kiosk.store.club import read_club
from kiosk.store.database import reading
from kiosk.store.history import past_games, write_csv
from kiosk.userfiles import next_numbered


def export_history(journal: Path, stick: Path, add_more: Callable[[Path], None]) -> Path:
    """Into a new folder, which it gives. A failure leaves no half-written export.

    It raises BadFileError for a journal that cannot be read, and OSError for the stick.
    """
    folder = next_numbered(stick, "shipcrew-{}")
    folder.mkdir()
    try:
        sheet_path = folder / "history.csv"
        with reading(journal) as database, sheet_path.open("w", -1, "utf-8", newline="") as sheet:
            write_csv(past_games(database, read_club(database)[0].roster), sheet)
        add_more(folder)
    except Exception:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
