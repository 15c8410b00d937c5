"""Random changes to people and competitions, and the test's own note of whose games are whose."""

from dataclasses import dataclass, field, replace
from datetime import date

from kiosk.club.competition import Kind
from kiosk.club.people import Listing
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Rules
from kiosk.store.evenings import belongs_in_history
from kiosk.store.history import past_games
from kiosk.table import commands

NAMES = ["Zoë", "AB", "House", "Player 2", *(f"Hand {number}" for number in range(12))]


def random_ruling(rng, verdict, match):
    """About that match, or one of its players."""
    one = rng.choice(match.entrants)
    if verdict not in (Verdict.NO_SHOW, Verdict.OVERRULED, Verdict.ENTERED):
        return Ruling(verdict, frozenset([one] * (verdict is not Verdict.ENDED)))
    winners = (one,) * (verdict is not Verdict.NO_SHOW or rng.random() < 0.7)
    totals = tuple((each, 10 + (each == one)) for each in match.entrants)
    score = totals if verdict is Verdict.ENTERED else None
    return Ruling(verdict, match.pair, winners, leg=match.leg, totals=score)


def club_commands(rng, view):
    """With their weights. Many are refused, as a careless landlord's would be."""
    roster, running = view.roster, [one for one in view.club.competitions if not one.is_over]
    entrants = tuple(map(roster.player_called, rng.sample(NAMES, 3)))
    kind, legs = rng.choice([(Kind.KNOCK_OUT, 1), (Kind.LEAGUE, 1), (Kind.LEAGUE, 2)])
    draw = commands.MakeDraw(kind, Rules(rounds=1), entrants, date(2026, 12, 4), legs=legs)
    weights = {
        commands.ResetRecords(): 1,
        commands.AddNames((rng.choice(NAMES), f"Guest {rng.randrange(1000)}")): 1,
        draw: 0 if running else 10,
    }
    if roster.people:
        one, other = (person.id for person in rng.choices(roster.people, k=2))
        weights[commands.RenamePerson(one, rng.choice(NAMES) + rng.choice(["", "", "y"]))] = 4
        weights[commands.MergePeople(one, other)] = 2
        weights[commands.ChangeListing(one, rng.choice([*Listing, Listing.LISTED]))] = 4
    if running:
        competition = rng.choice(running)
        match, verdict = rng.choice(competition.ready), rng.choice([*Verdict])
        ruling = random_ruling(rng, verdict, match)
        newcomer = entrants[0] if verdict in (Verdict.REPLACED, Verdict.LATE_ENTRY) else None
        weights[commands.MakeRuling(competition.id, ruling, newcomer)] = 4
        weights[commands.StartMatch(competition.id, *match.meeting)] = 25
        weights[commands.ConfirmResult()] = 10
    if ruled := [one for one in view.club.competitions[-3:] if one.rulings]:
        competition = rng.choice(ruled)
        weights[commands.TakeRulingBack(competition.id, rng.choice(competition.rulings).number)] = 2
    return weights


@dataclass(frozen=True)
class Ledger:
    """It knows only the games that were on screen, and the commands that were not refused."""

    games: tuple = ()
    names: dict = field(default_factory=dict)
    merges: dict = field(default_factory=dict)
    banned: frozenset = frozenset()

    def after(self, command):
        match command:
            case commands.RenamePerson(person, name):
                return replace(self, names=self.names | {person: name})
            case commands.MergePeople(duplicate, into):
                return replace(self, merges=self.merges | {duplicate: into})
            case commands.ChangeListing(person, Listing.BANNED):
                return replace(self, banned=self.banned | {person})
            case commands.ChangeListing(person):
                return replace(self, banned=self.banned - {person})
        return self

    def seeing(self, game):
        if not (game and belongs_in_history(game)):
            return self
        games = list(self.games)
        # An undo can drop a rematch, and bring back the game before it.
        for place in reversed(range(max(len(games) - 3, 0), len(games))):
            if game.events[: len(games[place].events)] == games[place].events:
                games[place] = game
                return replace(self, games=tuple(games))
        return replace(self, games=(*games, game))

    def _owner(self, player_id):
        return self._owner(self.merges[player_id]) if player_id in self.merges else player_id

    def check(self, journal, last):
        roster = journal.resumed_club.roster
        stored = journal.read(lambda database: list(past_games(database, roster, last)))
        for past, game in zip(stored, self.games[-(last or 0) :], strict=True):
            for seat, player in zip(past.seats, game.state.players, strict=True):
                owner = self._owner(player.id) if player.is_regular else None
                assert seat.player == owner, "a game has moved to someone else"
                assert (seat.name == "Anonymous") == (owner in self.banned), (
                    "the wrong name is banned"
                )
                if owner not in self.banned:
                    assert seat.name == self.names.get(owner, seat.name), "a rename was lost"
