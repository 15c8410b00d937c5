"""Makes every change to the evening and the club, and notes what is to be announced."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from kiosk.club.club import Club
from kiosk.club.matches import Pair
from kiosk.club.refusals import Refusal, RefusedError
from kiosk.rules.correction import correcting, going_back_to
from kiosk.rules.evening import Evening
from kiosk.rules.events import (
    Abandon,
    Confirm,
    Declare,
    Event,
    Fixture,
    Keep,
    Mark,
    Pass,
    Player,
    Rename,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.game import Game, Step
from kiosk.rules.options import Rules
from kiosk.settings.values import Settings
from kiosk.table import seating
from kiosk.table.announcements import (
    Announcement,
    Changed,
    Marked,
    Restored,
    Started,
    Undone,
    Withdrawn,
    announcements_of,
)


class Scorebook:
    """One is made for each input. If anything is refused, it is dropped and nothing has changed."""

    def __init__(self, evening: Evening, club: Club, settings: Settings) -> None:
        self.evening, self.club, self._settings = evening, club, settings
        self.announcements: list[Announcement] = []
        self.is_the_referees = False
        """Whether it holds only the referee's decision, whose moves it may yet take back."""

    @property
    def game(self) -> Game:
        assert self.evening.game is not None
        return self.evening.game

    def announce(self, announcement: Announcement) -> None:
        self.announcements.append(announcement)

    def record(self, event: Event, rested: float | None = None) -> None:
        before, game = self.game, self.game.after(event)
        self.evening = replace(self.evening, game=game)
        self._note_match()
        if isinstance(event, Undo):
            kind = Withdrawn if event.automatic else Undone
            self.announce(kind(before.steps[-event.moves :], game.state))
        elif isinstance(event, Mark):
            self.announce(Marked(event.go, event.unknown, game.state))
        elif not isinstance(event, Fixture | Confirm):
            self.announcements += announcements_of(game.steps[-1], rested)

    def _note_match(self) -> None:
        if competition := self.club.find(self.game.competition):
            self.club = self.club.with_competition(competition.following(self.game))

    def play(self, moves: Iterable[Keep | Throw | Stand | Pass]) -> None:
        for move in moves:
            self.record(move)
        self._stand_if_unbeatable()

    def _stand_if_unbeatable(self) -> None:
        state = self.game.state
        if state.cargo_waiting and state.turn.unbeatable:
            self.record(Stand(automatic=True))

    def take_back(self, undo: Undo) -> None:
        self._go_back([undo])

    def _go_back(self, events: Iterable[Event]) -> None:
        """A name is not a move, so each seat keeps the name and the id that it has now."""
        players = self.game.state.players
        for event in events:
            self.record(event)
        for seat, (now, then) in enumerate(zip(players, self.game.state.players, strict=False)):
            if now != then:
                self.record(Rename(seat, now))

    def correct(self, step: Step, throw: Throw | Declare) -> int:
        """Gives how many later throws no longer fit, and so were dropped."""
        before = self._throws()
        for event in correcting(self.game, step, throw):
            self.record(event)
        self._stand_if_unbeatable()
        return before - self._throws()

    def _throws(self) -> int:
        return sum(step.source is not None for step in self.game.steps)

    def start(
        self, rules: Rules, players: Sequence[Player] = (), first_starts: bool = False
    ) -> None:
        self._restore_undone_result()
        following = seating.with_next_game(self.evening, rules, players, first_starts)
        self._abandon()
        self._begin(following)

    def start_match(self, competition_id: str, pair: Pair, leg: int) -> None:
        self._restore_undone_result()
        before = self.evening
        self._abandon()
        competition = self.club.competition(competition_id)
        if not (match := competition.ready_match(pair, leg)):
            raise RefusedError(Refusal.OUT_OF_DATE)
        people = map(competition.holder, match.entrants)
        players = [Player(person, self.club.roster.name_for(person)) for person in people]
        adjournment = competition.adjournment(match)
        earlier = adjournment.events if adjournment else (Fixture(competition_id, leg),)
        self._begin(seating.with_match(before, competition.rules, players, earlier))
        self._note_match()

    def _begin(self, following: Evening) -> None:
        """A rematch keeps its name, whatever has happened to the settings since."""
        last, game = self.evening.game, following.game
        assert game
        kept = last.name if last and last.rules == game.rules else None
        name = kept or self._settings.name_of(game.rules)
        self.evening = replace(following, game=replace(game, name=name))
        self.announce(Started(game.state))

    def restore(self, earlier: Evening) -> None:
        self._abandon()
        self.evening = earlier
        self.announce(Restored(self.game.state))

    def end_evening(self) -> None:
        self._restore_undone_result()
        self._abandon()
        self.evening = seating.with_everyone_gone(self.evening)

    def _restore_undone_result(self) -> None:
        """A loser must not be able to undo a match's last throw, and walk away from the result."""
        game = self.evening.game
        if game and game.competition and (finished := game.undone_finish):
            self._go_back(going_back_to(finished, game))
            self.announce(Changed(self.evening, self.club))

    def _abandon(self) -> None:
        """A game in which nothing was ever thrown is in no history, so it is simply dropped."""
        game = self.evening.game
        if game and not game.state.over and (game.state.begun or game.undone):
            self.record(Abandon())
            self.announce(Changed(self.evening, self.club))
