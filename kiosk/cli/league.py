"""`shipcrew players` and `shipcrew league`."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import click

from kiosk.app.league_export import read_league
from kiosk.cli.output import write_utf_8
from kiosk.club.name_list import names_in
from kiosk.store.club import write_club
from kiosk.store.lock import lock_data_folder
from kiosk.text import competitions as words
from kiosk.text import league_files
from kiosk.userfiles import read_text


def print_players(data: Path, names_file: Path | None, as_json: bool) -> None:
    if names_file:
        names = names_in(read_text(names_file), str(names_file))
        lock_data_folder(data)
        league = read_league(data)
        roster = league.roster.with_names(names, league.figures.removed_ids)
        write_club(data, replace(league.club, roster=roster))
    league = read_league(data)
    played = {regular.id: regular for regular in league.figures.regulars}
    members = sorted(league.roster.current, key=lambda member: member.name.casefold())
    if not as_json:
        click.echo(
            f"{'Name':31}{'Games':>6}{'Wins':>6}" if members else "There are no regulars yet."
        )
    for member in members:
        regular = played.get(member.player.id)
        games, wins = (regular.games, regular.wins) if regular else (0, 0)
        line = {"event": "player", "id": member.public_id, "name": member.name}
        line_for_people = f"{member.name:31}{games:6}{wins:6}"
        click.echo(
            json.dumps(line | {"games": games, "wins": wins}) if as_json else line_for_people
        )


def _print_words(competitions: list[league_files.Named]) -> None:
    if not competitions:
        click.echo("No league or knock-out has been played yet.")
    for progress, name in competitions:
        click.echo(f"{words.title(progress)}. {words.state_of(progress, name)}")
        if progress.table:
            for who, *figures in (("", *words.table_headings()), *words.table_rows(progress, name)):
                click.echo(f"  {who:42}" + "".join(f"{figure:>10}" for figure in figures))
        for number, matches in enumerate(() if progress.table else progress.rounds):
            click.echo(f"  {words.round_name(progress, number)}")
            for match in matches:
                result = match.result
                won = f"{name(result.winners[0])} ({words.how_it_went(match)})" if result else ""
                is_bye = result and not match.second
                click.echo(f"    {won}" if is_bye else f"    {words.pairing(match, name):40}{won}")
        click.echo()


def print_league(data: Path, as_json: bool, as_csv: bool, as_html: bool) -> None:
    league = read_league(data)
    if as_json:
        for line in (
            line for named in league.competitions for line in league_files.as_lines(*named)
        ):
            click.echo(json.dumps(line))
    elif as_csv:
        write_utf_8()
        league_files.write_csv(league.competitions, sys.stdout)
    elif as_html:
        write_utf_8()
        sys.stdout.write(league_files.as_html(league.competitions, league.settings.pub_name))
    else:
        _print_words(league.competitions)
