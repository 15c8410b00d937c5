"""The one way into the table, and the one way out."""

import heapq
from collections.abc import Callable
from itertools import count
from typing import Protocol

from kiosk.table.announcements import Announcement
from kiosk.table.inputs import Input, Tick
from kiosk.table.table import Table
from kiosk.table.view import View

Listener = Callable[[Announcement], object]


class Feed(Protocol):
    """Something outside the table, such as the camera, that is asked regularly for its news."""

    def poll(self, inbox: "Inbox", now: float) -> None: ...

    def close(self) -> None: ...


class Inbox:
    """Gives the table its inputs in time order, and each announcement to every listener.

    An input that a listener puts in waits its turn, so the table is never entered twice.
    Use it from one thread only.
    """

    def __init__(self, table: Table, *feeds: Feed) -> None:
        self._table, self._feeds = table, feeds
        self._listeners: list[Listener] = []
        self._waiting: list[tuple[float, int, Input]] = []
        self._arrivals = count()  # keeps inputs of the same moment in the order they came

    @property
    def view(self) -> View:
        return self._table.view

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def put(self, given: Input, at: float) -> None:
        heapq.heappush(self._waiting, (at, next(self._arrivals), given))

    def poll(self, now: float) -> None:
        for feed in self._feeds:
            feed.poll(self, now)

    def deliver(self, until: float) -> None:
        while self._waiting and self._waiting[0][0] <= until:
            at, _, given = heapq.heappop(self._waiting)
            for announcement in self._table.take(at, given):
                for listener in self._listeners:
                    listener(announcement)

    def tick(self, now: float) -> None:
        self.put(Tick(), now)
        self.deliver(now)

    def close(self) -> None:
        for feed in self._feeds:
            feed.close()
