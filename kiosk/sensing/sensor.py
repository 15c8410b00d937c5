"""What the table sees of any camera."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from vision.outline import Outline
from vision.pixels import Image
from vision.snapshot import Activity, Snapshot


class CameraFault(Enum):
    ABSENT = auto()
    """None is attached, and `detail` says which was looked for."""
    DEVICE = auto()
    """The camera's back end gave up, and `detail` holds its cause."""
    SILENT = auto()
    PROCESS_ENDED = auto()
    CLIP_ENDED = auto()


class CameraProblem(NamedTuple):
    fault: CameraFault
    detail: str = ""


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
    taken_at: float | None = None
    """By `time.monotonic`, for a sight that took time to arrive from another process."""


class Sensor(Protocol):
    @property
    def working(self) -> bool: ...

    @property
    def problem(self) -> CameraProblem | None:
        """Why it is not working, once that is known."""

    def poll(self, now: float) -> list[Sight]:
        """Everything seen since the last call."""

    def aim(self, tray: Outline) -> None:
        """Start watching afresh, within this outline."""

    def close(self) -> None: ...
