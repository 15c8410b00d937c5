"""The kiosk's end of the line to the web server. Nothing here waits, whatever the server does."""

import json
import logging
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue
from typing import IO, Any

from kiosk.web.limits import MOST_LINE_BYTES

log = logging.getLogger(__name__)

Message = dict[str, Any]
INSTALLED_SOCKET = Path("/run/shipcrew-web.socket")
"""systemd starts a server, in a unit of its own, for whoever connects to it."""
_MOST_WAITING = 400


class ServerLink:
    def __init__(self, mode: str, port: int) -> None:
        self.is_open = True
        self._incoming: Queue[Message] = Queue(_MOST_WAITING)
        self._outgoing: Queue[Message | None] = Queue(_MOST_WAITING)
        self._end: Callable[[], object] = lambda: None
        self.send({"mode": mode, "port": port})
        threading.Thread(target=self._run, name="phones", daemon=True).start()

    def _connect(self) -> tuple[IO[bytes], IO[bytes]]:
        if INSTALLED_SOCKET.exists():
            line = socket.socket(socket.AF_UNIX)
            self._end = lambda: line.shutdown(socket.SHUT_RDWR)
            line.connect(str(INSTALLED_SOCKET))
            return line.makefile("rb"), line.makefile("wb")
        command, package = [sys.executable, "-m", "kiosk.web"], Path(__file__).parents[2]
        child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=package
        )
        self._end = child.kill
        threading.Thread(target=child.wait, daemon=True).start()
        assert child.stdout is not None
        assert child.stdin is not None
        return child.stdout, child.stdin

    def _run(self) -> None:
        with suppress(OSError, ValueError, RecursionError):
            reader, writer = self._connect()
            threading.Thread(target=self._write_all, args=(writer,), daemon=True).start()
            with reader:
                while self.is_open and (line := reader.readline(MOST_LINE_BYTES)):
                    if (message := dict(json.loads(line))).get("kind") == "fault":
                        log.error("the phones' server: %s", message.get("text"))
                    else:
                        self._incoming.put(message)
        self.close()

    def _write_all(self, writer: IO[bytes]) -> None:
        with suppress(OSError), writer:
            while message := self._outgoing.get():
                writer.write(json.dumps(message).encode() + b"\n")
                writer.flush()

    def send(self, message: Message) -> None:
        try:
            self._outgoing.put_nowait(message)
        except Full:  # the server has hung
            self.close()

    def received(self) -> Iterator[Message]:
        with suppress(Empty):
            while True:
                yield self._incoming.get_nowait()

    def close(self) -> None:
        self.is_open = False
        with suppress(OSError):
            self._end()
        with suppress(Full):
            self._outgoing.put_nowait(None)
        for _ in self.received():  # so that a reader that is waiting for room can end
            pass
