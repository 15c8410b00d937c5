"""Finds a switch that does what no finger could: it stays down, or closes too often."""

from collections import defaultdict, deque
from enum import Enum, auto

STUCK_SECONDS = 10.0
"""Longer than a hold takes to run through the longest keypad."""
QUIET_SECONDS = 5.0
"""A chattering switch that has been silent for this long is trusted again."""
REPORTED_QUIET_SECONDS = 60.0
"""The same for one that a person has reported, which may close only now and then."""
_TOO_MANY = {12: 1.0, 60: 10.0}
"""This many closings within this many seconds."""


class SwitchFault(Enum):
    STUCK = auto()
    CHATTERING = auto()


class SwitchMonitor:
    def __init__(self) -> None:
        self._down_since: dict[str, float] = {}
        self._closings = defaultdict[str, deque[float]](lambda: deque(maxlen=max(_TOO_MANY)))
        self._quiet_needed: dict[str, float] = {}
        """By each switch that chatters."""
        self._stuck: set[str] = set()

    @property
    def faults(self) -> dict[str, SwitchFault]:
        chattering = dict.fromkeys(self._quiet_needed, SwitchFault.CHATTERING)
        return chattering | dict.fromkeys(sorted(self._stuck), SwitchFault.STUCK)

    def note_down(self, name: str, since: float) -> None:
        self._down_since[name] = since
        (closings := self._closings[name]).append(since)
        for count, seconds in _TOO_MANY.items():
            if len(closings) >= count and since - closings[-count] < seconds:
                self._quiet_needed.setdefault(name, QUIET_SECONDS)

    def note_up(self, name: str) -> None:
        self._down_since.pop(name, None)
        self._stuck.discard(name)

    def report(self, name: str, now: float) -> None:
        """A person says that nobody made its presses."""
        self._closings[name].append(now)
        self._quiet_needed[name] = REPORTED_QUIET_SECONDS

    def tick(self, now: float) -> None:
        for name, seconds in list(self._quiet_needed.items()):
            if now - self._closings[name][-1] > seconds:
                del self._quiet_needed[name]
        self._stuck = {name for name, at in self._down_since.items() if now - at >= STUCK_SECONDS}
