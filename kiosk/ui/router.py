"""Which screen is up, and what a press does on it."""

from functools import partial

from kiosk.rules.events import Declare, Stand, Throw
from kiosk.table.announcements import (
    Announcement,
    Changed,
    Corrected,
    Dropped,
    Left,
    Played,
    Refused,
    Started,
    StrayThrow,
)
from kiosk.table.inputs import Cover, Pressed
from kiosk.table.view import Phase
from kiosk.text.club import explain_refusal
from kiosk.text.language import for_tr, tr, tr_plural
from kiosk.text.words import name_of
from kiosk.ui.attract import Attract
from kiosk.ui.board.resume import Resume
from kiosk.ui.board.scoreboard import Scoreboard
from kiosk.ui.board.settling import Settling, open_balances
from kiosk.ui.context import PhoneDoor, PlayContext, RecordSource, TableInbox
from kiosk.ui.legend import Legend, legend_of
from kiosk.ui.page import Page
from kiosk.ui.play.teaching import FacePad, UnknownFaces
from kiosk.ui.press_guard import Refusal
from kiosk.ui.presses import PressHandler
from kiosk.ui.screen import Run, Screen, ScreenStack
from kiosk.ui.service.context import Controls, ServiceContext
from kiosk.ui.service.menu import open_service
from kiosk.ui.service.pin import PinGate
from kiosk.ui.switches import Input, SwitchChange
from kiosk.ui.widgets.question import tell

REST_AFTER_SECONDS = 600.0
_REFUSALS = {
    Refusal.TOO_SOON: for_tr("Too quick: that press did not count."),
    Refusal.MASHING: for_tr("Steady on: one button at a time."),
    Refusal.NO_ACTION: for_tr("That button does nothing just now."),
    Refusal.NOT_HELD: for_tr("Keep holding until the bar is full."),
    Refusal.MISSED: for_tr("There is nothing to touch there."),
    Refusal.NOT_NOW: for_tr("Not just now: that press did not count."),
}


class ScreenRouter:
    def __init__(
        self,
        inbox: TableInbox,
        records: RecordSource,
        phones: PhoneDoor,
        controls: Controls,
        leave_demo: Run | None,
    ) -> None:
        self._inbox, self.screens = inbox, ScreenStack()
        shared = (
            inbox,
            self.screens,
            records,
            phones,
            lambda: controls.local_time().date(),
            leave_demo,
        )
        self.service = ServiceContext(*shared, controls)
        with_pin = PinGate(self.service).guarding
        self.presses = PressHandler(
            lambda: self.top, self.screens, lambda: inbox.view, inbox.deliver
        )
        service = with_pin(partial(open_service, self.service))
        self._play = PlayContext(*shared, with_pin, service, self.presses)
        self._unknown_faces = UnknownFaces()
        self.scoreboard, self._attract = Scoreboard(self._play), Attract(self._play)
        self._for_phase: dict[Phase, Screen] = {
            Phase.EMPTY: self._attract,
            Phase.PLAYING: self.scoreboard,
            Phase.OFFERED_BACK: Resume(self._play),
            Phase.SETTLING: Settling(self._play),
        }
        self._had_game = inbox.view.evening.game is not None
        self._now = float("-inf")
        self._pressed_at: float | None = None
        self._in_use_at: float | None = None

    @property
    def top(self) -> Screen:
        return self.screens.top or self._for_phase[self._inbox.view.phase]

    def hear(self, announcement: Announcement) -> None:
        screens = self.screens
        match announcement:
            case Started() if screens.gives_way and not self.top.outlasts_new_game:
                screens.close_all()
            case Changed(evening) if self._had_game and not evening.game and screens.gives_way:
                screens.close_all()
            case Played(step) if (
                isinstance(step.move, Throw | Stand | Declare) and screens.gives_way
            ):
                screens.close_all()
            case Refused(refusal):
                tell(screens, tr("Not changed"), explain_refusal(refusal))
            case Dropped():
                self.presses.refuse(Refusal.NOT_NOW, self._now)
            case StrayThrow():
                self.scoreboard.note_stray_throw()
            case Corrected(later_throws_dropped=dropped) if dropped:
                words = tr_plural(
                    "To fit, the table has taken back {n} later throw.",
                    "To fit, the table has taken back {n} later throws.",
                    dropped,
                )
                tell(screens, tr("Changed"), words)
            case Left(player) if self._inbox.view.phase is Phase.PLAYING:
                if any(balance.player == player for balance in self._inbox.view.balances):
                    open_balances(self._play, tr("{name} leaves", name=name_of(player)))
        self._had_game = self._inbox.view.evening.game is not None

    def take(self, given: Input, page: Page, now: float) -> None:
        # A faulty switch must not keep a menu open, or an empty table awake.
        if not (isinstance(given, SwitchChange) and self.presses.ignores(given)):
            self._pressed_at = self._in_use_at = now
            self._inbox.put(Pressed(), now)
        self._now = now
        self.presses.take(given, page, now)

    def tick(self, now: float) -> None:
        """Closes menus that were left open, and tells the table what covers the game."""
        self._now = now
        self.presses.tick(now)
        self.top.tick(now)
        screens, view = self.screens, self._inbox.view
        if self._pressed_at is None or not screens.top or screens.top.is_busy:
            self._pressed_at = now
        elif now - self._pressed_at > screens.timeout:
            screens.close_all()
        if not screens.top and (emblem := self._unknown_faces.next_to_ask(view)):
            screens.push(FacePad(self._play, emblem))
        if (cover := self._cover()) is not view.cover:
            self._inbox.put(cover, now)
        if view.phase is not Phase.EMPTY:
            self._attract.restart()
        if self._in_use_at is None or self.top is not self._attract:
            self._in_use_at = now

    def seconds_at_rest(self, now: float) -> float | None:
        """None until attract mode has been left alone for long enough to dim."""
        idle = 0 if self._in_use_at is None else now - self._in_use_at
        return idle - REST_AFTER_SECONDS if idle >= REST_AFTER_SECONDS else None

    def _cover(self) -> Cover:
        top = self.screens.top
        if not top:
            return Cover.NONE
        return (
            Cover.SERVICE if top.cover is Cover.MENU and not self.screens.gives_way else top.cover
        )

    def legend(self, now: float, has_keyboard: bool) -> Legend:
        presses = self.presses
        enter_chooses = presses.enter_chooses if has_keyboard else None
        return legend_of(presses.actions(now), presses.holding(now), enter_chooses)

    def draw(self, page: Page, now: float) -> None:
        self.top.draw(page, now)
        if refusal := self.presses.refusal(now):
            page.say(tr(_REFUSALS[refusal]), urgent=True)
