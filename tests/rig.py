"""The real app on mock pins and a fake clock."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pygame
from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button
from hardware.machine import Machine
from kiosk.app.loop import App
from kiosk.app.storage import Storage
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.ui.widgets.speller import label_of
from kiosk.ui.window import Window
from tests.helpers import Clock


class FakeMachine(Machine):
    """Its files are under `root`, and its wall clock follows the fake one."""

    def __init__(self, clock, root=Path("/nonexistent")):
        super().__init__(root)
        self._clock, self.epoch = clock, datetime(2026, 12, 4, 20, 30, tzinfo=UTC)

    def now(self):
        return self.epoch + timedelta(seconds=self._clock.now)


class Rig:
    def __init__(
        self, table, clock=None, size=(800, 480), store=None, root=None, find_pins=None, **options
    ):
        self.table, self.clock, self.pins = table, clock or Clock(), MockFactory()
        self.machine = FakeMachine(self.clock, *filter(None, [root]))
        self.storage = Storage(table.journal or Journal(), store or SettingsStore())
        window, find_pins = Window(False, size), find_pins or (lambda: self.pins)
        pygame.event.clear()
        self.app = App(
            table.inbox, self.storage, window, self.machine, find_pins, self.clock, **options
        )
        self.screens, self.disk_is_slow = self.app.router.screens, False
        self.wait(0.1)

    @property
    def view(self):
        return self.table.view

    def step(self, seconds):
        self.clock.now += seconds
        self.app.step(self.clock.now)
        if not self.disk_is_slow:
            self.storage.flush()

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.step(0.1)

    def skip(self, seconds):
        self.step(seconds)
        self.wait(0.3)

    def pin(self, button):
        return self.pins.pin(self.view.settings.pins_of(button)[0])

    def press(self, buttons, then=0.7):
        for button in buttons.split():
            self.pin(button).drive_low()
            self.pin(button).drive_high()
            self.wait(then)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self.wait(0.7)

    def touch(self, words):
        mark = next(mark for mark in self.painter.texts if mark.details[0] == words)
        x, y = self.painter.pixels(mark.box).center
        self.post(pygame.FINGERDOWN, x=x / self.painter.size[0], y=y / self.painter.size[1])

    def choose(self, *labels):
        for label in labels:
            for _ in range(40):
                if self.top.selected.label == label:
                    break
                self.press("stand", then=0.4)
            else:
                raise AssertionError(f"the menu has no {label}")
            self.press("roll")

    def agree(self):
        self.wait(1.5)
        self.press("stand")

    def dial(self, *values):
        for place, value in enumerate(values):
            while self.top.values[place] != value:
                self.press("roll", then=0.1)
            self.press("stand", then=0.1)
        self.wait(0.6)

    def spell(self, *keys):
        for key in (*keys, "Done"):
            while label_of(self.top.key) != key:
                self.press("fix" if key == "Done" else "roll", then=0.1)
            self.press("stand", then=0.1)
        self.wait(0.6)

    def open_service(self, pin=(6, 5, 4, 3)):
        self.press("fix" if self.table.game else "fix fix")
        self.choose("Service")
        self.dial(*pin)

    def enter(self, *throws):
        """Real dice, as if the buttons had been used."""
        for throw in throws:
            if throw == "stand":
                self.table.stand(self.clock.now)
            else:
                self.table.enter(tuple(map(int, throw)), self.clock.now)
            self.wait(0.7)

    def play_out(self):
        while not self.table.state.over:
            waiting = self.table.state.cargo_waiting
            self.press("stand" if waiting else "roll")
        self.wait(2.5)

    @property
    def top(self):
        return self.app.router.top

    @property
    def painter(self):
        return self.app.window.page.painter

    @property
    def lit(self):
        settings = self.view.settings
        return {str(b) for b in Button if self.pins.pin(settings.pins_of(b)[1]).state}

    @property
    def text(self):
        return " | ".join(mark.details[0] for mark in self.painter.texts)

    def row(self, name):
        """A player's rounds from left to right, then their total, as drawn in the scores."""
        area = self.app.window.page.halves()[1]
        texts = [(mark.details[0], pygame.FRect(mark.box)) for mark in self.painter.texts]
        texts = [(words, box) for words, box in texts if area.contains(box)]
        (label,) = (box for words, box in texts if words == name)
        total = max(
            (box for _, box in texts if box.top <= label.centery < box.bottom),
            key=lambda box: box.x,
        )
        beside = [(box.x, words) for words, box in texts if total.top <= box.centery < total.bottom]
        return [
            int(words.strip("*")) for _, words in sorted(beside) if words.strip("*-").isdecimal()
        ]
