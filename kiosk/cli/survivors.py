"""Holds a clip's announcements back until it is known which throws survive."""

from collections.abc import Iterator
from typing import NamedTuple

from kiosk.rules.game import Roll, Step
from kiosk.table.announcements import (
    Announcement,
    Asked,
    Marked,
    Played,
    Scored,
    Thrown,
    ThrownForFirst,
    Withdrawn,
)


class _Line(NamedTuple):
    time: float
    announcement: Announcement
    step: Step | None = None
    """The move that it came from."""


class Survivors:
    def __init__(self) -> None:
        self.time = 0.0
        self._lines: list[_Line] = []
        self._of_this_move: list[Announcement] = []
        self._first_shown: dict[object, float] = {}

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            case Thrown() | ThrownForFirst() | Scored():
                self._of_this_move.append(announcement)
            case Played(step):
                for each in (*self._of_this_move, announcement):
                    self._lines.append(_Line(self._time_of(each), each, step))
                self._of_this_move = []
            case Withdrawn(steps):
                for step in steps:
                    self._withdraw(step, announcement)
            case Marked(go, unknown, _):
                self._lines = [line for line in self._lines if not _marks(line, go)]
                self._lines += [_Line(self.time, announcement)] * unknown
            case Asked():
                self._lines.append(_Line(self.time, announcement))

    def _time_of(self, announcement: Announcement) -> float:
        if not isinstance(announcement, Thrown):
            return self.time
        # A throw that is taken back only to be played again at once was never out of sight.
        for line in self._lines:
            if line.time == self.time and _withdraws(line, announcement.roll):
                self._lines.remove(line)
                break
        identity = announcement.roll.seat, announcement.roll.throw, announcement.rested
        return self._first_shown.setdefault(identity, self.time)

    def _withdraw(self, step: Step, withdrawn: Withdrawn) -> None:
        scored = range(len(step.before.scores), len(step.after.scores))
        self._lines = [
            line
            for line in self._lines
            if line.step is not step and not any(_marks(line, go) for go in scored)
        ]
        if step.thrower is not None:
            self._lines.append(_Line(self.time, Withdrawn((step,), withdrawn.state)))

    def __iter__(self) -> Iterator[tuple[float, Announcement]]:
        return ((line.time, line.announcement) for line in self._lines)


def _marks(line: _Line, go: int) -> bool:
    return isinstance(line.announcement, Marked) and line.announcement.go == go


def _withdraws(line: _Line, roll: Roll) -> bool:
    old = line.announcement.steps[0].roll if isinstance(line.announcement, Withdrawn) else None
    return old is not None and (old.seat, old.throw) == (roll.seat, roll.throw)
