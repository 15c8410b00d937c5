"""What screens are given: the view to draw, and a way to send commands back."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Protocol

from hardware.hotspot import Wifi
from kiosk.club.people import Listing, Person
from kiosk.club.records import Figures, GameBoard, Period, Profile
from kiosk.rules.events import Player
from kiosk.settings.values import Settings
from kiosk.table.commands import ClubCommand, Command
from kiosk.table.inputs import Cover, Pressed
from kiosk.table.view import View
from kiosk.ui.presses import PressHandler
from kiosk.ui.screen import Run, ScreenStack
from vision.reader.learned import LearnedFaces


class TableInbox(Protocol):
    @property
    def view(self) -> View: ...

    def put(
        self, given: Command | Cover | Pressed | LearnedFaces | Settings, at: float
    ) -> None: ...

    def deliver(self, until: float) -> None: ...


class JoinedPhone(Protocol):
    token: str
    player: Player | None
    is_landlord: bool


class PhoneDoor(Protocol):
    wifi: Wifi | None
    has_had_a_phone: bool

    @property
    def phones(self) -> Sequence[JoinedPhone]: ...

    @property
    def guests_url(self) -> str | None:
        """None unless the server is listening."""

    @property
    def landlords_code_is_used(self) -> bool: ...

    def make_landlords_code(self) -> None: ...

    def show_landlords_url(self, now: float) -> str | None: ...

    def throw_out(self, token: str) -> None: ...


class RecordSource(Protocol):
    """Each answer is as last read, so none of these waits for the disk."""

    @property
    def figures(self) -> Figures: ...

    @property
    def clock_is_trusted(self) -> bool: ...

    @property
    def boards(self) -> tuple[GameBoard, ...]:
        """Those with something on them, the most recently played first."""

    def record_set_by(self, game_number: int) -> Period | None: ...

    def profile(self, person: Person) -> Future[Profile]: ...


@dataclass(frozen=True)
class ScreenContext:
    """What the players' screens and the landlord's have in common."""

    inbox: TableInbox
    screens: ScreenStack
    records: RecordSource
    phones: PhoneDoor
    today: Callable[[], date]
    leave_demo: Run | None
    """In the demo, it opens the real kiosk."""

    @property
    def view(self) -> View:
        return self.inbox.view

    def regulars(self) -> list[Player]:
        """Those on the list: first any that the settings name, and then the latest to play."""
        roster = self.view.roster
        named = map(roster.called, self.view.settings.regulars)
        recent = (roster.person(regular.id) for regular in self.records.figures.regulars)
        in_order = dict.fromkeys(filter(None, (*named, *recent, *roster.listed)))
        return [person.player for person in in_order if person.listing is Listing.LISTED]

    def change_club(self, command: ClubCommand, now: float) -> bool:
        """Gives whether anything changed. If the table refuses, the router says why."""
        before = self.view.club
        self.inbox.put(command, now)
        self.inbox.deliver(now)
        return self.view.club is not before


@dataclass(frozen=True)
class PlayContext(ScreenContext):
    with_pin: Callable[[Run], Run]
    """Gives what asks for the PIN, closes every screen, and then runs this."""
    open_service: Run
    """It asks for the PIN first."""
    switches: PressHandler

    def send(self, command: Command, now: float) -> None:
        """Closes any menus, as the result is to be seen behind them."""
        self.screens.close_all()
        self.inbox.put(command, now)

    def sender(self, command: Command) -> Run:
        return partial(self.send, command)
