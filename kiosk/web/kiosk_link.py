"""The server's end of the line to the kiosk."""

import asyncio
import json
import os
import threading
from itertools import count
from typing import Any, BinaryIO

from starlette.exceptions import HTTPException

Message = dict[str, Any]
_MOST_WAITING = 64


class KioskLink:
    def __init__(self, reader: BinaryIO, writer: BinaryIO) -> None:
        self._writer, self._numbers = writer, count()
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._streams: dict[int, asyncio.Queue[Message]] = {}
        given = reader, asyncio.get_running_loop()
        threading.Thread(target=self._read_all, args=given, daemon=True).start()

    def _read_all(self, reader: BinaryIO, loop: asyncio.AbstractEventLoop) -> None:
        try:
            for line in reader:
                loop.call_soon_threadsafe(self._take, json.loads(line))
        finally:  # the kiosk has stopped, or has switched phones off, so nothing may listen
            os._exit(0)

    def _take(self, message: Message) -> None:
        if reply := self._waiting.pop(message.get("id", -1), None):
            if not reply.done():
                reply.set_result(message)
        elif pages := self._streams.get(message.get("stream", -1)):
            if pages.full():  # each page is whole, so a slow phone needs only the latest
                pages.get_nowait()
            pages.put_nowait(message)

    def tell(self, kind: str, **details: object) -> None:
        self._writer.write(json.dumps({"kind": kind, **details}).encode() + b"\n")
        self._writer.flush()

    async def ask(self, kind: str, **details: object) -> Message:
        if len(self._waiting) >= _MOST_WAITING:
            raise HTTPException(503)
        number = next(self._numbers)
        reply = self._waiting[number] = asyncio.Future[Message]()
        self.tell(kind, id=number, **details)
        try:
            return await reply
        finally:
            self._waiting.pop(number, None)

    def open_stream(self) -> tuple[int, asyncio.Queue[Message]]:
        number = next(self._numbers)
        pages = self._streams[number] = asyncio.Queue(1)
        return number, pages

    def close_stream(self, number: int) -> None:
        del self._streams[number]
        self.tell("unwatch", stream=number)
