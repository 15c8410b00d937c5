"""A video file as a camera."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from hardware.camera import Camera, CameraError, Frame
from hardware.faults import Fault
from hardware.video_files import has_lost_its_end

_MOST_PIXELS = 4096 * 2304


def _open(path: Path) -> cv2.VideoCapture:
    try:
        with path.open("rb") as stream:
            if not stream.read(1):
                raise CameraError(Fault.CLIP_EMPTY, path)
    except OSError as error:
        raise CameraError(Fault.CLIP_UNREADABLE, path, error.strerror or "") from None
    # We report the cause ourselves, in one line.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    return cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)


class ClipCamera(Camera):
    """Frames carry the video's own time. `live` delivers them at the pace they were filmed."""

    def __init__(
        self, path: Path, live: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._path, self._capture = path, _open(path)
        self._live, self._clock = live, clock
        self._started: float | None = None
        self._frames_read = 0
        self._time = -1.0
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 30
        self.frame_count = max(int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)
        codec = int(self._capture.get(cv2.CAP_PROP_FOURCC))
        # FFmpeg will happily play a text file as ANSI art.
        if not self._capture.isOpened() or codec == cv2.VideoWriter.fourcc(*"ansi"):
            raise CameraError(Fault.CLIP_UNOPENED, path)
        width = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH)
        if width * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > _MOST_PIXELS:
            raise CameraError(Fault.CLIP_TOO_LARGE, path)

    def read(self) -> Frame | None:
        frame = self._next()
        # Like a real camera, it drops the frames that a slow reader has missed.
        while frame and self._started is not None:
            early = self._started + frame.time - self._clock()
            if early > -1 / self._rate:
                time.sleep(max(early, 0))
                break
            frame = self._next()
        return frame

    def _next(self) -> Frame | None:
        delivered, image = self._capture.read()
        if not delivered:
            self._check_complete()
            return None
        self._frames_read += 1
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._time = stamp if stamp > self._time else self._time + 1 / self._rate
        if self._live and self._started is None:
            self._started = self._clock()
        return Frame(image, self._time)

    def _check_complete(self) -> None:
        if self._frames_read < 2:
            raise CameraError(Fault.CLIP_UNPLAYED, self._path)
        # A file that lacks only its index, or a last frame or two, has lost nothing that matters.
        length = self.frame_count / self._rate
        is_short = self._frames_read < self.frame_count and self._time < length - 1
        if is_short and has_lost_its_end(self._path):
            raise CameraError(
                Fault.CLIP_CUT_SHORT, self._path, f"{self._time:.1f}", f"{length:.1f}"
            )

    def close(self) -> None:
        self._capture.release()
