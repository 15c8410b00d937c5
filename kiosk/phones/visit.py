"""What a page is given: the phone, the table, and the ways in which it may change things."""

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar
from unicodedata import normalize

from kiosk.club.alphabet import alphabetical
from kiosk.club.people import Roster
from kiosk.doctor import Finding
from kiosk.log_file import LoggedThreadPool
from kiosk.phones.access import Phone, PhoneAccess
from kiosk.phones.sheet import Done
from kiosk.present.board import Board, Presenter
from kiosk.present.showing import Showing
from kiosk.rules.events import Player
from kiosk.settings.declaration import Language
from kiosk.table.announcements import Announcement, Dropped, Refused
from kiosk.table.commands import Command
from kiosk.table.inputs import Pressed
from kiosk.table.view import View
from kiosk.text.club import explain_refusal
from kiosk.text.language import language, tr
from kiosk.ui.fonts import can_draw
from kiosk.ui.phones import PhoneRequest
from kiosk.ui.screen import Run
from kiosk.ui.service.context import ServiceContext
from kiosk.userfiles import BadInputError

_T = TypeVar("_T")
_SECONDS_BETWEEN_ASKS = 15.0  # so that nobody can keep the table's screen covered


class TableFiles(Protocol):
    """All but `live_findings` wait for the disk. Those that make a file put it in `folder`."""

    def live_findings(self) -> list[Finding]: ...

    def other_findings(self) -> list[Finding]: ...

    def export(self, folder: Path) -> Path: ...

    def backup(self, folder: Path) -> Path: ...

    def support_file(self, folder: Path, live: list[Finding]) -> Path: ...

    def check_backup(self, file: Path) -> str: ...

    def keep_logo(self, file: Path | None) -> None: ...

    def recordings(self) -> list[str]: ...

    def keep_recording(self, file: Path) -> None: ...

    def delete_recording(self, name: str) -> None: ...


@dataclass
class Kiosk:
    """All that the pages share."""

    context: ServiceContext
    access: PhoneAccess
    files: TableFiles
    showing: Callable[[float], Showing]
    stop_demo: Run
    jobs: LoggedThreadPool = field(default_factory=lambda: LoggedThreadPool(1, "phones"))
    game_revision: int = 0
    """Rises with each change to the game."""
    findings: list[Finding] = field(default_factory=list)
    """From the last time that the landlord had the slow checks run."""
    refusals: list[Announcement] | None = None
    """While a phone's command is obeyed, they are gathered here and kept off the screen."""
    presenters: dict[Language, Presenter] = field(default_factory=dict)
    checked_backup: str = ""
    """In words, once one has been sent and found sound."""
    changes: int = 0
    """Rises whenever pages may have changed for a reason that the view does not show."""
    _names: tuple[Roster | None, list[str]] = field(default_factory=lambda: (None, []))

    def note_change(self, *why: object) -> None:
        self.changes += 1

    def regulars(self) -> list[str]:
        """Their names, in the order of the alphabet."""
        if self._names[0] is not (roster := self.context.view.roster):
            self._names = roster, sorted((one.name for one in roster.listed), key=alphabetical)
        return self._names[1]


@dataclass(frozen=True)
class Visit:
    kiosk: Kiosk
    phone: Phone
    now: float

    @property
    def context(self) -> ServiceContext:
        return self.kiosk.context

    @property
    def view(self) -> View:
        return self.kiosk.context.view

    @property
    def me(self) -> Player | None:
        return self.phone.player and self.view.roster.as_known_now(self.phone.player)

    @property
    def is_seated(self) -> bool:
        """Or waiting for the next game."""
        me = self.me
        return bool(me and any(player.id == me.id for player in self.view.next_players))

    @property
    def is_my_turn(self) -> bool:
        game, me = self.view.evening.game, self.me
        is_on = game and game.state.person_to_play and not self.view.offered_back
        return bool(is_on and me and self.view.state.player.id == me.id)

    def board(self) -> Board:
        presenter = self.kiosk.presenters.setdefault(language(), Presenter())
        return presenter.board(self.view, self.kiosk.showing(self.now))

    def obey(self, command: Command) -> None:
        inbox, refusals = self.context.inbox, list[Announcement]()
        inbox.deliver(self.now)
        self.kiosk.refusals = refusals
        try:
            inbox.put(Pressed(), self.now)
            inbox.put(command, self.now)
            inbox.deliver(self.now)
        finally:
            self.kiosk.refusals = None
        for refusal in refusals:
            if isinstance(refusal, Refused):
                raise BadInputError(explain_refusal(refusal.refusal))
            if isinstance(refusal, Dropped):
                raise BadInputError(tr("Not just now: that press did not count."))

    def change(self, command: Command, go: str = "") -> Done:
        self.obey(command)
        return Done(tr("That is done."), go)

    def in_background(self, work: Callable[[], _T]) -> Future[_T]:
        """In the phone's language."""
        outcome, context = Future[_T](), copy_context()

        def run() -> None:
            try:
                outcome.set_result(context.run(work))
            except Exception as error:  # whoever waits for it tells the phone
                outcome.set_exception(error)

        self.kiosk.jobs.submit(run)
        return outcome

    def ask_at_the_table(self, words: str, run: Run, is_grave: bool = False) -> Done:
        screens = self.context.screens
        if screens.top and not (is_grave and screens.gives_way):
            raise BadInputError(tr("Someone is using the table's menu. Try again in a moment."))
        if not is_grave and self.now - self.phone.asked_at < _SECONDS_BETWEEN_ASKS:
            raise BadInputError(tr("You have only just asked. Try again in a moment."))
        self.phone.asked_at = self.now
        screens.close_all()
        screens.push(PhoneRequest(self.context, words, run, self.now, is_grave))
        if is_grave:
            return Done(tr("Now hold the green button at the table."))
        return Done(tr("Now press the green button at the table."))

    def clean_name(self, typed: str, longest: int) -> str:
        name = " ".join(normalize("NFC", typed).split())
        if not (0 < len(name) <= longest and name.isprintable()):
            raise BadInputError(tr("A name has 1 to {longest} letters.", longest=longest))
        if not can_draw(name):
            raise BadInputError(tr("This table has no font with those letters."))
        return name
