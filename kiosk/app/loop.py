"""The main loop: one queue of presses in; screen and lamps out."""

import logging
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from hardware.buttons import Button, Panel, PinError
from kiosk.demo.autopilot import play_itself
from kiosk.rules.events import Player, line_up
from kiosk.settings.declaration import Value
from kiosk.table import Table
from kiosk.ui.header import draw_header
from kiosk.ui.menus import Menus
from kiosk.ui.painter import SEA
from kiosk.ui.scoreboard import DROP_SECONDS, LINGER_SECONDS, Scoreboard
from kiosk.ui.screen import Action, Actions, ScreenStack, draw_legend
from kiosk.ui.window import Window

log = logging.getLogger(__name__)

_FRAME_SECONDS = 1 / 60


class App:
    def __init__(
        self,
        table: Table,
        window: Window,
        remember: Callable[[str, Value], None] = lambda key, value: None,
        plays_itself: bool = False,
    ) -> None:
        """`remember` stores a setting that was changed on a menu."""
        self.table, self.window, self.plays_itself = table, window, plays_itself
        self.notice: str | None = None
        self.screens = ScreenStack()
        self._presses: SimpleQueue[Button | None] = SimpleQueue()
        self._panel: Panel | None = None
        self._drawn: object = None
        menus = Menus(table, self.screens, remember)
        self.screens.push(Scoreboard(table, menus))
        if table.game is None and not plays_itself:
            menus.open_new_game(0)

    def connect_buttons(self, find_pins: Callable[[], Any | None]) -> None:
        settings = self.table.settings
        pins = {b: (settings[f"{b}_button_pin"], settings[f"{b}_lamp_pin"]) for b in Button}
        try:
            if pin_factory := find_pins():
                self._panel = Panel(pin_factory, pins, self._presses.put)
        except PinError as error:
            self.notice = f"The buttons are not working: {error}"
            log.warning("%s", self.notice)

    def run(self) -> None:
        while not self.window.closed:
            now = time.monotonic()
            self.step(now)
            time.sleep(max(now + _FRAME_SECONDS - time.monotonic(), 0))

    def step(self, now: float) -> None:
        if self.plays_itself:
            play_itself(self.table, now)
        self.table.tick(now, paused=self.screens.covered)
        if self.screens.top.is_stale():
            self.screens.close_all()
        for button in self.window.presses():
            self._presses.put(button)
        while not self._presses.empty():
            self._press(self._presses.get(), now)
        actions = self._actions(now)
        if self._panel:
            self._panel.light(actions)
        self._draw(actions, now)

    def _actions(self, now: float) -> Actions:
        if self.plays_itself:
            return dict.fromkeys(Button, Action("Join in", self._join_in))
        return self.screens.top.actions(now)

    def _press(self, button: Button | None, now: float) -> None:
        if self.plays_itself:
            self._join_in(now)
        elif button and (action := self._actions(now).get(button)):
            action.run(now)
        self.window.needs_redraw = True

    def _join_in(self, now: float) -> None:
        self.plays_itself = False
        self.table.start((Player("guest-1", "Guest"), *line_up(people=0, computers=1)), now)

    def _draw(self, actions: Actions, now: float) -> None:
        table = self.table
        camera = table.camera_problem and f"The camera is out of play: {table.camera_problem}"
        notice = table.journal.problem or camera or self.notice
        age = now - table.changed_at
        showing = (
            (table.game, table.ask, table.source, table.lookout.sight, self.screens.top, notice),
            (list(actions), min(age, DROP_SECONDS), age < LINGER_SECONDS),
            table.journal.best_total(table.settings.rules, table.source),
        )
        if showing == self._drawn and not self.window.needs_redraw:
            return
        self._drawn, painter = showing, self.window.painter
        painter.surface.fill(SEA)
        draw_header(painter, table, notice)
        self.screens.top.draw(painter, now)
        draw_legend(painter, actions)
        self.window.show()

    def close(self) -> None:
        if self._panel:
            self._panel.close()
        self.table.close()
        self.window.close()
