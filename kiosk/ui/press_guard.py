"""Which presses count: a bouncing switch, a double tap and a mashed panel must do no harm."""

from collections import deque
from enum import Enum, auto

from kiosk.ui.screen import Action

_BOUNCE_SECONDS, _DOUBLE_TAP_SECONDS, _SLOW_SECONDS = 0.08, 0.3, 0.5
_MASH_PRESSES, _MASH_SECONDS, _RECOVERY_SECONDS = 7, 1.2, 1.0
"""Five presses a second, over all three buttons. Hurried use is about three."""


class Refusal(Enum):
    """Why a press did not count."""

    BOUNCE = auto()
    """It is part of the press before, so there is nothing to tell anyone."""
    TOO_SOON = auto()
    MASHING = auto()
    NO_ACTION = auto()
    NOT_HELD = auto()
    MISSED = auto()
    """A touch was on nothing that can be chosen."""
    NOT_NOW = auto()
    """The table dropped its command."""


class PressGuard:
    def __init__(self) -> None:
        self._pressed_at: dict[str, float] = {}
        self._recent: deque[tuple[float, str]] = deque(maxlen=_MASH_PRESSES)
        self._mashed = False

    def mashing(self, now: float) -> bool:
        return self._mashed and now - self._recent[-1][0] < _RECOVERY_SECONDS

    def refusal(self, switch: str, action: Action | None, now: float) -> Refusal | None:
        """Notes the press too."""
        gap = now - self._pressed_at.get(switch, float("-inf"))
        self._pressed_at[switch] = now
        if gap < _BOUNCE_SECONDS:
            return Refusal.BOUNCE
        was_mashing = self.mashing(now)
        self._recent.append((now, switch))
        quick = [name for at, name in self._recent if now - at < _MASH_SECONDS]
        self._mashed = was_mashing or (len(quick) == _MASH_PRESSES and len(set(quick)) > 2)
        if self._mashed:
            return Refusal.MASHING
        if not action:
            return Refusal.NO_ACTION
        least = _SLOW_SECONDS if action.slow else _DOUBLE_TAP_SECONDS * action.once
        return Refusal.TOO_SOON if gap < least else None
