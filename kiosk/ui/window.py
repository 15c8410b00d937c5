"""The display, and the events that come with it."""

from collections.abc import Iterator

import pygame
from pygame import Surface

from kiosk.text.language import language
from kiosk.ui.display import open_display
from kiosk.ui.events import EventReader
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, Point, Size
from kiosk.ui.palette import palette_for
from kiosk.ui.placement import Placement
from kiosk.ui.switches import Input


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
        open_display(fullscreen, size)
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
