"""The display, and the keys and clicks that stand in for the buttons."""

import os
import sys
from collections.abc import Iterator

import pygame

from hardware.buttons import Button
from kiosk.ui.painter import STAGE, Painter
from kiosk.ui.screen import button_at
from kiosk.userfiles import BadInputError

_KEYS = {
    pygame.K_SPACE: Button.ROLL,
    pygame.K_RETURN: Button.STAND,
    pygame.K_KP_ENTER: Button.STAND,
    pygame.K_BACKSPACE: Button.FIX,
}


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


class Window:
    def __init__(self, fullscreen: bool) -> None:
        """Naming a driver in SDL_VIDEODRIVER is taken as meaning it, even an invisible one."""
        self.closed = False
        self.needs_redraw = True
        if not has_display() and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInputError("no display was found; `shipcrew demo` can play in a terminal")
        try:
            pygame.display.init()
            pygame.display.set_caption("Ship, Captain and Crew")
            if fullscreen:
                surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            else:
                desktop = pygame.FRect((0, 0), pygame.display.get_desktop_sizes()[0]).scale_by(0.9)
                size = STAGE.size if desktop.width >= STAGE.width else STAGE.fit(desktop).size
                surface = pygame.display.set_mode(pygame.Rect((0, 0), size).size, pygame.RESIZABLE)
        except pygame.error as error:
            raise BadInputError(f"the display cannot be opened: {error}") from None
        self._painter = Painter(surface)
        # A pub's table has no desktop for Esc to go back to.
        self._is_appliance = fullscreen and pygame.display.get_driver().lower() == "kmsdrm"
        pygame.mouse.set_visible(not self._is_appliance)

    @property
    def painter(self) -> Painter:
        surface = pygame.display.get_surface()
        if surface and surface.get_size() != self._painter.size:
            self._painter = Painter(surface)
        return self._painter

    def presses(self) -> Iterator[Button | None]:
        """Each key or click since the last call. None is one that stands for no button."""
        for event in pygame.event.get():
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or (escape and not self._is_appliance):
                self.closed = True
            elif event.type == pygame.KEYDOWN:
                yield _KEYS.get(event.key)
            # A touch also arrives as a click, so handling both would count it twice.
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                yield button_at(self.painter.on_stage(event.pos))
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self.needs_redraw = True

    def show(self) -> None:
        pygame.display.flip()
        self.needs_redraw = False

    def close(self) -> None:
        pygame.display.quit()
