"""The real app on mock pins and a fake clock."""

from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path

import pygame
from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button
from hardware.machine import Machine
from kiosk.app.loop import App
from kiosk.app.storage import Storage
from kiosk.settings.declaration import Language
from kiosk.settings.store import SettingsStore
from kiosk.store.journal import Journal
from kiosk.text.language import Words, template
from kiosk.ui.widgets.keypad import Keypad
from kiosk.ui.window import Window
from tests.drawn import texts_in
from tests.helpers import Clock


def in_english(words):
    if not isinstance(words, Words):
        return words
    values = {gap: in_english(value) for gap, value in words.values.items()}
    return template(words.forms, values, Language.ENGLISH).format_map(values)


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
        self.presses, self._unsteadiness = 0, cycle([0, 0.03, 0.07])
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
            self.presses += 1
            self.pin(button).drive_low()
            self.pin(button).drive_high()
            if then:  # no hand keeps a perfect beat
                self.clock.now += next(self._unsteadiness)
            self._pause(then)

    def _pause(self, seconds):
        self.wait(seconds)
        while seconds >= 0.7 and self.app.router.scoreboard.reveal.takes_presses(self.clock.now):
            self.step(0.2)  # a patient player watches the dice tumble

    def hold(self, button, seconds=1.0):
        self.presses += 1
        self.pin(button).drive_low()
        self.wait(seconds)
        self.pin(button).drive_high()
        self.wait(0.7)

    def post(self, kind, then=0.7, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self._pause(then)

    def key(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, 0, key=key)
            self.post(pygame.KEYUP, key=key)

    def type(self, text):
        """As SDL reports it: each key, and then the text that it made."""
        for letter in text:
            self.post(pygame.KEYDOWN, 0, key=ord(letter.lower()))
            self.post(pygame.TEXTINPUT, 0, text=letter)
            self.post(pygame.KEYUP, 0.2, key=ord(letter.lower()))

    def touch(self, words, seconds=0):
        mark = next(mark for mark in texts_in(self.painter) if mark.details[0] == words)
        x, y = self.painter.pixels(mark.box).center
        place = {"x": x / self.painter.size[0], "y": y / self.painter.size[1]}
        self.post(pygame.FINGERDOWN, seconds, **place)
        self.post(pygame.FINGERUP, 1.1, **place)

    def choose(self, *labels):
        """With taps alone, the shorter way where red steps back."""
        for label in labels:
            offered = [in_english(item.label) for item in self.top.items]
            assert label in offered, offered
            while in_english(self.top.selected.label) != label:
                is_behind = offered.index(label) < self.top.place and isinstance(self.top, Keypad)
                self.press("fix" if is_behind else "stand", then=0.3)
            self.hold("roll") if self.top.selected.held else self.press("roll")

    def agree(self):
        self.hold("roll")

    def dial(self, *values):
        for place, value in enumerate(values):
            while self.top.values[place] != value:
                self.press("stand", then=0.2)
            self.press("roll", then=0.2)
        self.wait(0.6)

    def spell(self, *keys):
        self.choose(*keys, "Done")

    def give_pin(self, pin=None):
        """By default as the landlord, who knows it."""
        self.dial(*map(int, pin or self.view.settings.pin))
        if in_english(self.top.title) == "Write it down":
            self.agree()

    def open_service(self, pin=None):
        self.press("fix")
        self.choose("Service")
        self.give_pin(pin)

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
        return " | ".join(mark.details[0] for mark in texts_in(self.painter))

    def row(self, name):
        """A player's rounds from left to right, then their total, as drawn in the scores."""
        area = self.app.window.page.halves()[1]
        texts = [(mark.details[0], pygame.FRect(mark.box)) for mark in texts_in(self.painter)]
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
