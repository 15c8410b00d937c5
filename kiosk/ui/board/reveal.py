"""When a move is shown: once its dice have tumbled and it is safely on disk."""

from dataclasses import replace

from kiosk.rules.events import Source
from kiosk.rules.game import Game
from kiosk.table.view import View
from kiosk.ui.board.tumble import TUMBLE_SECONDS

LINGER_SECONDS = 1.8
"""How long a finished turn's dice stay up. Anything that happens next cuts this short."""
_LATE_SKIP_SECONDS = 0.25
SAVING_SECONDS = 0.5
"""The longest that anyone waits for the disk."""


def linger(game: Game) -> float:
    """How long the last dice stay up before the result takes their place."""
    step = game.latest_step
    return LINGER_SECONDS if step and step.roll else 0


class Reveal:
    def __init__(self, view: View) -> None:
        self.game = view.evening.game
        """As far as the scoreboard has shown it."""
        self.at = float("-inf")
        self.pending = self.unsaved = False
        self._pending_since: float | None = None
        self._saved_at = float("inf")
        self.tumbling = False
        self._skipped: Game | None = None
        self._stopped_at = float("-inf")

    def skip(self, game: Game) -> None:
        self._skipped = game

    def takes_presses(self, now: float) -> bool:
        """A press that was meant to skip the tumble, and came just too late, does nothing else."""
        return self.tumbling or now - self._stopped_at < _LATE_SKIP_SECONDS

    def update(self, view: View, now: float) -> bool:
        """Whether something new is shown."""
        game = view.evening.game
        if view.is_saved or self._saved_at > now:
            self._saved_at = now
        changed = game is not self.game
        if changed and self._pending_since is None:
            self._pending_since = now
        step = game.latest_step if game and changed and game is not self._skipped else None
        is_thrown = step is not None and step.source is Source.SOFTWARE
        self.tumbling = is_thrown and now - view.changed_at < TUMBLE_SECONDS
        if self.tumbling:
            self._stopped_at = view.changed_at + TUMBLE_SECONDS
        elif game is self._skipped:
            self._stopped_at = float("-inf")
        self.pending = self.tumbling or (changed and self._waits_for_disk(view, now))
        self.unsaved = not self.pending and now - self._saved_at >= SAVING_SECONDS
        if game and self.pending and not self.game:
            self.game = replace(Game.begin(game.rules, game.state.players), name=game.name)
        if not self.pending:
            self._pending_since = None
        if changed and not self.pending:
            self.game, self.at = game, now
        return changed and not self.pending

    def _waits_for_disk(self, view: View, now: float) -> bool:
        game = view.evening.game
        if not (game and game.state.begun) or self._pending_since is None:
            return False
        return not view.is_saved and now - self._pending_since < SAVING_SECONDS
