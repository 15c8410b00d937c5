"""What the table sees of any camera."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

import numpy as np

from hardware.faults import Cause
from kiosk.sensing.film import Clip
from vision.pixels import Image
from vision.reader.learned import LearnedFaces
from vision.tracker.landings import TrayState
from vision.tracker.outline import Outline
from vision.view_check import ViewReport

NO_PREVIEW: Image = np.zeros((3, 4, 3), np.uint8)


class CameraFault(Enum):
    ABSENT = auto()
    """None is attached, and `cause` says which was looked for."""
    DEVICE = auto()
    """The camera's back end gave up, and `cause` says why."""
    SILENT = auto()
    PROCESS_ENDED = auto()
    CLIP_ENDED = auto()


class CameraProblem(NamedTuple):
    fault: CameraFault
    cause: Cause | None = None


@dataclass(frozen=True, eq=False)
class Sight:
    """A small copy of one frame, and what the tracker made of it."""

    preview: Image
    tray: TrayState
    size: tuple[int, int] = (1, 1)
    """The width and height of the picture in which the dice were placed."""
    picture: bytes | None = None
    """When a die has landed under a live camera: a JPEG of the tray's floor, with no room."""
    taken_at: float | None = None
    """By `time.monotonic`, for a sight that took time to arrive from another process."""
    view_report: ViewReport | None = None
    clip: Clip | None = None


@dataclass(frozen=True)
class Aim:
    """Start watching afresh, within this outline."""

    outline: Outline


@dataclass(frozen=True)
class Teach:
    """Count logos and numerals as these faces, beginning with those that lie in the tray."""

    faces: LearnedFaces


@dataclass(frozen=True)
class Inspect:
    """Start or stop grading the view, which is too much work to do in play."""

    is_on: bool


@dataclass(frozen=True)
class HoldFilm:
    """Start or stop holding the last minute in memory."""

    is_on: bool
    clips_wanted: int = 0
    """Whenever this grows, the next sight brings that minute as a clip."""


CameraCommand = Aim | Teach | Inspect | HoldFilm
"""Each is picklable, and holds until the next of its kind, even if the camera is restarted."""


class Sensor(Protocol):
    @property
    def working(self) -> bool: ...

    @property
    def problem(self) -> CameraProblem | None:
        """Why it is not working, once that is known."""

    def poll(self, now: float) -> list[Sight]:
        """Everything seen since the last call."""

    def send(self, command: CameraCommand) -> None:
        """It never waits for the camera."""

    def close(self) -> None: ...
