"""`shipcrew players` and `shipcrew league`."""

import json
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click

from kiosk.app.league_export import read_league
from kiosk.cli.output import write_utf_8
from kiosk.club.alphabet import alphabetical
from kiosk.club.club import Club
from kiosk.club.name_list import names_in
from kiosk.store.archive import JOURNAL
from kiosk.store.journal import Journal
from kiosk.store.lock import lock_data_folder
from kiosk.table.announcements import Changed
from kiosk.table.commands import AddNames
from kiosk.text import competitions as words
from kiosk.text import league_files
from kiosk.text.club import ruling_in_words
from kiosk.text.league_page import league_page
from kiosk.text.league_tables import table_headings, table_rows
from kiosk.text.store import explain_problem
from kiosk.userfiles import BadInputError, read_text


def _add_names(data: Path, names: list[str]) -> None:
    from kiosk.table.table import Table

    lock_data_folder(data)
    settings = read_league(data).settings
    with closing(Journal(data / JOURNAL)) as journal:
        table = Table(settings, journal.resumed, journal.resumed_club)
        for announcement in table.take(0, AddNames(tuple(names))):
            if isinstance(announcement, Changed):
                journal.save(announcement.evening, announcement.club)
        journal.flush()
        if journal.problem:
            raise BadInputError(f"{data / JOURNAL}: {explain_problem(journal.problem)}")


def print_players(data: Path, names_file: Path | None, as_json: bool) -> None:
    if names_file:
        _add_names(data, names_in(read_text(names_file), str(names_file)))
    league = read_league(data)
    played = {regular.id: regular for regular in league.figures.regulars}
    people = sorted(league.club.roster.listed, key=lambda person: alphabetical(person.name))
    if not as_json:
        click.echo(
            f"{'Name':31}{'Games':>6}{'Wins':>6}" if people else "There are no regulars yet."
        )
    for person in people:
        regular = played.get(person.id)
        games, wins = (regular.games, regular.wins) if regular else (0, 0)
        line = {
            "event": "player",
            "id": person.id,
            "name": person.name,
            "games": games,
            "wins": wins,
        }
        click.echo(json.dumps(line) if as_json else f"{person.name:31}{games:6}{wins:6}")


def _print_words(club: Club) -> None:
    if not club.competitions:
        click.echo("No league or knock-out has been played yet.")
    for competition in club.competitions:
        name = words.namer(club.roster, competition)
        click.echo(f"{words.title(competition, club)}. {words.state_of(competition, name)}")
        if competition.table:
            for who, *figures in (("", *table_headings()), *table_rows(competition, name)):
                click.echo(f"  {who:42}" + "".join(f"{figure:>10}" for figure in figures))
        for number, matches in enumerate(() if competition.table else competition.rounds):
            click.echo(f"  {words.round_name(competition, number)}")
            for match in matches:
                winners = " ".join(map(name, match.result.winners)) if match.result else ""
                won = f"{winners} ({words.how_it_went(match)})".strip() * bool(match.result)
                is_bye = match.result and not match.second
                click.echo(f"    {won}" if is_bye else f"    {words.pairing(match, name):40}{won}")
        for ruling in competition.rulings:
            said = ruling_in_words(ruling, competition, club.roster)
            click.echo(f"  {ruling.day or ''!s:12}{said}")
        click.echo()


def print_league(data: Path, as_json: bool, as_csv: bool, as_html: bool) -> None:
    league = read_league(data)
    if as_json:
        for line in league_files.as_lines(league.club):
            click.echo(json.dumps(line))
    elif as_csv:
        write_utf_8()
        league_files.write_csv(league.club, sys.stdout)
    elif as_html:
        write_utf_8()
        sys.stdout.write(
            league_page(league.club, league.settings.pub_name, datetime.now().astimezone())
        )
    else:
        _print_words(league.club)
