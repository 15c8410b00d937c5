"""The table's face: which screen is up, what a press does, and what an idle table goes back to."""

from hardware.buttons import Button
from kiosk.rules.events import Stand, Throw
from kiosk.rules.game import Step
from kiosk.rules.turn import Faces
from kiosk.ui.attract import Attract
from kiosk.ui.board.resume import Resume
from kiosk.ui.board.scoreboard import Scoreboard
from kiosk.ui.console import Console
from kiosk.ui.page import Page
from kiosk.ui.presses import PressGuard
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.window import Input

EMPTY_TABLE_SECONDS = 300.0
"""How long a game stays up that is over, or has hardly begun."""
STILL_THERE_SECONDS = 600.0
_WINNER_SECONDS = 5.0  # a throw sooner than this is by someone who has not seen the game end


class Front:
    def __init__(self, console: Console) -> None:
        self.console, self._table, self._screens = console, console.table, console.screens
        self.scoreboard, self._attract = Scoreboard(console), Attract(console)
        self.guard = PressGuard()
        self._stirred_at: float | None = None
        self._table.on_step, self._table.on_idle_throw = self._on_step, self._on_idle_throw
        self._table.on_ask = lambda ask: console.sound("ask")
        if self._table.journal.unfinished:
            self._screens.push(Resume(console))

    @property
    def top(self) -> Screen:
        return self._screens.top or (self.scoreboard if self._table.occupied else self._attract)

    def _on_step(self, step: Step) -> None:
        if isinstance(step.move, Throw | Stand) and self._screens.gives_way:
            self._screens.close_all()

    def _on_idle_throw(self, faces: Faces, now: float) -> None:
        table = self._table
        if not self._screens.gives_way or (self._screens.top and table.occupied):
            return
        if not table.occupied:
            self.console.start(table.settings.rules, now)
        elif not table.state.over:
            self.scoreboard.stray_throw_at = now
        elif now - table.changed_at >= _WINNER_SECONDS:
            table.rematch(now, faces)

    def _worth_keeping(self) -> bool:
        """One throw may be only the dice being tossed back into the tray."""
        state = self._table.state
        return bool(
            state.scores or state.turn.throws > 1 or state.cargo_waiting or self._table.has_balances
        )

    def tick(self, now: float) -> None:
        table, screens = self._table, self._screens
        table.tick(now, paused=screens.top is not None)
        self._stirred_at = now if self._stirred_at is None else self._stirred_at
        idle = now - max(self._stirred_at, table.changed_at)
        if screens.top:
            if now - self._stirred_at > screens.patience:
                given_up = isinstance(screens.bottom, Resume)
                screens.close_all()
                if given_up:
                    table.clear(now)
        elif table.occupied and not table.state.over and self._worth_keeping():
            if idle > STILL_THERE_SECONDS:
                self._stirred_at = now
                screens.push(Resume(self.console))
        elif table.game:
            patience = Resume.patience if table.has_balances else EMPTY_TABLE_SECONDS
            if idle > patience or not table.occupied:
                table.clear(now)
        if table.occupied:
            self._attract.since = None
        self.scoreboard.update(now)

    def take(self, given: Input, page: Page, now: float) -> None:
        self._stirred_at, screen = now, self.top
        target = page.touched(given) if isinstance(given, tuple) else given
        if isinstance(target, Button):
            button, action = target, screen.actions(now).get(target)
        elif isinstance(target, Action):
            button, action = None, target
        else:
            screen.type(target or "")
            return
        if self.guard.admits(button, action, now, screen.brisk) and action:
            page.spots.clear()  # they belong to a frame that is now out of date
            action.run(now)

    def actions(self, now: float) -> Actions:
        """As the legend and the lamps show them: one that would be ignored just now is unlit."""
        return {
            button: action
            if self.guard.is_calm_for(action, now)
            else Action(action.label, action.run, lit=False)
            for button, action in self.top.actions(now).items()
        }

    def draw(self, page: Page, now: float) -> None:
        self.top.draw(page, now)
        if self.guard.mashing(now):
            page.say("Steady on: one button at a time.", urgent=True)
