"""The latest throws of real dice, held in memory to be shown again slowly."""

from collections import deque

from kiosk.sensing.sensor import Sight

SLOWDOWN = 3
_BEFORE_REST, _AFTER_REST = 0.9, 0.2  # seconds of film
_WAIT_SECONDS = 0.7  # for the dice to fly to the ship
_FEWEST_FRAMES, _MOST_FRAMES = 4, 60
Film = tuple[Sight, ...]


class Replay:
    def __init__(self) -> None:
        self._recent: deque[Sight] = deque(maxlen=_MOST_FRAMES)
        self._throws: dict[int, Film] = {}
        self._playing: Film = ()
        self._since = 0.0

    def see(self, sight: Sight | None) -> None:
        """New dice on their way end a replay, so it never holds up the next throw."""
        if not sight or (self._recent and sight.preview is self._recent[-1].preview):
            return
        if sight.tray.rolling and not (self._recent and self._recent[-1].tray.rolling):
            self.stop()
        self._recent.append(sight)
        while sight.tray.time - self._recent[0].tray.time > 3 * _BEFORE_REST:
            self._recent.popleft()

    def keep(self, seat: int, rested: float) -> None:
        """As that seat's latest throw. `rested` is by the tray's clock."""
        start, end = rested - _BEFORE_REST, rested + _AFTER_REST
        film = [each for each in self._recent if start <= each.tray.time <= end]
        # Only a few are kept, and fewer of their frames, as a table may have ten seats.
        self._throws[seat] = tuple(film[:: len(film) // 20 + 1])

    def forget(self) -> None:
        self._throws, self._playing = {}, ()

    def play(self, seat: int, now: float) -> None:
        film = self._throws.get(seat, ())
        self._playing, self._since = film * (len(film) >= _FEWEST_FRAMES), now + _WAIT_SECONDS

    def stop(self) -> None:
        self._playing = ()

    @property
    def is_due(self) -> bool:
        return bool(self._playing)

    def frame(self, now: float) -> Sight | None:
        if not self._playing or now < self._since:
            return None
        time = self._playing[0].tray.time + (now - self._since) / SLOWDOWN
        if time > self._playing[-1].tray.time + _AFTER_REST:
            self.stop()
            return None
        return next(each for each in reversed(self._playing) if each.tray.time <= time)
