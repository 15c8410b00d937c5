"""The main loop: one queue of presses in; screen and lamps out."""

import time
from queue import SimpleQueue
from threading import Event

from hardware.buttons import Button
from kiosk.app.upkeep import FindPins, Upkeep
from kiosk.demo.autopilot import play_itself
from kiosk.rules.events import Player
from kiosk.table import seats
from kiosk.ui.console import Console
from kiosk.ui.front import Front
from kiosk.ui.screen import Action
from kiosk.ui.service.menu import offer_first_walk
from kiosk.ui.window import Input, Window

FRAME_SECONDS = 1 / 60
_STILL_SECONDS = 0.25  # how often a still screen is described again, for timers and late answers


class App:
    def __init__(
        self,
        console: Console,
        window: Window,
        find_pins: FindPins = lambda: None,
        plays_itself: bool = False,
    ) -> None:
        self.console, self.table, self.window = console, console.table, window
        self.plays_itself = plays_itself
        self.front = Front(console)
        self._inputs: SimpleQueue[Input] = SimpleQueue()
        self._pressed = Event()
        self.upkeep = Upkeep(console, find_pins, self._on_press)
        self._showing: object = None
        self._next_frame = float("-inf")
        if console.machine.is_pi and not (plays_itself or console.settings["set_up"]):
            offer_first_walk(console)

    def _on_press(self, button: Button) -> None:
        self._inputs.put(button)
        self._pressed.set()

    def run(self) -> None:
        while not self.window.closed:
            now = time.monotonic()
            self.step(now)
            moving = self.window.page.painter.moving
            pause = now + FRAME_SECONDS * (1 if moving else 2) - time.monotonic()
            self._pressed.wait(max(pause, 0))
            self._pressed.clear()

    def step(self, now: float) -> None:
        table, window = self.table, self.window
        self.upkeep.tick(now)
        for given in window.inputs():
            self._inputs.put(given)
        while not self._inputs.empty():
            self._take(self._inputs.get(), now)
        if self.plays_itself:
            play_itself(table, now)
        self.front.tick(now)
        showing = id(table.game), table.lookout.sight, self.front.top
        if now >= self._next_frame or showing != self._showing or window.needs_redraw:
            self._showing, window.needs_redraw = showing, False
            self._draw(now)

    def _take(self, given: Input, now: float) -> None:
        self.window.needs_redraw = True
        if self.plays_itself:
            self._join_in(now)
        else:
            self.front.take(given, self.window.page, now)

    def _join_in(self, now: float) -> None:
        self.plays_itself = False
        self.table.start((Player("guest-1", "Guest"), seats.computer((), self.table.brain)), now)

    def _draw(self, now: float) -> None:
        settings, window = self.table.settings, self.window
        window.rotation = int(settings["rotation"])
        page, actions = window.page, self.front.actions(now)
        if self.plays_itself:
            actions = dict.fromkeys(Button, Action("Join in", self._join_in))
        self.upkeep.light([button for button, action in actions.items() if action.lit])
        page.begin()
        self.front.draw(page, now)
        page.finish(settings["pub_name"], self.upkeep.notice(now), actions, not window.is_appliance)
        window.show()
        self._next_frame = now + (0 if page.painter.moving else _STILL_SECONDS)

    def close(self) -> None:
        self.upkeep.close()
        self.table.close()
        self.window.close()
