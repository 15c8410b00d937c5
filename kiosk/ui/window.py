"""The display, and the keys, touches and arcade encoders that stand in for the buttons."""

import os
import sys
from collections.abc import Iterator

import pygame
from pygame import FRect, Rect, Surface, Vector2

from hardware.buttons import Button
from kiosk.ui.page import GAME_TITLE, Page
from kiosk.ui.painter import Painter, Point, Size
from kiosk.userfiles import BadInputError

_KEYS = {
    pygame.K_SPACE: Button.ROLL,
    pygame.K_RETURN: Button.STAND,
    pygame.K_KP_ENTER: Button.STAND,
    pygame.K_BACKSPACE: Button.FIX,
}
_WINDOW, _MOST_LINES, _LEAST_PIXELS = FRect(0, 0, 1280, 720), 1080, 160
Input = Button | Point | str
"""A button, a touch on the stage, or what another key typed."""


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


class Window:
    def __init__(self, fullscreen: bool, size: Size | None = None) -> None:
        self.closed, self.needs_redraw = False, True
        self.rotation = 0
        """Degrees clockwise."""
        desktop = display_size()
        try:
            pygame.display.set_caption(GAME_TITLE)
            _set_mode(fullscreen, desktop, size)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplayError(f"the display cannot be opened: {error}") from None
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.joystick.init()
        self._encoders: dict[int, object] = {}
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
        display = self.display
        if not self._page or self._laid_out_for != (display, display.size, self.rotation):
            self._laid_out_for = display, display.size, self.rotation
            canvas = display
            if self.rotation or min(display.size) < _LEAST_PIXELS:
                size = [max(side, _LEAST_PIXELS) for side in display.size]
                canvas = Surface(size[::-1] if self.rotation % 180 else size, 0, display)
            self._page = Page(Painter(canvas))
        return self._page

    def _turned(self, point: Point, degrees: int, source: Size, target: Size) -> Vector2:
        return (point - Vector2(source) / 2).rotate(degrees) + Vector2(target) / 2

    def inputs(self) -> Iterator[Input]:
        """Each since the last call."""
        for event in pygame.event.get():
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or (escape and not self.is_appliance):
                self.closed = True
            elif event.type == pygame.KEYDOWN:
                yield _KEYS.get(event.key) or str(getattr(event, "unicode", ""))
            # A touch also arrives as a click, so handling both would count it twice.
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                painter = self.page.painter
                x, y = self._turned(event.pos, -self.rotation, self.display.size, painter.size)
                yield x / painter.scale, y / painter.scale
            elif event.type == pygame.JOYBUTTONDOWN:
                yield list(Button)[event.button % len(Button)]
            elif event.type == pygame.JOYDEVICEADDED:
                self._open_encoder(event.device_index)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self.page.painter.forget()
                self.needs_redraw = True

    def _open_encoder(self, index: int) -> None:
        try:
            self._encoders[index] = pygame.joystick.Joystick(index)
        except pygame.error:  # it was pulled out again
            self._encoders.pop(index, None)

    def rotate(self, areas: list[Rect]) -> list[Rect]:
        """Copy these parts of the canvas to the display, and give where they went."""
        canvas, display, turned = self.page.painter.surface, self.display, []
        if canvas is display:
            return areas
        for area in areas:
            part = pygame.transform.rotate(canvas.subsurface(area), -self.rotation)
            middle = self._turned(FRect(area).center, self.rotation, canvas.size, display.size)
            turned.append(display.blit(part, round(middle - Vector2(part.size) / 2)))
        return turned

    def show(self) -> None:
        if areas := self.page.painter.finish():
            pygame.display.update(self.rotate(areas))

    def close(self) -> None:
        pygame.joystick.quit()
        pygame.display.quit()
