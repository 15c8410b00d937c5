"""What each command about people and competitions does."""

import random
from collections.abc import Iterable
from dataclasses import replace

from kiosk.club.competition import Competition
from kiosk.club.people import Roster
from kiosk.club.refusals import Refusal, require
from kiosk.rules.events import Confirm, Player
from kiosk.table import commands, seating
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import View


def obey_people(command: commands.PeopleCommand, view: View, book: Scorebook) -> None:
    club, roster = book.club.with_roster(view.roster), view.roster
    match command:
        case commands.AddNames(names):
            book.club = club.with_roster(roster.with_names(names))
        case commands.RenamePerson(person, name):
            book.club = club.with_roster(roster.renamed(person, name))
        case commands.ChangeListing(person, listing):
            book.club = club.with_roster(roster.with_listing(person, listing))
        case commands.MergePeople(duplicate, into):
            here = {roster.as_known_now(player).id for player in seating.known(book.evening)}
            require(not {duplicate, into} <= here, Refusal.BOTH_AT_THE_TABLE)
            book.club = club.merged(duplicate, into)
        case commands.ResetRecords():
            book.club = replace(book.club, record_resets=book.club.record_resets + 1)


def _welcome(players: Iterable[Player], roster: Roster, book: Scorebook) -> None:
    for player in players:
        require(player.is_regular and roster.admits(player), Refusal.NAME_TAKEN)
        roster = roster.welcoming([player])
    book.club = book.club.with_roster(roster)


def _confirm_result(book: Scorebook) -> None:
    game = book.evening.game
    if game and game.competition and game.state.finished and not game.is_confirmed:
        book.record(Confirm())


def obey_competition(
    command: commands.CompetitionCommand, view: View, book: Scorebook, rng: random.Random
) -> None:
    # Any of these may build on the match that has just finished, so it can no longer be undone.
    _confirm_result(book)
    match command:
        case commands.ConfirmResult():
            return
        case commands.MakeDraw(kind, rules, entrants, day):
            _welcome(entrants, view.roster, book)
            changed = Competition.drawn(kind, rules, [player.id for player in entrants], day, rng)
        case commands.JoinLeague(competition, player):
            _welcome([player], view.roster, book)
            changed = book.club.competition(competition).joined_by(player.id)
        case commands.MakeRuling(competition, ruling):
            changed = book.club.competition(competition).ruled(ruling)
        case commands.TakeRulingBack(competition, number):
            changed = book.club.competition(competition).without_ruling(number)
    book.club = book.club.with_competition(changed)
