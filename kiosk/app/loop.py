"""The main loop: presses and feeds go into the inbox, and the view goes to the screen and lamps."""

import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Event

from hardware.buttons import Button
from hardware.hotspot import Hotspot
from hardware.machine import Machine
from kiosk.app.controls import LandlordControls
from kiosk.app.health import HealthMonitor, Notice, Topic
from kiosk.app.panel import ButtonPanel, FindPins
from kiosk.app.storage import Storage
from kiosk.app.table_files import DataFolderFiles
from kiosk.demo.autopilot import clear_table, join_in, play_itself
from kiosk.doctor import Finding
from kiosk.phones.access import PhoneAccess
from kiosk.phones.service import PhoneService
from kiosk.phones.visit import Kiosk
from kiosk.settings.declaration import CallerMode
from kiosk.table.announcements import Announcement
from kiosk.table.inbox import Inbox
from kiosk.text import notices
from kiosk.text.language import tr, use_language
from kiosk.text.words import load_locale
from kiosk.ui.caller import Caller
from kiosk.ui.effects import SoundEffects
from kiosk.ui.legend import legend_of
from kiosk.ui.logo import LogoFile
from kiosk.ui.pacing import Pacing
from kiosk.ui.placement import Placement
from kiosk.ui.router import ScreenRouter
from kiosk.ui.screen import Action
from kiosk.ui.service.menu import offer_first_walk
from kiosk.ui.sound import Speaker
from kiosk.ui.switches import Input, SwitchChange
from kiosk.ui.window import Window
from kiosk.userfiles import FileFault
from kiosk.web.limits import USUAL_PORT

FRAME_SECONDS = 1 / 60
_MOST_BAD_FILES = 3
_STILL_SECONDS = 0.25  # how often a still screen is described again, for timers and late answers


class App:
    def __init__(
        self,
        inbox: Inbox,
        storage: Storage,
        window: Window,
        machine: Machine,
        find_pins: FindPins = lambda: None,
        clock: Callable[[], float] = time.monotonic,
        plays_itself: bool = False,
        port: int = USUAL_PORT,
    ) -> None:
        self.inbox, self.storage, self.window = inbox, storage, window
        self.speaker, data = Speaker(), storage.folder
        self.caller = Caller(self.speaker, inbox.view, data and data / "voice")
        self._logo = LogoFile(data)
        use_language(inbox.view.settings.language)
        self._clock, self._plays_itself = clock, plays_itself
        self._presses: SimpleQueue[tuple[float, Input]] = SimpleQueue()
        self._pressed = Event()
        self._panel = ButtonPanel(find_pins, machine.is_pi, self._on_switch)
        self._controls = LandlordControls(inbox, storage, machine, self.speaker, self._findings)
        access = PhoneAccess(data, storage.file_writer.submit)
        self.router = ScreenRouter(
            inbox,
            storage.records,
            access,
            self._controls,
            self._leave_demo if plays_itself else None,
        )
        self.health = HealthMonitor(
            inbox,
            storage,
            machine,
            self._panel,
            self.speaker,
            self.router.presses,
            self._more_notices,
        )
        files = DataFolderFiles(inbox, storage, machine, self.caller, self.speaker, self._findings)
        showing = self.router.scoreboard.showing
        shared = Kiosk(self.router.service, access, files, showing, self._stop_demo)
        self.phones = PhoneService(shared, data, Hotspot(), port)
        self._sounds = SoundEffects(self.speaker)
        for listener in (storage.hear, self._show_news, self._sounds.hear, self.caller.hear):
            inbox.listen(listener)
        self.wants_real_table = False
        storage.resume(inbox, float("-inf"))
        self.pacing = Pacing()
        self._showing: object = None
        self._next_frame = float("-inf")
        if machine.is_pi and not (plays_itself or inbox.view.settings.set_up):
            offer_first_walk(self.router.service)

    def _show_news(self, announcement: Announcement) -> None:
        if not self.phones.claims(announcement):
            self.router.hear(announcement)

    def _stop_demo(self, now: float) -> None:
        if self._plays_itself:
            self._plays_itself = False
            clear_table(self.inbox, now)

    def _leave_demo(self, now: float) -> None:
        self.wants_real_table = self.window.closed = True

    def _on_switch(self, change: SwitchChange) -> None:
        """On the GPIO library's thread."""
        self._presses.put((self._clock(), change))
        self._pressed.set()

    def _findings(self) -> list[Finding]:
        display = Finding("display", "{}x{}".format(*self.window.display.size))
        return [display, *self.health.findings()]

    @property
    def must_restart(self) -> bool:
        return self._controls.must_restart

    def run(self) -> None:
        while not (self.window.closed or self.must_restart):
            now = self._clock()
            self.step(now)
            moving = self.window.page.painter.moving
            pause = now + FRAME_SECONDS * (1 if moving else 2) - self._clock()
            self._pressed.wait(max(pause, 0))
            self._pressed.clear()

    def step(self, now: float) -> None:
        inbox, router, window = self.inbox, self.router, self.window
        if self.health.tick(now):
            self.caller.recordings.look_for_changes()
            self._logo.look_for_changes()
        self.storage.poll(inbox, now)
        inbox.poll(now)
        for given in window.inputs():
            self._presses.put((now, given))
        while not self._presses.empty():
            at, given = self._presses.get()
            self._take(given, min(at, now))
        if self._plays_itself:
            play_itself(inbox, now)
        router.tick(now)
        inbox.tick(now)
        router.scoreboard.update(now)
        use_language(inbox.view.settings.language)
        self._make_sounds(now)
        showing = inbox.view, router.top, router.top.position
        if now >= self._next_frame or showing != self._showing or window.needs_redraw:
            self._showing, window.needs_redraw = showing, False
            self._draw(now)
        self.phones.tick(now)

    def _make_sounds(self, now: float) -> None:
        view, is_revealed = self.inbox.view, not self.router.scoreboard.reveal.pending
        if is_revealed:
            self.caller.call(view)
            if view.settings.caller is CallerMode.MENUS:
                self.caller.read_screen(self.router.top, self.router.legend(now, False))
        self.caller.speak(view)
        self._sounds.play(view.settings.volume, is_revealed)

    def _more_notices(self) -> Iterator[Notice]:
        view = self.inbox.view
        # Someone at a laptop may expect its webcam to be used. A pub knows what its table has.
        if self.window.is_windowed and not view.camera_problem and view.camera.status.problem:
            yield Notice(Topic.CAMERA, notices.no_camera(view.camera.status.problem), False)
        for file, fault in list(self.caller.recordings.faults.items())[:_MOST_BAD_FILES]:
            yield Notice(Topic.SOUND, notices.skipped(file, fault))
        if trouble := self.phones.trouble:
            yield Notice(Topic.PHONES, tr(notices.NO_PHONES[trouble]))
        if faces := self.storage.damaged_faces:
            yield Notice(Topic.CAMERA, notices.faces_lost(faces.name))
        if self._logo.bad_file:
            yield Notice(Topic.SETTINGS, notices.skipped(self._logo.bad_file, FileFault.NOT_A_LOGO))

    def _take(self, given: Input, at: float) -> None:
        """What a press means depends on all that happened before it, so that is delivered first."""
        self.window.needs_redraw = True
        self.inbox.deliver(at)
        if not self._plays_itself:
            self.router.take(given, self.window.page, at)
        elif isinstance(given, SwitchChange) and given.closed and not given.at_start:
            self._join_in(at)
        self.inbox.deliver(at)

    def _join_in(self, now: float) -> None:
        self._plays_itself = False
        join_in(self.inbox, now)

    def _draw(self, now: float) -> None:
        settings, window = self.inbox.view.settings, self.window
        resting = self.router.seconds_at_rest(now)
        window.placement = Placement.of(settings, resting)
        window.colour = settings.colour
        page, legend = window.page, self.router.legend(now, not window.is_appliance)
        if self._plays_itself:
            legend = legend_of(
                dict.fromkeys(Button, Action(tr("Join in"), self._join_in)), {}, False
            )
        self._panel.light([caption.button for caption in legend if caption.lit])
        started, page.painter.has_effects = time.thread_time(), self.pacing.allows_effects(now)
        page.begin()
        page.logo = self._logo.logo
        self.router.draw(page, now)
        page.finish(settings.pub_name, self.health.notice(now), legend)
        window.show()
        if page.painter.moving:
            self.pacing.note_moving_frame(time.thread_time() - started, now)
        load_locale(settings.language)
        self._next_frame = now + (0 if page.painter.moving else _STILL_SECONDS)

    def close(self) -> None:
        self.phones.close()
        for part in (self._panel, self.caller, self.speaker, self.inbox, self.storage, self.window):
            part.close()
