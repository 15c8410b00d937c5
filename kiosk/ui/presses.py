"""Which presses count: a bouncing switch, a double tap and a mashed panel must do no harm."""

from collections import deque

from hardware.buttons import Button
from kiosk.ui.screen import Action

BOUNCE_SECONDS = 0.08
_REPEAT_SECONDS = 0.35
_MASH_PRESSES, _MASH_SECONDS, _RECOVERY_SECONDS = 6, 2.0, 1.0


class PressGuard:
    def __init__(self) -> None:
        self.latest = float("-inf")
        self._pressed_at: dict[Button | None, float] = {}
        self._recent: deque[tuple[float, Button | None]] = deque(maxlen=_MASH_PRESSES)
        self._mashed = False

    def mashing(self, now: float) -> bool:
        return self._mashed and now - self.latest < _RECOVERY_SECONDS

    def has_paused_for(self, action: Action, now: float) -> bool:
        return now - self.latest >= action.pause

    def admits(
        self, button: Button | None, action: Action | None, now: float, expects_quick_presses: bool
    ) -> bool:
        """Notes the press too. With no button, it is a touch on the screen's body."""
        gap = now - self._pressed_at.get(button, float("-inf"))
        self._pressed_at[button] = now
        if gap < BOUNCE_SECONDS:
            return False
        if expects_quick_presses:
            self._recent.clear()
        self._recent.append((now, button))
        # Everything that can lose play lies behind FIX, so quick work with the others is let be.
        quick = [pressed for at, pressed in self._recent if now - at < _MASH_SECONDS]
        jumbled = len(quick) == _MASH_PRESSES and 2 <= quick.count(Button.FIX) < _MASH_PRESSES - 1
        self._mashed = self.mashing(now) or jumbled
        paused, self.latest = action and self.has_paused_for(action, now), now
        repeat = action and action.once and gap < _REPEAT_SECONDS
        return bool(paused and not repeat and not self._mashed)
