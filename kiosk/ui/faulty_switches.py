"""Finds a switch that sticks or chatters.

A chattering switch is known by what its presses do: they go on for seconds without getting
anywhere, or they keep a steadier beat than any hand.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto

from kiosk.ui.screen import Action

STUCK_SECONDS = 10.0
"""Longer than a hold takes to run through the longest keypad."""
QUIET_SECONDS = 5.0
"""A switch that has been silent for this long starts with a clean record."""
_STEADY = 0.04
"""Gaps that differ by less than this share are a steady beat."""
_WASTED_SECONDS, _LEAST_WASTED_PRESSES = 3.0, 5
_BENEFIT_OF_DOUBT = 0.35
"""What an uneven press counts for, and likewise one that only moves a cursor."""
_STEADY_PLAYS, _STEADY_TURNS = 20, 6
"""Presses on a steady beat that all do something, and ones that each score a whole turn."""


class SwitchFault(Enum):
    STUCK = auto()
    CHATTERING = auto()


@dataclass
class _Run:
    """One switch's presses since it was last quiet."""

    pressed_at: float
    gap: float = 0
    visited: set[Hashable] = field(default_factory=set)
    wasted_seconds: float = 0
    wasted_presses: int = 0
    steadiness: float = 0


class SwitchMonitor:
    def __init__(self) -> None:
        self.faults: dict[str, SwitchFault] = {}
        self._down_since: dict[str, float] = {}
        self._runs: dict[str, _Run] = {}

    def note_down(self, name: str, since: float) -> None:
        self._down_since[name] = since

    def note_up(self, name: str) -> None:
        self._down_since.pop(name, None)
        if self.faults.get(name) is SwitchFault.STUCK:
            del self.faults[name]

    def note_press(
        self, name: str, at: float, action: Action | None, moved_on: bool, position: Hashable
    ) -> None:
        """`moved_on` says that it changed the game or a setting, and `position` where it led."""
        run = self._runs.setdefault(name, _Run(at))
        gap = at - run.pressed_at
        is_steady = abs(gap - run.gap) < gap * _STEADY
        run.pressed_at, run.gap = at, gap
        for other in self._runs.values():
            if other is not run:  # someone is at the buttons, and may well retrace their steps
                other.steadiness, other.visited = 0, set()
        if not is_steady:
            run.steadiness = 0
        if moved_on:
            run.wasted_seconds, run.wasted_presses = 0, 0
            run.steadiness += is_steady / (
                _STEADY_TURNS if action and action.slow else _STEADY_PLAYS
            )
        elif position in run.visited or not action:
            doubts = (not is_steady) + bool(action and action.repeats)
            run.wasted_seconds += gap * _BENEFIT_OF_DOUBT**doubts
            run.wasted_presses += 1
        elif not is_steady:
            run.wasted_seconds, run.wasted_presses = 0, 0
        run.visited.add(position)
        wasting = run.wasted_presses >= _LEAST_WASTED_PRESSES
        if run.steadiness >= 1 or (wasting and run.wasted_seconds >= _WASTED_SECONDS):
            self.faults[name] = SwitchFault.CHATTERING

    def tick(self, now: float) -> None:
        for name, run in list(self._runs.items()):
            if now - run.pressed_at > QUIET_SECONDS:
                del self._runs[name]
                if self.faults.get(name) is SwitchFault.CHATTERING:
                    del self.faults[name]
        for name, since in self._down_since.items():
            if now - since >= STUCK_SECONDS:
                self.faults[name] = SwitchFault.STUCK
