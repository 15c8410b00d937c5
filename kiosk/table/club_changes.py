"""What each command about people and competitions does."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kiosk.club.club import MOST_RUNNING, Club
from kiosk.club.competition import Competition
from kiosk.club.refusals import Refusal, require
from kiosk.club.ruling_on import with_ruling, without_ruling
from kiosk.rules.events import Confirm, Player
from kiosk.table import commands, seating
from kiosk.table.scorebook import Scorebook
from kiosk.table.view import View


def _store(club: Club, view: View, book: Scorebook, names: Iterable[str] = ()) -> None:
    """A name that is only at the table or in the settings is stored if it is changed or named."""
    unstored = set(view.roster.people) - set(book.club.roster.people)
    bystanders = unstored - set(map(club.roster.called, names))
    book.club = club.with_roster(club.roster.without(bystanders))


def obey_people(command: commands.PeopleCommand, view: View, book: Scorebook) -> None:
    club, roster = book.club.with_roster(view.roster), view.roster
    match command:
        case commands.AddNames(names):
            _store(club.with_roster(roster.with_names(names)), view, book, names)
        case commands.RenamePerson(person, name):
            others = (one for one in seating.known(book.evening) if not one.is_regular)
            require(seating.is_free(Player(person, name), others), Refusal.NAME_TAKEN)
            _store(club.with_roster(roster.renamed(person, name)), view, book)
        case commands.ChangeListing(person, listing):
            _store(club.with_roster(roster.with_listing(person, listing)), view, book)
        case commands.MergePeople(duplicate, into):
            here = {roster.as_known_now(player).id for player in seating.known(book.evening)}
            require(not {duplicate, into} <= here, Refusal.BOTH_AT_THE_TABLE)
            _store(club.merged(duplicate, into), view, book)
        case commands.ResetRecords():
            book.club = replace(book.club, record_resets=book.club.record_resets + 1)


def _welcome(players: Sequence[Player], view: View, book: Scorebook) -> None:
    roster = view.roster
    for player in players:
        require(player.is_regular and roster.admits(player), Refusal.NAME_TAKEN)
        roster = roster.welcoming([player])
    _store(book.club.with_roster(roster), view, book, (player.name for player in players))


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
        case commands.MakeDraw(kind, rules, entrants, day, name, legs, is_seeded):
            require(len(book.club.running) < MOST_RUNNING, Refusal.TOO_MANY_RUNNING)
            _welcome(entrants, view, book)
            ids = [player.id for player in entrants]
            changed = Competition.drawn(kind, rules, ids, day, rng, legs, is_seeded).named(name)
        case commands.JoinLeague(competition, player):
            _welcome([player], view, book)
            changed = book.club.competition(competition).joined_by(player.id)
        case commands.MakeRuling(competition, ruling, newcomer):
            _welcome([newcomer] if newcomer else [], view, book)
            ruling = replace(ruling, newcomer=newcomer.id if newcomer else None)
            changed = with_ruling(book.club.competition(competition), ruling)
        case commands.TakeRulingBack(competition, number):
            changed = without_ruling(book.club.competition(competition), number)
        case commands.NameCompetition(competition, name):
            changed = book.club.competition(competition).named(name)
    book.club = book.club.with_competition(changed)
