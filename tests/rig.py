"""The real app on mock pins and a fake clock, with a record of the text that it draws."""

import pygame
from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button
from kiosk.app.loop import App
from kiosk.ui.window import Window


class Rig:
    def __init__(self, table, clock, **options):
        self.table, self.clock, self.pins = table, clock, MockFactory()
        self.app = App(table, Window(fullscreen=False), **options)
        self.app.connect_buttons(lambda: self.pins)
        self.drawn, self._drawing = [], []
        painter, window = self.app.window.painter, self.app.window
        text, show = painter.text, window.show

        def record(words, box, *style):
            self._drawing.append((words, box.copy()))
            text(words, box, *style)

        def finish():
            self.drawn, self._drawing = self._drawing, []
            show()

        painter.text, window.show = record, finish
        self.wait(0.1)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.clock.now += 0.1
            self.app.step(self.clock.now)

    def press(self, buttons, then=0.6):
        for button in buttons.split():
            pin = self.pins.pin(self.table.settings[f"{button}_button_pin"])
            pin.drive_low()
            pin.drive_high()
            self.wait(then)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self.wait(0.6)

    def choose(self, label):
        for _ in range(10):
            if self.app.screens.top.selected.label == label:
                return self.press("roll")
            self.press("stand", then=0.1)
        raise AssertionError(f"the menu has no {label}")

    @property
    def lit(self):
        settings = self.table.settings
        return {str(b) for b in Button if self.pins.pin(settings[f"{b}_lamp_pin"]).state}

    @property
    def text(self):
        return " | ".join(words for words, _ in self.drawn)

    def row(self, name):
        """The numbers drawn to the right of a player's name, from left to right."""
        (label,) = (box for words, box in self.drawn if words == name)
        beside = [
            (box.left, int(words))
            for words, box in self.drawn
            if words.isdecimal()
            and box.left >= label.right
            and abs(box.centery - label.centery) < 2
        ]
        return [number for _, number in sorted(beside)]
