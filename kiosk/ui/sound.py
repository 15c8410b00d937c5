"""Short sounds, made from sine waves when first needed."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
import pygame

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


@contextmanager
def _hushed() -> Iterator[None]:
    """ALSA prints eight lines each time that it finds no device."""
    errors, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
        os.close(nowhere)


class Speaker:
    def __init__(self) -> None:
        self.is_missing = False
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    def connect(self) -> None:
        """May be called again until it works."""
        try:
            if not pygame.mixer.get_init():
                self._sounds.clear()
                with _hushed():
                    pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self.is_missing = False
        except pygame.error as error:
            if not self.is_missing:
                log.info("no sound: %s", error)
            self.is_missing = True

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
        pygame.mixer.quit()
