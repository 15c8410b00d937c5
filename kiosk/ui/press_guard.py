"""Which presses count: a bouncing switch, a double tap and a mashed panel must do no harm."""

from collections import deque

from kiosk.ui.screen import Action

BOUNCE_SECONDS = 0.08
SLOW_SECONDS = 1.0
_DOUBLE_TAP_SECONDS = 0.3
_MASH_PRESSES, _MASH_SECONDS, _RECOVERY_SECONDS = 7, 1.2, 1.0
"""Five presses a second, over all three buttons. Hurried use is about three."""


class PressGuard:
    def __init__(self) -> None:
        self._pressed_at: dict[str, float] = {}
        self._recent: deque[tuple[float, str]] = deque(maxlen=_MASH_PRESSES)
        self._mashed = False

    def mashing(self, now: float) -> bool:
        return self._mashed and now - self._recent[-1][0] < _RECOVERY_SECONDS

    def admits(self, switch: str, action: Action | None, now: float) -> bool:
        """Notes the press too."""
        gap = now - self._pressed_at.get(switch, float("-inf"))
        self._pressed_at[switch] = now
        if gap < BOUNCE_SECONDS:
            return False
        was_mashing = self.mashing(now)
        self._recent.append((now, switch))
        quick = [name for at, name in self._recent if now - at < _MASH_SECONDS]
        self._mashed = was_mashing or (len(quick) == _MASH_PRESSES and len(set(quick)) > 2)
        if not action or self._mashed:
            return False
        return gap >= (SLOW_SECONDS if action.slow else _DOUBLE_TAP_SECONDS * action.once)
