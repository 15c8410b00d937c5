"""Overscan, burn-in and vsync."""

import os

import numpy as np
import pygame
import pytest

from kiosk.ui.window import Window
from tests.driven_table import make_table


def brightness(rig):
    return pygame.surfarray.array3d(rig.app.window.display).max(axis=2)


@pytest.mark.parametrize(("rotation", "roll_button"), [(0, (0.1, 0.9)), (180, (0.9, 0.1))])
def test_the_margin_stays_blank_and_touches_follow_the_picture(make_rig, rotation, roll_button):
    rig = make_rig(make_table(margin=5, rotation=rotation))
    across, down = np.nonzero(brightness(rig))
    assert (across.min(), across.max(), down.min(), down.max()) == (40, 759, 24, 455)
    rig.post(pygame.FINGERDOWN, x=roll_button[0], y=roll_button[1])
    assert rig.table.game


def test_an_idle_screen_dims_and_keeps_no_pixel_bright_until_a_press_wakes_it(rig):
    assert brightness(rig).max() == 255
    rig.skip(601)
    frames = []
    for _ in range(30):
        rig.skip(21)
        frames.append(brightness(rig))
    assert np.max(frames) <= 121
    assert (np.array(frames) > 80).mean(axis=0).max() < 2 / 3  # a still screen gives 1
    rig.press("roll")
    assert (brightness(rig).max(), rig.painter.size) == (255, (800, 480))
    assert rig.table.game


def test_a_full_screen_waits_for_vsync(monkeypatch):
    hints = []
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})
    monkeypatch.setattr(
        pygame.display, "set_mode", lambda *mode: hints.append(os.environ.get("SDL_RENDER_VSYNC"))
    )
    Window(fullscreen=True).close()
    assert hints == ["1"]
