"""Holds the regulars and the competitions for the screens, and saves each change at once."""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from kiosk.app.storage import Storage
from kiosk.club.competition import Club, Competition, Kind
from kiosk.club.progress import Progress
from kiosk.rules.events import Player
from kiosk.rules.options import Rules
from kiosk.rules.records import Profile
from kiosk.rules.roster import Member, Roster, known_roster
from kiosk.settings.values import Settings
from kiosk.store import players
from kiosk.store.club import read_club, write_club
from kiosk.userfiles import BadFileError


class ClubKeeper:
    def __init__(
        self, storage: Storage, settings: Callable[[], Settings], today: Callable[[], date]
    ) -> None:
        self._storage, self._settings, self._today = storage, settings, today
        self._folder = storage.folder
        self.problem: BadFileError | OSError | None = None
        """A file that cannot be read is left alone, and then nothing is saved."""
        try:
            self.club = read_club(self._folder) if self._folder else Club()
        except BadFileError as error:
            self.club, self.problem = Club(), error
        self._roster: tuple[tuple[object, ...], Roster] = (None,) * 3, Roster()
        self._progress: dict[str, Progress] = {}
        if self.club.roster.members:
            storage.records.use_roster(self.club.roster)

    @property
    def roster(self) -> Roster:
        parts = self.club.roster, self._settings().regulars, self._storage.records.figures
        if any(old is not new for old, new in zip(self._roster[0], parts, strict=True)):
            self._roster = parts, known_roster(*parts)
        return self._roster[1]

    def progress(self, competition_id: str) -> Progress:
        competition = next(one for one in self.club.competitions if one.id == competition_id)
        games = self._storage.records.matches.get(competition_id, ())
        known = self._progress.get(competition_id)
        if not (known and known.competition is competition and known.games == games):
            known = self._progress[competition_id] = Progress(competition, games)
        return known

    def latest(self, kind: Kind) -> Progress | None:
        ids = (one.id for one in reversed(self.club.competitions) if one.kind is kind)
        return next(map(self.progress, ids), None)

    def profile(self, member: Member) -> Future[Profile]:
        query = partial(players.profile, member=member, roster=self.roster)
        return self._storage.slow_jobs.submit(self._storage.journal.read, query)

    def begin(self, kind: Kind, rules: Rules, entrants: Sequence[Player]) -> str:
        """Makes the draw, and gives the competition's id."""
        new = Competition.drawn(kind, rules, entrants, self._today(), random.SystemRandom())
        self.change_competition(new)
        return new.id

    def change_competition(self, competition: Competition) -> None:
        self._change(self.club.with_competition(competition))

    def change_roster(self, roster: Roster) -> None:
        self._change(replace(self.club, roster=roster))
        self._storage.records.use_roster(roster)

    def _change(self, club: Club) -> None:
        self.club = club
        if self._folder and not isinstance(self.problem, BadFileError):
            self._storage.file_writer.submit(self._write, self._folder)

    def _write(self, folder: Path) -> None:
        try:
            write_club(folder, self.club)
            self.problem = None
        except OSError as error:
            self.problem = error

    def retry(self) -> None:
        if isinstance(self.problem, OSError):
            self._change(self.club)
