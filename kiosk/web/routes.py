"""Turns each request into a question for the kiosk, which decides who may see or do what."""

import asyncio
import json
import re
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kiosk.web.kiosk_link import KioskLink, Message
from kiosk.web.limits import CHUNK_BYTES, MOST_FORM_BYTES

_STATIC = Path(__file__).with_name("static")
_COOKIE, _COOKIE_SECONDS = "phone", 24 * 3600
_PING_SECONDS = 8
_LONGEST_WORD = 300
_SAVED_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


def _size_of(request: Request) -> int:
    if not (given := request.headers.get("content-length", "")).isdecimal():
        raise HTTPException(411)
    return int(given)


def _as_json(reply: Message) -> Response:
    # The body of a refused upload has not been read, so its connection cannot be used again.
    return JSONResponse(
        reply, reply["status"], {"connection": "close"} if reply["status"] > 400 else {}
    )


class _Routes:
    def __init__(self, kiosk: KioskLink) -> None:
        self._kiosk, self._shell = kiosk, (_STATIC / "index.html").read_bytes()

    async def _ask(self, kind: str, request: Request, **details: object) -> Message:
        wanted = request.headers.get("accept-language", "")[:_LONGEST_WORD].lower()
        return await self._kiosk.ask(
            kind,
            token=request.cookies.get(_COOKIE, "")[:_LONGEST_WORD],
            languages=re.findall(r"(?:^|,)\s*([a-z]{2})\b", wanted),
            **{
                key: request.query_params.get(key, "")[:_LONGEST_WORD] for key in ("path", "ticket")
            },
            **details,
        )

    async def join(self, request: Request) -> Response:
        reply = await self._ask("join", request, secret=request.path_params["secret"][:99])
        response = HTMLResponse(self._shell, reply["status"])
        if token := reply.get("token"):
            # Lax, as a phone's camera opens the link from outside. Changes also need a ticket.
            response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def shell(self, request: Request) -> Response:
        return HTMLResponse(self._shell, (await self._ask("check", request))["status"])

    async def page(self, request: Request) -> Response:
        return _as_json(await self._ask("page", request))

    async def events(self, request: Request) -> Response:
        number, pages = self._kiosk.open_stream()
        try:
            reply = await self._ask("watch", request, stream=number)
        except BaseException:
            self._kiosk.close_stream(number)
            raise
        if reply["status"] != 200:
            self._kiosk.close_stream(number)
            return _as_json(reply)

        async def lines() -> AsyncIterator[str]:
            try:
                while True:
                    try:
                        message = await asyncio.wait_for(pages.get(), _PING_SECONDS)
                    except TimeoutError:
                        yield "event: ping\ndata:\n\n"
                        continue
                    if "page" not in message:
                        return
                    yield f"data: {json.dumps(message['page'])}\n\n"
            finally:
                self._kiosk.close_stream(number)

        return StreamingResponse(lines(), media_type="text/event-stream")

    async def act(self, request: Request) -> Response:
        if _size_of(request) > MOST_FORM_BYTES:
            return _as_json(await self._ask("too-long", request))
        try:
            given = await request.json()
            key, fields = str(given["key"]), given.get("fields", {})
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise HTTPException(400) from None
        return _as_json(await self._ask("act", request, key=key, fields=fields))

    async def upload(self, request: Request) -> Response:
        """The kiosk is asked first, so that no byte of a refused one is read."""
        about = {key: request.query_params.get(key, "")[:_LONGEST_WORD] for key in ("key", "name")}
        reply = await self._ask("upload", request, size=_size_of(request), **about)
        if not (file := reply.get("file")):
            return _as_json(reply)
        held = b""
        async for part in request.stream():  # its last part is empty
            held += part
            while reply["status"] == 200 and (len(held) >= CHUNK_BYTES or (held and not part)):
                chunk, held = b64encode(held[:CHUNK_BYTES]).decode(), held[CHUNK_BYTES:]
                reply = await self._ask("write", request, file=file, data=chunk)
            if reply["status"] != 200:
                return _as_json(reply)
        return _as_json(await self._ask("uploaded", request, file=file))

    async def download(self, request: Request) -> Response:
        reply = await self._ask("download", request, name=request.path_params["name"][:99])
        if reply["status"] != 200:
            return Response(reply["message"], reply["status"], media_type="text/plain")
        saving = {"content-disposition": f'attachment; filename="{reply["name"]}"'}
        if "text" in reply:
            headers = saving if "save" in request.query_params else {}
            return HTMLResponse(
                reply["text"], 200, headers | {"content-security-policy": _SAVED_PAGE_POLICY}
            )

        async def chunks() -> AsyncIterator[bytes]:
            while data := (await self._ask("read", request, file=reply["file"])).get("data"):
                yield b64decode(data)

        headers = saving | {"content-length": str(reply["size"])}
        return StreamingResponse(chunks(), 200, headers, "application/zip")


def application(kiosk: KioskLink) -> Starlette:
    routes = _Routes(kiosk)
    return Starlette(
        routes=[
            Route("/", routes.shell),
            Route("/join/{secret}", routes.join),
            Route("/page", routes.page),
            Route("/events", routes.events),
            Route("/act", routes.act, methods=["POST"]),
            Route("/upload", routes.upload, methods=["POST"]),
            Route("/files/{name}", routes.download),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ],
        exception_handlers={ClientDisconnect: lambda request, error: Response(status_code=400)},
    )
