"""Whether the machine draws quickly enough for effects."""

from collections import deque
from statistics import median

_SLOW_FRAME_SECONDS = 0.025  # so that a press never waits long behind a frame
_FRAMES_JUDGED, _REST_SECONDS = 20, 300.0


class Pacing:
    def __init__(self) -> None:
        self._recent: deque[float] = deque(maxlen=_FRAMES_JUDGED)
        self._slow_at = float("-inf")

    def note_moving_frame(self, seconds: float, now: float) -> None:
        self._recent.append(seconds)
        if len(self._recent) == _FRAMES_JUDGED and median(self._recent) > _SLOW_FRAME_SECONDS:
            self._slow_at = now
            self._recent.clear()

    def allows_effects(self, now: float) -> bool:
        """They are tried again after a while, as the machine may only have been hot or busy."""
        return now - self._slow_at > _REST_SECONDS
