"""What every request must pass before the kiosk hears of it, and the headers of every answer."""

import time
from collections.abc import Collection
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kiosk.web.limits import MOST_IN_A_BURST, REQUESTS_A_SECOND

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    # With no-referrer, browsers also hide the Origin of our own requests.
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_MOST_ADDRESSES = 1000


class Guards:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts
        self._used_until: dict[str, float] = {}
        """By address: when its requests so far will have been paid for at the steady rate."""

    def _is_too_fast(self, address: str) -> bool:
        now = time.monotonic()
        if len(self._used_until) > _MOST_ADDRESSES:
            self._used_until = {key: at for key, at in self._used_until.items() if at > now}
        until = max(self._used_until.get(address, now), now) + 1 / REQUESTS_A_SECOND
        if too_fast := until - now > MOST_IN_A_BURST / REQUESTS_A_SECOND:
            return too_fast
        self._used_until[address] = until
        return False

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers, address = Headers(scope=scope), scope["client"][0]
        host, origin = headers.get("host"), headers.get("origin")
        if not ip_address(address).is_private:
            return 403, "Only phones on the table's own network are let in."
        if self._is_too_fast(address):
            return 429, "Too many requests. Wait a moment."
        if host not in self._hosts:
            return 400, "This table does not go by that name."
        if origin != f"http://{host}" and (origin or scope["method"] not in ("GET", "HEAD")):
            return 403, "Only the table's own page may do that."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if refusal := self._refusal(scope):
            app = PlainTextResponse(refusal[1], refusal[0], {"connection": "close"})
        await app(scope, receive, send_with_headers)
