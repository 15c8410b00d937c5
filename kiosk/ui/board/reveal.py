"""When a move is shown: once its dice have tumbled and it is safely on disk."""

from kiosk.rules.events import Stand, Throw, Undo
from kiosk.rules.game import Game, Step
from kiosk.table import Table

TUMBLE_SECONDS = 0.25
SAVING_SECONDS = 0.5


def latest_step(game: Game) -> Step | None:
    """What has just been played. An automatic stand belongs to the throw before it."""
    if isinstance(game.events[-1], Undo):
        return None
    return game.steps[-2] if game.steps[-1].move == Stand(automatic=True) else game.steps[-1]


class Reveal:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.game = table.game
        """As far as the scoreboard has shown it."""
        self.at = float("-inf")
        self._pending_since: float | None = None

    @property
    def pending(self) -> bool:
        return self.game is not self._table.game

    @property
    def unsaved(self) -> bool:
        return not self.pending and self.game is not self._table.journal.saved

    def update(self, now: float) -> bool:
        """Whether something new is shown."""
        table, game = self._table, self._table.game
        if not self.pending:
            return False
        if self._pending_since is None:
            self._pending_since = now
        if game and game.state.begun and not game.state.abandoned:
            step = latest_step(game)
            tumbling = (
                step and isinstance(step.move, Throw) and now - table.changed_at < TUMBLE_SECONDS
            )
            if (
                tumbling or table.journal.saved is not game
            ) and now - self._pending_since < SAVING_SECONDS:
                if not self.game or self.game.state.abandoned:
                    self.game = Game.begin(game.rules, game.state.players)
                return False
        self.game, self.at, self._pending_since = game, now, None
        return True
