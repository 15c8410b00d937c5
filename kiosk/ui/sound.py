"""The speaker: short sounds, made from sine waves when first needed, and recorded speech."""

import io
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np
import pygame

from hardware.quiet import without_stderr
from hardware.sound_cards import Output, SoundOutput, sound_outputs

log = logging.getLogger(__name__)

Cue = Literal["bank", "miss", "midnight", "rescue", "win", "ask", "rattle", "sinking"]
_RATE = 22_050
_BELL = ((1, 1.0), (2.0, 0.5), (2.76, 0.35), (5.4, 0.12))
_WOOD = ((1, 1.0), (3.9, 0.25))
_REED = ((1, 1.0), (2, 0.5), (3, 0.4), (4, 0.2))
_CLICK = ((1, 1.0), (1.73, 0.8), (2.61, 0.6), (3.97, 0.4))
_KNOCKS = (0, 0.03, 0.08, 0.1, 0.15, 0.19, 0.21, 0.26, 0.41, 0.45, 0.5, 0.56, 0.6, 0.69, 0.77, 0.85)
"""Seconds at which dice knock: in the cup, and then on the table."""
_UNDER_SPEECH = 0.4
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
    "rattle": (_CLICK, 0.006, tuple((start, 900 + start * 7919 % 1 * 900) for start in _KNOCKS)),
    "sinking": (_REED, 0.14, ((0, 233), (0.2, 196), (0.4, 165), (0.6, 123))),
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
    def __init__(self, list_outputs: Callable[[SoundOutput], list[Output]] = sound_outputs) -> None:
        self.device: str | None = None
        self.problem: str | None = None
        """Why the best output would not open, if none would."""
        self._list_outputs, self._outputs = list_outputs, list[Output]()
        self._own_device = os.environ.get("AUDIODEV")
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    @property
    def is_missing(self) -> bool:
        return self.problem is not None

    def connect(self, wanted: SoundOutput) -> None:
        """Call it again and again: it moves to the best output whenever they have changed."""
        outputs = [Output(self._own_device)] if self._own_device else self._list_outputs(wanted)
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
        """Cuts off the last such sound, but not speech."""
        if not pygame.mixer.get_init():
            return
        (channel := pygame.mixer.Channel(0)).stop()
        if cue and volume:
            if cue not in self._sounds:
                self._sounds[cue] = pygame.mixer.Sound(buffer=synthesise(cue))
            share = _UNDER_SPEECH if pygame.mixer.Channel(1).get_busy() else 1
            self._sounds[cue].set_volume((volume / 10) ** 2 * share)
            channel.play(self._sounds[cue])

    @property
    def can_take_speech(self) -> bool:
        """One recording can wait behind the one that is playing."""
        return bool(pygame.mixer.get_init()) and not pygame.mixer.Channel(1).get_queue()

    def say(self, recording: bytes, volume: int) -> None:
        with suppress(pygame.error):  # one of the pub's own has been spoilt since it was checked
            sound = pygame.mixer.Sound(io.BytesIO(recording))
            sound.set_volume((volume / 10) ** 2)
            pygame.mixer.Channel(1).queue(sound)

    def can_play(self, file: Path) -> bool:
        try:
            return pygame.mixer.Sound(file).get_length() > 0
        except (pygame.error, OSError):
            return False

    def hush(self) -> None:
        if pygame.mixer.get_init():
            for _ in range(2):  # stopping one recording starts the one behind it
                pygame.mixer.Channel(1).stop()

    def close(self) -> None:
        self.device = None
        self._sounds.clear()
        pygame.mixer.quit()
