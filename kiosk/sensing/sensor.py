"""What the table sees of any camera."""

from dataclasses import dataclass
from typing import Protocol

from vision.pixels import Image
from vision.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Sight:
    """A small copy of one frame, and what the watcher made of it."""

    preview: Image
    moving: bool
    snapshot: Snapshot | None = None


class Sensor(Protocol):
    @property
    def working(self) -> bool: ...

    @property
    def problem(self) -> str | None:
        """Why it is not working, once that is known."""

    def poll(self, now: float) -> list[Sight]:
        """Everything seen since the last call."""

    def close(self) -> None: ...
