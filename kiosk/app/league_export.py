"""Reading a data folder's regulars and competitions afresh, for a command or a USB stick."""

from contextlib import suppress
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
from kiosk.text import league_files
from kiosk.userfiles import BadFileError, BadInputError, FileFault, read_text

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


def export_league(data: Path, folder: Path) -> None:
    league = read_league(data)
    with (folder / "league.csv").open("w", encoding="utf-8", newline="") as sheet:
        league_files.write_csv(league.club, sheet)
    page = league_files.as_html(league.club, league.settings.pub_name)
    (folder / "league.html").write_text(page, "utf-8")


def names_on(stick: Path) -> list[str]:
    for file in sorted(stick.iterdir()):
        if file.name.casefold() in _LIST_NAMES:
            return names_in(read_text(file), file.name)
    raise BadListError(ListFault.NO_LIST, _LIST_NAMES[0])
