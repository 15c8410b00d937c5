"""Tries again whatever has failed, and says what is wrong."""

import logging
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from hardware.machine import Machine
from hardware.memory import release_spare_memory
from hardware.watchdog import notify
from kiosk.app.panel import ButtonPanel
from kiosk.app.storage import Storage
from kiosk.doctor import Finding
from kiosk.table.inbox import Inbox
from kiosk.text import notices
from kiosk.text import settings as settings_text
from kiosk.text import store as store_text
from kiosk.text.camera import dice_status
from kiosk.text.language import in_english, tr
from kiosk.ui.faulty_switches import SwitchFault
from kiosk.ui.presses import PressHandler
from kiosk.ui.sound import Speaker

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
_RECORDS_SECONDS = 600.0  # so that tonight ends on a table that nobody is playing at
_TURN_SECONDS = 6.0
"""When there are several notices, each is shown for this long in turn."""
_NEWS_SECONDS = 60.0
"""How long a notice is shown that nobody need act on."""


class Topic(StrEnum):
    """The values are printed by `shipcrew --json`."""

    NOT_SAVING = "not-saving"
    CAMERA = "camera"
    BUTTONS = "buttons"
    SETTINGS = "settings"
    JOURNAL = "journal"
    SOUND = "sound"
    CLOCK = "clock"
    PHONES = "phones"


_NEWS = (Topic.JOURNAL, Topic.SOUND, Topic.CLOCK)


class Notice(NamedTuple):
    topic: Topic
    words: str
    is_fault: bool = True
    """If not, it only explains something, and soon goes."""


class HealthMonitor:
    def __init__(
        self,
        inbox: Inbox,
        storage: Storage,
        machine: Machine,
        panel: ButtonPanel,
        speaker: Speaker,
        presses: PressHandler,
        more_notices: Callable[[], Iterator[Notice]],
    ) -> None:
        self._inbox, self._storage, self._machine = inbox, storage, machine
        self._panel, self._speaker, self._presses = panel, speaker, presses
        self._more_notices = more_notices
        self._next_retry = float("-inf")
        self._next_records: float | None = None
        self._since: dict[Notice, float] = {}
        self._listeners: list[Callable[[Notice], object]] = [lambda new: log.warning(new.words)]

    def listen(self, listener: Callable[[Notice], object]) -> None:
        """It is given each notice once, when it appears."""
        self._listeners.append(listener)

    def tick(self, now: float) -> bool:
        """Gives whether it was time to try things again."""
        if now < self._next_retry:
            return False
        self._next_retry, storage = now + RETRY_SECONDS, self._storage
        notify("WATCHDOG=1")
        release_spare_memory()
        self._panel.connect(self._inbox.view.settings)
        self._speaker.connect(self._inbox.view.settings.speaker)
        storage.retry()
        if edited := storage.settings.reload_if_edited():
            self._inbox.put(edited, now)
        if self._next_records is None:  # the records have only just been read
            self._next_records = now + _RECORDS_SECONDS
            storage.delete_old_pictures()
        trusted = self._machine.clock_is_trusted(now)
        if trusted != storage.records.clock_is_trusted or now >= self._next_records:
            self._next_records = now + _RECORDS_SECONDS
            storage.records.refresh(trusted)
            storage.delete_old_pictures()
        return True

    def _notices(self) -> Iterator[Notice]:
        view, journal, machine = self._inbox.view, self._storage.journal, self._machine
        if problem := journal.problem:
            yield Notice(Topic.NOT_SAVING, store_text.explain_problem(problem))
        if failure := self._storage.faces_problem:
            yield Notice(Topic.NOT_SAVING, notices.faces_not_saved(failure))
        if view.camera_problem:
            yield Notice(Topic.CAMERA, notices.no_camera(view.camera_problem))
        if self._panel.problem:
            yield Notice(Topic.BUTTONS, notices.no_buttons(self._panel.problem))
        for button, fault in self._presses.faults.items():
            words = notices.stuck if fault is SwitchFault.STUCK else notices.chattering
            yield Notice(Topic.BUTTONS, words(button.name))
        if mistake := self._storage.settings.problem:
            yield Notice(Topic.SETTINGS, settings_text.explain_problem(mistake))
        if news := journal.news:
            yield Notice(Topic.JOURNAL, store_text.explain_news(news))
        if machine.is_pi and view.settings.volume and self._speaker.is_missing:
            yield Notice(Topic.SOUND, tr(notices.NO_SOUND))
        if machine.clock_jumped:
            yield Notice(Topic.CLOCK, tr(notices.CLOCK_JUMPED))
        yield from self._more_notices()

    @in_english()
    def findings(self) -> list[Finding]:
        """The devices that the kiosk has open, as `doctor` would list them."""
        view = self._inbox.view
        usual = {
            Topic.CAMERA: dice_status(view),
            Topic.BUTTONS: "no fault is known",
            Topic.SOUND: "no sound device" if self._speaker.is_missing else "a device is open",
        }
        faults = [Finding(topic, words, ok=False) for topic, words, bad in self._notices() if bad]
        named = {finding.check for finding in faults}
        return faults + [Finding(*state) for state in usual.items() if state[0] not in named]

    def notice(self, now: float) -> str | None:
        """The one whose turn it is to be on screen."""
        before = self._since
        with in_english():
            current = list(self._notices())
        self._since = {notice: before.get(notice, now) for notice in current}
        shown = []
        for notice, translated in zip(current, self._notices(), strict=False):
            for listener in self._listeners if notice not in before else ():
                listener(notice)
            lasts = notice.is_fault and notice.topic not in _NEWS
            if lasts or now - self._since[notice] < _NEWS_SECONDS:
                shown.append(translated.words)
        return shown[int(now / _TURN_SECONDS) % len(shown)] if shown else None
