"""Copying the history, and the pictures of misreads, to a USB stick."""

import os
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from kiosk.store.database import connect_to_read
from kiosk.store.history import past_games, write_csv


def export_history(journal: Path, stick: Path) -> Path:
    """Into a new folder, which it gives."""
    folder = next(path for n in count(1) if not (path := stick / f"shipcrew-{n}").exists())
    with closing(connect_to_read(journal)) as database:
        folder.mkdir()
        with (folder / "history.csv").open("w", encoding="utf-8", newline="") as sheet:
            write_csv(past_games(database), sheet)
    for picture in journal.with_name("misreads").glob("*.jpg"):
        shutil.copyfile(picture, folder / picture.name)
    if hasattr(os, "sync"):
        os.sync()  # the stick is pulled out as soon as the screen says so
    return folder
