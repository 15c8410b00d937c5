"""The real app on mock pins and a fake clock."""

from datetime import UTC, datetime, timedelta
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
from kiosk.ui.board.lanes import draw_lanes
from kiosk.ui.legend import BUTTON_COLOURS
from kiosk.ui.widgets.keypad import Keypad
from kiosk.ui.widgets.speller import Speller
from kiosk.ui.window import Window
from tests.drawn import texts_in
from tests.helpers import Clock


def in_english(words):
    if not isinstance(words, Words):
        return words
    values = {gap: in_english(value) for gap, value in words.values.items()}
    return template(words.forms, values, Language.ENGLISH).format_map(values)


def _way_to(label, items):
    """The groups to open for it and then itself, by the fewest groups."""
    if label in [in_english(item.label) for item in items]:
        return [label]
    inner = ((item, _way_to(label, item.inside())) for item in items if item.inside)
    return min(([in_english(item.label), *way] for item, way in inner if way), key=len, default=[])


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
        self.presses, self._groups = 0, []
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

    def touch(self, words, seconds=0, then=1.1):
        """If the words are there twice, it is the ones on a key."""
        keys = [box for box, _ in self.app.window.page.spots]
        marks = (mark for mark in texts_in(self.painter) if mark.details[0] == words)
        mark = max(marks, key=lambda mark: any(key.contains(mark.box) for key in keys))
        x, y = self.painter.pixels(mark.box).center
        place = {"x": x / self.painter.size[0], "y": y / self.painter.size[1]}
        self.post(pygame.FINGERDOWN, seconds, **place)
        self.post(pygame.FINGERUP, then, **place)

    def choose(self, *labels):
        """With taps alone. It goes into a group for a label, and out of one that it went into."""
        for label in labels:
            if isinstance(self.top, Speller):
                self._press_colours_of(label)
                continue
            while not (way := _way_to(label, self.top.items)):
                assert self.top in self._groups, [item.label for item in self.top.items]
                self.press("fix")
            for group in way[:-1]:
                self._choose_here(group)
                self._groups.append(self.top)
            self._choose_here(label)

    def _choose_here(self, label):
        """The shorter way, where red steps back."""
        place = [in_english(item.label) for item in self.top.items].index(label)
        while in_english(self.top.selected.label) != label:
            is_behind = place < self.top.place and isinstance(self.top, Keypad)
            self.press("fix" if is_behind else "stand", then=0.3)
        self.hold("roll") if self.top.selected.held else self.press("roll")

    def _press_colours_of(self, label):
        """By the screen alone: presses a key's colour until it was the only key of that colour."""
        body, buttons = self.app.window.page.body, {c: b for b, c in BUTTON_COLOURS.items()}
        while True:
            key = next(m for m in texts_in(self.painter) if in_english(m.details[0]) == label)
            lit = [
                (mark.details[0], pygame.FRect(mark.box))
                for mark in self.painter.calls
                if mark.details[0] in buttons and body.contains(mark.box)
            ]
            (colour,) = (colour for colour, box in lit if box.contains(key.box))
            self.press(buttons[colour], then=0.7 if label == "Done" else 0.4)
            if sum(other == colour for other, _ in lit) == 1:
                return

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
        """The numbers in a player's lane from left to right: tokens, rounds, and their total."""
        calls = self.painter._parts[draw_lanes][1]
        marks = [(mark.details[0], pygame.FRect(mark.box)) for mark in calls]
        (label,) = (box for words, box in marks if words == name)
        lane = next(box for _, box in marks if box.contains(label))
        texts = [
            (box.x, words) for words, box in marks if isinstance(words, str) and lane.contains(box)
        ]
        return [
            int(words.strip("*")) for _, words in sorted(texts) if words.strip("*-").isdecimal()
        ]
