"""Reading a data folder's regulars and competitions afresh, for a command or a USB stick."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.club.competition import Club
from kiosk.club.name_list import BadListError, ListFault, names_in
from kiosk.club.progress import Progress
from kiosk.rules.records import Figures
from kiosk.rules.roster import Roster, known_roster
from kiosk.settings.file import load_settings
from kiosk.settings.values import Settings
from kiosk.store import players, records
from kiosk.store.club import read_club
from kiosk.store.database import connect, reading
from kiosk.text import league_files
from kiosk.text.competitions import namer
from kiosk.userfiles import BadInputError, read_text

_LIST_NAMES = ("names.csv", "names.txt", "names.tsv", "names.csv.csv", "names.txt.txt")
"""Windows hides the ending, so people type a second one."""


class League(NamedTuple):
    club: Club
    roster: Roster
    figures: Figures
    settings: Settings
    competitions: list[league_files.Named]


def read_league(data: Path) -> League:
    club, settings, path = read_club(data), Settings(), data / "journal.sqlite"
    for name in ("settings.last-good.toml", "settings.toml"):
        with suppress(BadInputError):
            settings = load_settings(data / name)
    with reading(path) if path.exists() else closing(connect(None)) as database:
        figures, games = records.figures(database, club.roster), players.match_results(database)
    roster = known_roster(club.roster, settings.regulars, figures)
    each = (Progress(one, games.get(one.id, ())) for one in club.competitions)
    named = [(progress, namer(progress, roster, figures.removed_ids)) for progress in each]
    return League(club, roster, figures, settings, named)


def export_league(data: Path, folder: Path) -> None:
    league = read_league(data)
    with (folder / "league.csv").open("w", encoding="utf-8", newline="") as sheet:
        league_files.write_csv(league.competitions, sheet)
    page = league_files.as_html(league.competitions, league.settings.pub_name)
    (folder / "league.html").write_text(page, "utf-8")


def names_on(stick: Path) -> list[str]:
    for file in sorted(stick.iterdir()):
        if file.name.casefold() in _LIST_NAMES:
            return names_in(read_text(file), file.name)
    raise BadListError(ListFault.NO_LIST, _LIST_NAMES[0])
