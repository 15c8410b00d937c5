"""The last minute of the tray, held in memory, and the clip that is made of it."""

import errno
import os
from collections import deque
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.pixels import Image
from vision.tracker.masks import Mask

SECONDS, FRAME_RATE = 60, 15
_STILL_SECONDS = 0.5  # between the frames that are held while nothing moves
_COARSE_PIXELS = 12  # across what is not floor: enough to tell an arm from a tray, and no more


class Clip(NamedTuple):
    frames: tuple[tuple[float, bytes], ...]
    """Each time and JPEG."""
    floor: Mask

    def write(self, path: Path) -> None:
        """As Motion JPEG, cropped to the floor. The corners that lie beyond it are blurred away."""
        left, top, width, height = cv2.boundingRect(self.floor)
        box = np.s_[top : top + height // 2 * 2, left : left + width // 2 * 2]
        floor = self.floor[box]
        size = floor.shape[1], floor.shape[0]
        video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAME_RATE, size)
        if not video.isOpened():
            raise OSError(errno.EIO, os.strerror(errno.EIO), path)
        times = [round((time - self.frames[0][0]) * FRAME_RATE) for time, _ in self.frames]
        for (_, jpeg), start, end in zip(
            self.frames, times, [*times[1:], times[-1] + 1], strict=True
        ):
            whole = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            assert whole is not None
            coarse = cv2.resize(whole[box], (_COARSE_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
            picture = cv2.copyTo(whole[box], floor, cv2.resize(coarse, size))
            for _ in range(end - start):
                video.write(picture)
        video.release()


class Film:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, bytes]] = deque()
        self._shape: tuple[int, ...] = ()

    def add(self, image: Image, time: float, is_still: bool) -> None:
        if image.shape != self._shape:
            self._frames, self._shape = deque(), image.shape
        gap = _STILL_SECONDS if is_still else 0.9 / FRAME_RATE
        if not self._frames or time - self._frames[-1][0] >= gap:
            jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 85))[1]
            self._frames.append((time, jpeg.tobytes()))
        while time - self._frames[0][0] > SECONDS:
            self._frames.popleft()

    def clip(self, floor: Mask) -> Clip | None:
        """None until the floor is known, as the rest of the picture may show the room."""
        is_known = min(cv2.boundingRect(floor)[2:]) > _COARSE_PIXELS
        return Clip(tuple(self._frames), floor) if is_known and len(self._frames) > 1 else None
