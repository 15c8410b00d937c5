"""What the table sees of any camera."""

from dataclasses import dataclass
from typing import Protocol

from vision.outline import Outline
from vision.pixels import Image
from vision.snapshot import Activity, Snapshot


@dataclass(frozen=True, eq=False)
class Sight:
    """A small copy of one frame, and what the watcher made of it."""

    preview: Image
    activity: Activity
    snapshot: Snapshot | None = None
    size: tuple[int, int] = (1, 1)
    """The width and height of the picture in which the snapshot's dice were placed."""
    picture: bytes | None = None
    """With a snapshot from a live camera: the tray, as a JPEG."""


class Sensor(Protocol):
    @property
    def working(self) -> bool: ...

    @property
    def problem(self) -> str | None:
        """Why it is not working, once that is known."""

    def poll(self, now: float) -> list[Sight]:
        """Everything seen since the last call."""

    def aim(self, tray: Outline) -> None:
        """Start watching afresh, within this outline."""

    def close(self) -> None: ...
