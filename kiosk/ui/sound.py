"""Short sounds, made from sine waves when first needed."""

import logging
import os
from collections.abc import Callable
from typing import Literal

import numpy as np
import pygame

from hardware.quiet import without_stderr
from hardware.sound_cards import Output, sound_outputs

log = logging.getLogger(__name__)

Cue = Literal["bank", "miss", "midnight", "rescue", "win", "ask"]
_RATE = 22_050
_BELL = ((1, 1.0), (2.0, 0.5), (2.76, 0.35), (5.4, 0.12))
_WOOD = ((1, 1.0), (3.9, 0.25))
_REED = ((1, 1.0), (2, 0.5), (3, 0.4), (4, 0.2))
_TUNES = {
    "bank": (_WOOD, 0.07, ((0, 523), (0.08, 784))),
    "miss": (_REED, 0.09, ((0, 196), (0.13, 147))),
    "midnight": (_BELL, 0.3, ((0, 880), (0.2, 880), (0.6, 880), (0.8, 880))),
    "rescue": (_WOOD, 0.1, ((0, 392), (0.08, 523), (0.16, 659), (0.24, 1047))),
    "win": (
        _REED,
        0.16,
        ((0, 392), (0.13, 523), (0.26, 659), (0.39, 784), (0.62, 659), (0.75, 784), (0.75, 523)),
    ),
    "ask": (_BELL, 0.1, ((0, 660), (0.14, 740))),
}
"""Overtones with their strengths, how fast a note dies, and each note's start and pitch."""


def synthesise(cue: Cue) -> bytes:
    overtones, decay, notes = _TUNES[cue]
    time = np.arange(int((notes[-1][0] + 5 * decay) * _RATE)) / _RATE
    wave = np.zeros_like(time)
    for start, hertz in notes:
        age = (time - start).clip(0)
        tone = sum(level * np.sin(2 * np.pi * hertz * ratio * age) for ratio, level in overtones)
        wave += tone * np.exp(-age / decay) * (age / 0.004).clip(max=1)
    return bytes((wave / np.abs(wave).max() * 28_000).astype(np.int16).tobytes())


def _open_mixer(device: str) -> None:
    """SDL's own list holds only raw devices, so ALSA's is named here. A desktop ignores it."""
    was_set = "AUDIODEV" in os.environ
    os.environ["AUDIODEV"] = device
    try:
        with without_stderr():  # ALSA prints eight lines each time that it finds no device
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
    finally:
        if not was_set:
            del os.environ["AUDIODEV"]


class Speaker:
    def __init__(self, list_outputs: Callable[[], list[Output]] = sound_outputs) -> None:
        self.device: str | None = None
        self.problem: str | None = None
        """Why the best output would not open, if none would."""
        self._list_outputs, self._outputs = list_outputs, list[Output]()
        self._own_device = os.environ.get("AUDIODEV")
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    @property
    def is_missing(self) -> bool:
        return self.problem is not None

    def connect(self) -> None:
        """Call it again and again: it moves to the best output whenever they have changed."""
        outputs = [Output(self._own_device)] if self._own_device else self._list_outputs()
        if outputs == self._outputs and pygame.mixer.get_init():
            return
        self.close()
        self._outputs, causes = outputs, []
        for output in outputs:
            try:
                _open_mixer(output.device)
            except pygame.error as error:
                causes.append(str(error))
            else:
                self.device, self.problem = output.device, None
                return
        if causes[0] != self.problem:
            log.warning("no sound: %s", causes[0])
        self.problem = causes[0]

    def play(self, cue: Cue | None, volume: int) -> None:
        """Cuts off whatever was playing."""
        if not pygame.mixer.get_init():
            return
        pygame.mixer.stop()
        if cue and volume:
            if cue not in self._sounds:
                self._sounds[cue] = pygame.mixer.Sound(buffer=synthesise(cue))
            self._sounds[cue].set_volume((volume / 10) ** 2)
            self._sounds[cue].play()

    def close(self) -> None:
        self.device = None
        self._sounds.clear()
        pygame.mixer.quit()
