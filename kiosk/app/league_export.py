"""Reading a data folder's regulars and competitions afresh, for a command or a USB stick."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from kiosk.club.club import Club
from kiosk.club.name_list import BadListError, ListFault, names_in
from kiosk.club.records import Figures
from kiosk.settings.file import load_settings
from kiosk.settings.values import Settings
from kiosk.store import records
from kiosk.store.archive import JOURNAL
from kiosk.store.club import read_club
from kiosk.store.database import reading
from kiosk.store.history import past_games
from kiosk.text import spreadsheets
from kiosk.text.league_page import league_page
from kiosk.userfiles import BadFileError, BadInputError, FileFault, next_numbered, read_text

_LIST_NAMES = ("names.csv", "names.txt", "names.tsv", "names.csv.csv", "names.txt.txt")
"""Windows hides the ending, so people type a second one."""


class League(NamedTuple):
    club: Club
    figures: Figures
    settings: Settings


def read_league(data: Path) -> League:
    settings = Settings()
    for name in ("settings.last-good.toml", "settings.toml"):
        with suppress(BadInputError):
            settings = load_settings(data / name)
    with reading(data / JOURNAL) as database:
        club, is_whole = read_club(database)
        if not is_whole:
            raise BadFileError(FileFault.DAMAGED, data / JOURNAL, "checksum")
        club = club.with_roster(club.roster.including_names(settings.regulars))
        return League(club, records.figures(database, club.roster), settings)


def _write_export(data: Path, folder: Path, now: datetime) -> None:
    club, _, settings = read_league(data)
    (folder / "league.html").write_text(league_page(club, settings.pub_name, now), "utf-8")
    with reading(data / JOURNAL) as database:
        sheets = {
            "tables": spreadsheets.tables(club),
            "matches": spreadsheets.matches(club),
            "games": spreadsheets.games(past_games(database, club.roster, in_full=True), club),
        }
        for name, rows in sheets.items():
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                spreadsheets.write_sheet(rows, file)


def export_history(data: Path, stick: Path, now: datetime) -> Path:
    """Into a new folder, which it gives. A failure leaves no half-written export."""
    folder = next_numbered(stick, "shipcrew-{}")
    folder.mkdir()
    try:
        _write_export(data, folder, now)
    except Exception:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def names_on(stick: Path) -> list[str]:
    for file in sorted(stick.iterdir()):
        if file.name.casefold() in _LIST_NAMES:
            return names_in(read_text(file), file.name)
    raise BadListError(ListFault.NO_LIST, _LIST_NAMES[0])
