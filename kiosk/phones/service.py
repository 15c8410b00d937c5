"""Keeps a server running while phones are wanted, and every phone's page up to date."""

import logging
import shutil
import time
from collections.abc import Callable
from concurrent.futures import Future
from enum import StrEnum
from pathlib import Path
from typing import Any

from hardware.hotspot import Hotspot
from kiosk.phones import pages
from kiosk.phones.answers import Answers, Watch, as_reply
from kiosk.phones.server_link import Message, ServerLink
from kiosk.phones.transfers import scratch_folder
from kiosk.phones.visit import Kiosk, Visit
from kiosk.settings.declaration import Language, PhoneMode
from kiosk.table.announcements import Announcement, Changed, Dropped, Refused
from kiosk.table.view import Phase
from kiosk.text.language import speaking

log = logging.getLogger(__name__)

SILENT_SECONDS, RESTART_SECONDS = 30.0, 2.0
EMPTY_SECONDS = 3 * 3600.0
"""A table that nobody plays at is never cleared, so its secret changes after this long."""
_BUDGET_SECONDS = 0.002
"""Of each pass of the main loop, for requests and again for pages. The rest wait for the next."""


class PhoneTrouble(StrEnum):
    NO_NETWORK = "no-network"
    PORT_TAKEN = "port-taken"
    NO_SERVER = "no-server"


class _Version:
    """A number that rises whenever what it is given differs, so that this is compared once."""

    def __init__(self) -> None:
        self._number, self._last = 0, object()

    def of(self, state: object) -> int:
        self._number, self._last = self._number + (state != self._last), state
        return self._number


class PhoneService:
    def __init__(self, kiosk: Kiosk, data: Path | None, hotspot: Hotspot, port: int) -> None:
        self._kiosk, self._hotspot, self._port = kiosk, hotspot, port
        self._scratch = scratch_folder(data)
        self._answers = Answers(kiosk, self._scratch)
        self.trouble: PhoneTrouble | None = None
        self._link: ServerLink | None = None
        self._mode: PhoneMode | None = None
        self._heard_at = self._started_at = float("-inf")
        self._slow: list[tuple[Message, Future[Any], Language]] = []
        self._sent: dict[int, tuple[object, Message | None]] = {}
        """By stream: the state of things that its page was last made from, and that page."""
        self._shared, self._play = _Version(), _Version()
        self._empty_since: float | None = None
        self._listeners: list[Callable[[str], object]] = []
        self._url: str | None = None

    def listen(self, listener: Callable[[str], object]) -> None:
        """It is given the guests' address whenever that changes."""
        self._listeners.append(listener)

    def claims(self, announcement: Announcement) -> bool:
        """Hears it, and gives whether it is a refusal for a phone, and so not for the screen."""
        if isinstance(announcement, Changed):
            self._kiosk.game_revision += 1
            if announcement.evening.game:
                self._empty_since = None
        if self._kiosk.refusals is not None and isinstance(announcement, Refused | Dropped):
            self._kiosk.refusals.append(announcement)
            return True
        return False

    def tick(self, now: float) -> None:
        access = self._kiosk.access
        self._follow_setting()
        if self._mode is PhoneMode.OFF:
            return
        self._keep_server_running(time.monotonic())  # a real process keeps real time
        self._change_secret_if_due(now)
        access.end_lapsed(now)
        if self._link:
            self._take_requests(self._link, now)
            self._send_slow_replies(self._link)
            self._send_pages(self._link, now)
        if (url := access.guests_url) != self._url:
            self._url = url
            for listener in self._listeners if url else ():
                listener(url or "")

    def _follow_setting(self) -> None:
        if (mode := self._kiosk.context.settings.phones) is self._mode:
            return
        self._drop_server()
        if self._mode:
            self._kiosk.access.phones.clear()
            self._kiosk.access.start_afresh()
        self._mode, self.trouble, self._started_at, self._url = mode, None, float("-inf"), None
        self._kiosk.jobs.submit(self._hotspot.switch, mode is PhoneMode.HOTSPOT)
        self._kiosk.jobs.submit(shutil.rmtree, self._scratch, ignore_errors=True)

    def _drop_server(self) -> None:
        if self._link:
            self._link.close()
        self._link = self._kiosk.access.address = self._kiosk.access.wifi = None
        self._answers.watches.clear()
        self._slow, self._sent = [], {}

    def _keep_server_running(self, now: float) -> None:
        if self._link and not (self._link.is_open and now - self._heard_at < SILENT_SECONDS):
            if not self._kiosk.access.address:  # it never got as far as listening
                self.trouble = PhoneTrouble.NO_SERVER
            log.warning("the phones' server stopped, and is being started again")
            self._drop_server()
        pause = RESTART_SECONDS * (15 if self.trouble is PhoneTrouble.NO_SERVER else 1)
        if not self._link and now - self._started_at >= pause:
            self._link = ServerLink(str(self._mode), self._port)
            self._heard_at = self._started_at = now

    def _change_secret_if_due(self, now: float) -> None:
        """A table that starts empty counts as just cleared."""
        if self._kiosk.context.view.phase is not Phase.EMPTY:
            self._empty_since = None
        elif self._empty_since is None or now - self._empty_since > EMPTY_SECONDS:
            self._empty_since = now
            self._kiosk.access.start_afresh()

    def _hear_from_server(self, message: Message) -> None:
        access, self._heard_at = self._kiosk.access, time.monotonic()
        if message["kind"] == "waiting":
            self.trouble = PhoneTrouble(message["cause"])
        else:
            access.address, self.trouble = str(message["address"]), None
            self._port = int(access.address.rpartition(":")[2])  # a new server takes the same
            if self._mode is PhoneMode.HOTSPOT and not access.wifi:
                access.wifi = self._hotspot.wifi()

    def _language_for(self, request: Message) -> Language:
        known = {str(code): code for code in Language}
        wanted = (known[code] for code in request["languages"] if code in known)
        return next(wanted, self._kiosk.context.settings.language)

    def _reply(self, link: ServerLink, request: Message, outcome: Any) -> None:
        reply = as_reply(outcome) | {"id": request["id"]}
        phone = self._kiosk.access.find(str(request["token"]))
        if phone and request["kind"] in ("act", "upload", "write", "uploaded"):
            reply["ticket"] = phone.ticket
        link.send(reply)

    def _take(self, link: ServerLink, request: Message, now: float) -> None:
        if request["kind"] in ("listening", "waiting"):
            self._hear_from_server(request)
            return
        if request["kind"] == "unwatch":
            self._answers.watches.pop(request["stream"], None)
            self._sent.pop(request["stream"], None)
            return
        with speaking(code := self._language_for(request)):
            try:
                outcome: object = self._answers.answer(request, now)
            except Exception as error:  # whatever a phone sends, play goes on
                outcome = error
            if isinstance(outcome, Future):
                self._slow.append((request, outcome, code))
            else:
                self._reply(link, request, outcome)

    def _take_requests(self, link: ServerLink, now: float) -> None:
        deadline = time.thread_time() + _BUDGET_SECONDS
        for request in link.received():
            try:
                self._take(link, request, now)
            except (LookupError, TypeError, ValueError):
                log.warning("the phones' server sent nonsense")
                link.close()
            if time.thread_time() > deadline:
                return

    def _send_slow_replies(self, link: ServerLink) -> None:
        for entry in [each for each in self._slow if each[1].done()]:
            request, outcome, code = entry
            self._slow.remove(entry)
            with speaking(code):
                self._reply(link, request, outcome.exception() or outcome.result())
            if request["kind"] in ("act", "uploaded"):
                self._kiosk.note_change()

    def _page(self, watch: Watch, now: float) -> Message | None:
        visit = Visit(self._kiosk, watch.phone, now)
        try:
            with speaking(watch.language):
                return pages.framed(pages.sheet_for(watch.path, visit), watch.path, visit)
        except Exception as error:  # a fault in a page must not stop play
            if not isinstance(error, LookupError):
                log.exception("a phone's page could not be made")
            return None

    def _versions(self, now: float) -> tuple[int, int]:
        """Of what every page is made from, and of what only those that follow play are."""
        kiosk = self._kiosk
        view, records = kiosk.context.view, kiosk.context.records
        shared = view.club, view.settings, records.figures, records.boards, kiosk.changes
        showing = kiosk.showing(now) if view.evening.game else None
        camera = view.camera.ask, view.camera.state, view.source
        play = kiosk.game_revision, showing, view.advised, view.legal, view.phase, camera
        return self._shared.of(shared), self._play.of(play)

    def _send_pages(self, link: ServerLink, now: float) -> None:
        watches, access = self._answers.watches, self._kiosk.access
        for stream, watch in list(watches.items()):
            is_barred = pages.is_landlords(watch.path) and not watch.phone.is_landlord
            if is_barred or watch.phone not in access.phones:
                del watches[stream]
        for stream in self._sent.keys() - watches.keys():
            del self._sent[stream]
            link.send({"stream": stream})
        if not watches:
            return
        deadline, (shared, play) = time.thread_time() + _BUDGET_SECONDS, self._versions(now)
        for stream in list(watches):
            watch = watches[stream]
            is_mine = Visit(self._kiosk, watch.phone, now).is_my_turn
            state = shared, is_mine, play if pages.follows_play(watch.path) else None
            known, last = self._sent.get(stream, (None, None))
            if known == state:
                continue
            del watches[stream]
            page = self._page(watch, now)
            self._sent[stream] = state, page
            if page:
                watches[stream] = watch  # at the back, so that none waits for ever
            if page and page != last:
                link.send({"stream": stream, "page": page})
            if time.thread_time() > deadline:
                return

    def close(self) -> None:
        self._drop_server()
        self._kiosk.jobs.shutdown(wait=False, cancel_futures=True)
