import pygame
import pytest

from kiosk.ui.lettering import ELLIPSIS, fitted
from kiosk.ui.window import Window
from tests.screenshots import NAMES, tour


@pytest.mark.parametrize(("size", "seats"), [((800, 480), 10), ((480, 854), 2)])
def test_every_screen_fits_and_redrawing_only_what_changed_leaves_no_trace(size, seats):
    for name, rig in tour(size, seats, solves=False):
        painter = rig.painter
        for mark in painter.texts:
            words, pixels, *_, heavy = mark.details
            _, lines = fitted(words, *painter.pixels(mark.box).size, pixels, heavy)
            assert painter.stage.contains(mark.box), (name, words)
            assert ELLIPSIS in words or words in NAMES or ELLIPSIS not in lines[-1], (name, words)
        patched = pygame.image.tobytes(painter.surface, "RGB")
        painter.forget()
        painter.finish()
        assert patched == pygame.image.tobytes(painter.surface, "RGB"), name


def test_a_4k_display_is_given_a_1080p_canvas(monkeypatch):
    modes = []
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(3840, 2160)])
    monkeypatch.setattr(pygame.display, "set_mode", lambda *mode: modes.append(mode))
    Window(fullscreen=True).close()
    assert modes == [([1920, 1080], pygame.FULLSCREEN | pygame.SCALED)]


def test_a_window_dragged_down_to_nothing_still_draws(make_rig, rig):
    rig.press("roll roll")
    pygame.display.set_mode((3, 2))
    rig.wait(0.5)
    assert "Player 1" in rig.text
