"""`shipcrew --json`: the kiosk's announcements, printed as they happen."""

import os
import threading
import time
from contextlib import suppress
from queue import Full, Queue

from kiosk.app.health import Notice
from kiosk.app.loop import App
from kiosk.cli.transcript import Transcript
from kiosk.table.announcements import Abandoned, Announcement, Won

MOST_WAITING_LINES = 1000
_CLOSING_SECONDS = 0.5


class LinePrinter:
    """Writes on its own thread, so that a reader that stalls or leaves never holds up play."""

    def __init__(self, descriptor: int) -> None:
        self._lines: Queue[bytes | None] = Queue(MOST_WAITING_LINES)
        self._thread = threading.Thread(target=self._write_all, args=(descriptor,), daemon=True)
        self._thread.start()

    def print(self, line: str) -> None:
        with suppress(Full):
            self._lines.put_nowait(f"{line}\n".encode())

    def _write_all(self, descriptor: int) -> None:
        # Not through sys.stdout, whose lock a stalled write would hold while Python exits.
        with suppress(OSError):
            while unwritten := self._lines.get():
                while unwritten:
                    unwritten = unwritten[os.write(descriptor, unwritten) :]

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._thread.join(_CLOSING_SECONDS)


class LiveTranscript:
    def __init__(self, printer: LinePrinter) -> None:
        self._transcript = Transcript(as_json=True, write=printer.print)
        self._started_at = time.monotonic()

    def _stamped(self) -> Transcript:
        self._transcript.time = time.monotonic() - self._started_at
        return self._transcript

    def follow(self, app: App) -> None:
        app.inbox.listen(self._hear)
        app.health.listen(self._notice)
        app.phones.listen(lambda url: self._stamped().phones(url))

    def _hear(self, announcement: Announcement) -> None:
        if isinstance(announcement, Won | Abandoned):
            self._stamped().end(announcement.state)
        else:
            self._stamped().hear(announcement)

    def _notice(self, notice: Notice) -> None:
        self._stamped().notice(notice.topic, notice.words)
