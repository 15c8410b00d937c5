"""Opening the display. It imports little, so that the first picture need not wait for the game."""

import os
import sys

import pygame
from pygame import FRect, Rect

from kiosk.userfiles import BadInputError

Size = tuple[int, int]
_WINDOW, _MOST_LINES = FRect(0, 0, 1280, 720), 1080


class NoDisplayError(BadInputError):
    pass


def has_display() -> bool:
    """Whether anyone could see a window. With no screen, SDL quietly draws to nowhere."""
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")))
    if sys.platform == "linux" and not desktop:
        # Spares the terminal Wayland's complaint that it has nowhere to look.
        os.environ.setdefault("XDG_RUNTIME_DIR", "/nonexistent")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("offscreen", "dummy", "evdev")


def display_size() -> Size:
    """Naming a driver in SDL_VIDEODRIVER is taken as meaning it, even an invisible one."""
    if not has_display() and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError("no display was found; `shipcrew demo` can play in a terminal")
    try:
        pygame.display.init()
        return pygame.display.get_desktop_sizes()[0]
    except pygame.error as error:
        raise NoDisplayError(f"the display cannot be opened: {error}") from None


def _set_mode(fullscreen: bool, desktop: Size, size: Size | None) -> pygame.Surface:
    if fullscreen:  # without it, some Pi 5 kernels garble the picture
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")
    if not fullscreen:
        room = FRect((0, 0), desktop).scale_by(0.9)
        fitting = Rect(_WINDOW if room.width >= _WINDOW.width else _WINDOW.fit(room))
        return pygame.display.set_mode(size or fitting.size, pygame.RESIZABLE)
    if min(desktop) <= _MOST_LINES:
        return pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    # The graphics chip enlarges it for nothing.
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    canvas = [round(side * _MOST_LINES / min(desktop)) for side in desktop]
    return pygame.display.set_mode(canvas, pygame.FULLSCREEN | pygame.SCALED)


def open_display(fullscreen: bool, size: Size | None = None) -> pygame.Surface:
    desktop = display_size()
    try:
        pygame.display.set_caption("Ship, Captain and Crew")
        return _set_mode(fullscreen, desktop, size)
    except pygame.error as error:
        pygame.display.quit()
        raise NoDisplayError(f"the display cannot be opened: {error}") from None
