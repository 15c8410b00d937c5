"""What the players' screens are given: the view to draw, and a way to send commands back."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from kiosk.club.competition import Club, Competition, Kind
from kiosk.club.progress import Progress
from kiosk.rules.events import Player
from kiosk.rules.options import Rules
from kiosk.rules.records import Board, Figures, Period, Profile, RecordKind
from kiosk.rules.roster import Member, Roster
from kiosk.table.commands import Command
from kiosk.table.inputs import Cover, Pressed
from kiosk.table.view import View
from kiosk.ui.screen import Run, ScreenStack
from vision.reader.learned import LearnedFaces


class TableInbox(Protocol):
    @property
    def view(self) -> View: ...

    def put(self, given: Command | Cover | Pressed | LearnedFaces, at: float) -> None: ...

    def deliver(self, until: float) -> None: ...


class RecordSource(Protocol):
    """Each answer is as last read, so none of these waits for the disk."""

    @property
    def figures(self) -> Figures: ...

    @property
    def clock_is_trusted(self) -> bool: ...

    def board(self, rules: Rules, kind: RecordKind) -> Board: ...

    def record_set_by(self, game_number: int) -> Period | None: ...


class ClubSource(Protocol):
    """The regulars and the competitions. A change shows at once, and is saved behind."""

    @property
    def club(self) -> Club: ...

    @property
    def roster(self) -> Roster: ...

    def progress(self, competition_id: str) -> Progress: ...

    def latest(self, kind: Kind) -> Progress | None: ...

    def profile(self, member: Member) -> Future[Profile]: ...

    def begin(self, kind: Kind, rules: Rules, entrants: Sequence[Player]) -> str: ...

    def change_competition(self, competition: Competition) -> None: ...

    def change_roster(self, roster: Roster) -> None: ...


@dataclass(frozen=True)
class PlayContext:
    inbox: TableInbox
    screens: ScreenStack
    records: RecordSource
    club: ClubSource
    open_service: Run
    """It asks for the PIN first."""
    leave_demo: Run | None = None
    """In the demo, it opens the real kiosk."""

    @property
    def view(self) -> View:
        return self.inbox.view

    def send(self, command: Command, now: float) -> None:
        """Closes any menus, as the result is to be seen behind them."""
        self.screens.close_all()
        self.inbox.put(command, now)

    def sender(self, command: Command) -> Run:
        return partial(self.send, command)
