"""Remembers where each switch's latest run of presses began, so that it can be undone in one step.

A switch that closes every few seconds cannot be told from a player, so the table does not try. It
offers the undo, and a person decides.
"""

from collections import defaultdict
from dataclasses import dataclass

from kiosk.rules.evening import Evening
from kiosk.table.commands import UndoTo

RUN_PAUSE_SECONDS = 15.0
"""A switch that rests for longer than this begins a new run."""


@dataclass
class _Run:
    closed_at: float = float("-inf")
    has_paused: bool = True
    game_number: int | None = None
    steps_before: int = 0


class PressRuns:
    def __init__(self) -> None:
        self._runs = defaultdict[str, _Run](_Run)
        self.latest_switch, self.presses_alone = "", 0
        """How many times it has closed since any other did."""

    def note_closing(self, switch: str, now: float) -> None:
        run = self._runs[switch]
        run.has_paused |= now - run.closed_at > RUN_PAUSE_SECONDS
        run.closed_at = now
        self.presses_alone = self.presses_alone * (switch == self.latest_switch) + 1
        self.latest_switch = switch

    def note_play(self, switch: str, before: Evening) -> None:
        """Presses in a menu are left out, or the way to the undo would begin a new run."""
        run, steps = self._runs[switch], len(before.game.steps) if before.game else 0
        if run.has_paused or run.game_number != before.game_number:
            run.has_paused, run.game_number, run.steps_before = False, before.game_number, steps
        run.steps_before = min(run.steps_before, steps)

    def undo_of(self, switch: str, evening: Evening) -> UndoTo | None:
        """None if nothing has been played since the run began."""
        run, game = self._runs[switch], evening.game
        if not game or run.game_number != evening.game_number:
            return None
        later = range(run.steps_before, len(game.steps))
        return next((UndoTo(steps) for steps in later if not game.steps[steps].is_seating), None)
