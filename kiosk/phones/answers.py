"""Answers each question that the server passes on from a phone."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kiosk.phones import pages
from kiosk.phones.access import Phone
from kiosk.phones.server_link import Message
from kiosk.phones.sheet import Done, Filled, Handler, Outcome, Sheet
from kiosk.phones.transfers import Transfer
from kiosk.phones.visit import Kiosk, Visit
from kiosk.settings.declaration import Language
from kiosk.text.errors import explain
from kiosk.text.language import language, tr
from kiosk.text.league_page import league_page
from kiosk.text.service import failed
from kiosk.userfiles import BadInputError
from kiosk.web.limits import MOST_FORM_BYTES, MOST_PHONES

log = logging.getLogger(__name__)

Reply = Message | Future[Message] | Future[Done]
_STREAMS_A_PHONE = 2


class RefusedRequestError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message


class Watch(NamedTuple):
    phone: Phone
    path: str
    language: Language


def as_reply(outcome: Message | Done | BaseException | None) -> Message:
    if isinstance(outcome, RefusedRequestError):
        (sheet := Sheet()).text(outcome.message, "large")
        shown = {
            key: value for key, value in pages.framed(sheet, "", None).items() if key != "ticket"
        }
        return {"status": outcome.status, "message": outcome.message, "page": shown}
    if isinstance(outcome, BadInputError):
        return {"status": 422, "message": explain(outcome, whole_paths=False)}
    if isinstance(outcome, BaseException):
        log.warning("a phone's request failed: %r", outcome)
        cause = explain(outcome, whole_paths=False) if isinstance(outcome, OSError) else ""
        return {"status": 500, "message": failed(cause)}
    return {"status": 200, **(outcome._asdict() if isinstance(outcome, Done) else outcome or {})}


class Answers:
    def __init__(self, kiosk: Kiosk, scratch: Path) -> None:
        self._kiosk, self._scratch = kiosk, scratch
        self.watches: dict[int, Watch] = {}
        self._transfer: Transfer | None = None
        self._league_pages: dict[Language, tuple[object, Future[Message]]] = {}

    def answer(self, request: Message, now: float) -> Reply | Outcome:
        """Raises whatever `as_reply` puts into words."""
        kind, access = request["kind"], self._kiosk.access
        if kind == "join":
            return self._join(str(request["secret"]), str(request["token"]), now)
        if not (phone := access.find(str(request["token"]))):
            is_full = len({watch.phone for watch in self.watches.values()}) >= MOST_PHONES
            raise self._no_room() if is_full else self._not_let_in()
        visit, path = Visit(self._kiosk, phone, now), str(request["path"])
        match kind:
            case "check":
                return {}
            case "page":
                return {"page": pages.framed(self._sheet(visit, path), path, visit)}
            case "watch":
                return self._watch(visit, path, int(request["stream"]))
            case "too-long":
                size = MOST_FORM_BYTES // 1000
                raise RefusedRequestError(
                    413, tr("That is more than {size} KB of text.", size=size)
                )
            case "act":
                filled = Filled(
                    {str(key): str(value) for key, value in dict(request["fields"]).items()}
                )
                return self._handler(visit, request, False)[0](filled)
            case "upload":
                return self._begin_upload(visit, request)
            case "download":
                return self._download(visit, str(request["name"]))
        return self._go_on(visit, kind, request)

    def _not_let_in(self) -> RefusedRequestError:
        return RefusedRequestError(403, tr("Scan the code on the table's screen to join."))

    def _no_room(self) -> RefusedRequestError:
        return RefusedRequestError(
            403, tr("The table has its {count} phones already.", count=MOST_PHONES)
        )

    def _join(self, secret: str, token: str, now: float) -> Message:
        access = self._kiosk.access
        if not access.admits(secret, now):
            raise self._not_let_in()
        if not (phone := access.join(secret, token, now, {w.phone for w in self.watches.values()})):
            raise self._no_room()
        return {"token": phone.token}

    def _require_landlord(self, visit: Visit) -> None:
        if not visit.phone.is_landlord:
            words = tr("That is for the landlord, who gets a code from the table's Service menu.")
            raise RefusedRequestError(403, words)

    def _sheet(self, visit: Visit, path: str) -> Sheet:
        if pages.is_landlords(path):
            self._require_landlord(visit)
        try:
            return pages.sheet_for(path, visit)
        except LookupError:
            raise RefusedRequestError(404, tr("There is no such page.")) from None

    def _watch(self, visit: Visit, path: str, stream: int) -> Message:
        phone = visit.phone
        self._sheet(visit, path)
        if path != phone.path:  # a page that only reconnects is not in use
            phone.path, phone.used_at = path, visit.now
        own = [number for number, watch in self.watches.items() if watch.phone is phone]
        for number in own[: 1 - _STREAMS_A_PHONE or None]:
            del self.watches[number]
        self.watches[stream] = Watch(phone, path, language())
        return {}

    def _handler(self, visit: Visit, request: Message, is_upload: bool) -> tuple[Handler, int]:
        """The page is made afresh, so a key counts only if this phone would be offered it now."""
        sheet, key = self._sheet(visit, str(request["path"])), str(request["key"])
        is_offered = key in sheet.handlers and (key in sheet.upload_limits) == is_upload
        if not (is_offered and visit.phone.spend_ticket(str(request["ticket"]), visit.now)):
            raise RefusedRequestError(409, tr("The table has moved on, so that did not count."))
        self._kiosk.note_change()
        return sheet.handlers[key], sheet.upload_limits.get(key, 0)

    def _begin_upload(self, visit: Visit, request: Message) -> Reply:
        self._require_landlord(visit)
        handler, most = self._handler(visit, request, True)
        if (size := int(request["size"])) > most:
            raise RefusedRequestError(413, tr("Up to {size} MB.", size=most // 1_000_000))
        transfer = self._transfer = Transfer(visit.phone, self._scratch, size, handler)

        def begin() -> Message:
            transfer.begin(str(request["name"]))
            return {"file": transfer.id}

        return visit.in_background(begin)

    def _go_on(self, visit: Visit, kind: str, request: Message) -> Reply | Outcome:
        """With the file that is moving."""
        transfer = self._transfer
        if not (transfer and (transfer.id, transfer.phone) == (request["file"], visit.phone)):
            raise RefusedRequestError(409, tr("The table has moved on, so that did not count."))
        self._require_landlord(visit)
        visit.phone.used_at = visit.now
        if not transfer.handler:
            return visit.in_background(lambda: {"data": transfer.read()})
        if kind == "write":
            return visit.in_background(lambda: {"had": transfer.write(str(request["data"]))})
        filled, self._transfer = Filled(), None
        filled.file = transfer.file
        outcome = transfer.handler(filled)
        visit.in_background(transfer.end)
        return outcome

    def _league_page(self, visit: Visit) -> Future[Message]:
        """It is made once for each change, however many phones ask."""
        club, pub_name = visit.view.club, visit.view.settings.pub_name
        made, known = visit.context.controls.local_time(), self._league_pages.get(language())
        if not (known and known[0] == (club, pub_name)):
            page = visit.in_background(
                lambda: {"name": "league.html", "text": league_page(club, pub_name, made)}
            )
            known = self._league_pages[language()] = (club, pub_name), page
        return known[1]

    def _download(self, visit: Visit, name: str) -> Reply:
        if name == "league.html":
            return self._league_page(visit)
        self._require_landlord(visit)
        files = self._kiosk.files
        makers: dict[str, Callable[[Path], Path]] = {
            "export.zip": files.export,
            "backup.zip": files.backup,
            "support.zip": partial(files.support_file, live=files.live_findings()),
        }
        if name not in makers:
            raise RefusedRequestError(404, tr("There is no such page."))
        transfer = self._transfer = Transfer(visit.phone, self._scratch)

        def make() -> Message:
            transfer.begin()
            transfer.file = makers[name](transfer.folder)
            return {
                "file": transfer.id,
                "name": transfer.file.name,
                "size": transfer.file.stat().st_size,
            }

        return visit.in_background(make)
