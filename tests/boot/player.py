"""Someone at the virtual table, who reads its screen and works its buttons, keys and dice."""

import re
from base64 import b64encode
from typing import NamedTuple

import cv2
import numpy as np

from tests.boot import labels
from tests.boot.virtual_machine import CheckError
from vision.simulator.tabletop import Tabletop
from vision.simulator.tray import Tray

BUTTON_PINS = {"roll": 5, "stand": 6, "fix": 13}
LAMP_PINS = {"roll": 17, "stand": 27, "fix": 22}
TAP_SECONDS, HOLD_SECONDS = 0.1, 1.5
PAUSE_SECONDS = 0.4, 0.7
FPS, STILL_FRAMES, FILMED_REST_SECONDS = 15, 7, 1


class Text(NamedTuple):
    words: str
    x: float
    y: float
    button: str | None


class Player:
    """All its seconds are the guest's."""

    def __init__(self, machine):
        self.machine, self._rng = machine, np.random.default_rng(3)
        self.wait(0)

    def wait(self, seconds):
        seen = self.machine.agent("look", seconds, LAMP_PINS)
        self.time, self.lamps, self.is_filming = seen["time"], seen["lamps"], seen["is_filming"]
        self.texts = [Text(*text) for text in seen["texts"]]

    def until(self, what, condition, seconds=20):
        deadline = self.time + seconds
        while not (found := condition()):
            if self.time > deadline:
                screen = " | ".join(text.words for text in self.texts)
                raise CheckError(f"waited {seconds} s for {what}; the screen says: {screen}")
            self.wait(0.25)
        return found

    def sees(self, pattern, on_button=None):
        matches = (text for text in self.texts if re.match(pattern, text.words))
        return next((t for t in matches if on_button in (None, bool(t.button))), None)

    def awaits(self, pattern, seconds=20, on_button=None):
        return self.until(repr(pattern), lambda: self.sees(pattern, on_button), seconds)

    def press(self, button, seconds=TAP_SECONDS):
        self.machine.agent("press", BUTTON_PINS[button], seconds)
        self.wait(self._rng.uniform(*PAUSE_SECONDS))

    def press_for(self, pattern, seconds=TAP_SECONDS):
        """Whichever button the legend gives these words to."""
        self.press(self.awaits(pattern, on_button=True).button, seconds)

    def touch(self, text):
        self.machine.agent("touch", text.x, text.y, TAP_SECONDS)
        self.wait(self._rng.uniform(*PAUSE_SECONDS))

    def choose(self, label):
        """Goes down a menu by button, and touches the item once it is in sight."""
        for _ in range(40):
            items = [t for t in self.texts if re.fullmatch(label, t.words) and not t.button]
            if items:
                self.touch(max(items, key=lambda text: text.y))  # the title may be the same
                return
            self.press_for(labels.NEXT)
        raise CheckError(f"the menu has no {label}")

    def type(self, *keys):
        """By QEMU's names for the keys. Those joined with + are pressed together."""
        for chord in keys:
            codes = [{"type": "qcode", "data": key} for key in chord.split("+")]
            self.machine.qmp("send-key", keys=codes)
            self.wait(0.3)

    def announced(self, event):
        return [line for line in self.machine.agent("announcements") if line["event"] == event]


class Hand:
    """Throws dice in the project's simulator, and gives the film to the guest's camera."""

    def __init__(self):
        self._top = Tabletop(np.random.default_rng(1), Tray.floor, Tray.die_size)
        self._tray = Tray(np.random.default_rng(2))

    def _frame(self, time):
        jpeg = cv2.imencode(".jpg", self._tray.picture(self._top.scene(time)))[1]
        return b64encode(jpeg.tobytes()).decode()

    def _stills(self):
        return [self._frame(self._top.until + FILMED_REST_SECONDS) for _ in range(STILL_FRAMES)]

    def _film(self, player, since):
        times = np.arange(since, self._top.until + FILMED_REST_SECONDS, 1 / FPS)
        player.machine.agent("show_camera", list(map(self._frame, times)), self._stills())
        player.wait(0)
        player.until("the hand to finish", lambda: not player.is_filming)

    def plug_camera_in(self, player, number):
        player.machine.agent("show_camera", [], self._stills())
        player.machine.agent("plug_camera_in", number, 640, 480, FPS)

    def throw(self, player, faces, cock=False):
        """It throws the last dice, so the first ones stay where they lie."""
        top, since = self._top, self._top.until
        top.pick_up(thrown := top.pieces[-len(faces) :])
        top.wait(0.5)
        top.throw(thrown, faces, cock)
        self._film(player, since)

    def straighten(self, player, face):
        since = self._top.until
        self._top.set_down(self._top.pieces[-1], face)
        self._film(player, since)
