"""The display, and the events that come with it."""

import os
import sys
from collections.abc import Iterator

import pygame
from pygame import FRect, Rect, Surface

from kiosk.text.language import language
from kiosk.ui.events import EventReader
from kiosk.ui.page import GAME_TITLE, Page
from kiosk.ui.painter import Painter, Point, Size
from kiosk.ui.palette import palette_for
from kiosk.ui.placement import Placement
from kiosk.ui.switches import Input
from kiosk.userfiles import BadInputError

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


def _set_mode(fullscreen: bool, desktop: Size, size: Size | None) -> None:
    if fullscreen:  # without it, some Pi 5 kernels garble the picture
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")
    if not fullscreen:
        room = FRect((0, 0), desktop).scale_by(0.9)
        fitting = Rect(_WINDOW if room.width >= _WINDOW.width else _WINDOW.fit(room))
        pygame.display.set_mode(size or fitting.size, pygame.RESIZABLE)
    elif min(desktop) <= _MOST_LINES:
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    else:  # the graphics chip enlarges it for nothing
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        canvas = [round(side * _MOST_LINES / min(desktop)) for side in desktop]
        pygame.display.set_mode(canvas, pygame.FULLSCREEN | pygame.SCALED)


def _asks_for_shell(event: pygame.Event) -> bool:
    is_f2 = event.type == pygame.KEYDOWN and event.key == pygame.K_F2
    return is_f2 and bool(event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_ALT)


class Window:
    def __init__(self, fullscreen: bool, size: Size | None = None) -> None:
        self.closed, self.needs_redraw = False, True
        self.is_windowed = not fullscreen
        self.wants_shell = False
        """It was closed by Ctrl+Alt+F2, which SDL keeps from reaching Linux's consoles."""
        self.placement, self.colour = Placement(), ""
        self._shown_as: Placement | None = None
        desktop = display_size()
        try:
            pygame.display.set_caption(GAME_TITLE)
            _set_mode(fullscreen, desktop, size)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplayError(f"the display cannot be opened: {error}") from None
        self._events = EventReader(lambda: self.display.size, self._on_stage)
        self._page: Page | None = None
        self._laid_out_for: object = None
        # A pub's table has no desktop for Esc to go back to.
        self.is_appliance = fullscreen and pygame.display.get_driver().lower() == "kmsdrm"
        pygame.mouse.set_visible(not self.is_appliance)

    @property
    def display(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def page(self) -> Page:
        display, size = self.display, self.placement.canvas_size(self.display.size)
        layout = display, size, self.placement.fills(display.size), self.colour, language()
        if not self._page or self._laid_out_for != layout:
            self._laid_out_for, self._shown_as = layout, None
            canvas = display if layout[2] else Surface(size, 0, display)
            self._page = Page(Painter(canvas, palette_for(self.colour)))
        return self._page

    def _on_stage(self, pixel: Point) -> Point:
        x, y = self.placement.to_canvas(pixel, self.display.size) / self.page.painter.scale
        return x, y

    def inputs(self) -> Iterator[Input]:
        """Each since the last call."""
        for event in pygame.event.get():
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or (escape and not self.is_appliance):
                self.closed = True
            elif self.is_appliance and _asks_for_shell(event):
                self.closed = self.wants_shell = True
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._shown_as, self.needs_redraw = None, True
            else:
                yield from self._events.read(event)

    def show(self) -> None:
        painter, display = self.page.painter, self.display
        if moved := self.placement != self._shown_as:
            self._shown_as = self.placement
            painter.forget()
            display.fill("black")
        areas = painter.finish()
        if painter.surface is not display:
            areas = [
                r for area in areas for r in self.placement.copy(painter.surface, area, display)
            ]
        if areas:
            pygame.display.update([display.get_rect()] if moved else areas)

    def close(self) -> None:
        self._events.close()
        pygame.display.quit()
