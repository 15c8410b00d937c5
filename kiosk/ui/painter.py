"""Drawing on a 1280x720 stage, scaled to fit whatever the display is."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect, Surface

from vision.pixels import Image

STAGE = FRect(0, 0, 1280, 720)
Colour = tuple[int, int, int]
Point = tuple[float, float]

SEA = (10, 26, 44)
PANEL = (19, 44, 70)
RAISED = (36, 72, 106)
FADED = (98, 130, 160)
CHALK = (244, 240, 228)
MIST = (158, 180, 200)
BRASS = (255, 200, 74)
GREEN = (92, 214, 142)
CORAL = (255, 132, 108)
INK = (16, 20, 26)

_CACHED_TEXTS = 400


def _wrapped(font: pygame.Font, text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and font.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Painter:
    def __init__(self, surface: Surface) -> None:
        pygame.font.init()
        self.surface = surface
        self.size = surface.get_size()
        self._stage = STAGE.fit(surface.get_frect())
        self.scale = self._stage.width / STAGE.width
        self._font = lru_cache(None)(lambda pixels: pygame.Font(None, pixels))
        self._lines = lru_cache(_CACHED_TEXTS)(self._render_lines)

    def _pixels(self, box: FRect) -> pygame.Rect:
        corner = pygame.Vector2(box.topleft) * self.scale + self._stage.topleft
        return pygame.Rect(corner, pygame.Vector2(box.size) * self.scale)

    def on_stage(self, pixel: Point) -> Point:
        x, y = (pygame.Vector2(pixel) - self._stage.topleft) / self.scale
        return x, y

    def box(self, box: FRect, colour: Colour, radius: float = 12, outline: float = 0) -> None:
        width = max(round(outline * self.scale), 1) if outline else 0
        pygame.draw.rect(self.surface, colour, self._pixels(box), width, round(radius * self.scale))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        middle = self._pixels(FRect(centre, (0, 0))).topleft
        pygame.draw.aacircle(self.surface, colour, middle, radius * self.scale)

    def stroke(self, points: list[Point], colour: Colour, width: float) -> None:
        pixels = [self._pixels(FRect(point, (0, 0))).topleft for point in points]
        pygame.draw.lines(self.surface, colour, False, pixels, max(round(width * self.scale), 1))

    def picture(self, image: Image, box: FRect) -> None:
        source = pygame.image.frombuffer(image.tobytes(), image.shape[1::-1], "BGR")
        place = source.get_rect().fit(self._pixels(box))
        self.surface.blit(pygame.transform.smoothscale(source, place.size), place)

    def text(
        self,
        text: str,
        box: FRect,
        size: float,
        colour: Colour = CHALK,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        """Wrap and shrink the text until it fits the box, so that nothing is ever clipped."""
        place = self._pixels(box)
        lines = self._lines(text, place.size, round(size * self.scale), colour)
        top = place.centery - sum(line.get_height() for line in lines) / 2
        for line in lines:
            spare = place.width - line.get_width()
            indent = {"left": 0, "centre": spare / 2, "right": spare}[align]
            self.surface.blit(line, (place.left + indent, top))
            top += line.get_height()

    def _render_lines(
        self, text: str, room: tuple[int, int], pixels: int, colour: Colour
    ) -> list[Surface]:
        while True:
            font = self._font(max(pixels, 6))
            lines = [font.render(line, True, colour) for line in _wrapped(font, text, room[0])]
            too_wide = any(line.get_width() > room[0] for line in lines)
            if pixels <= 6 or not (too_wide or sum(line.get_height() for line in lines) > room[1]):
                return lines
            pixels = int(pixels * 0.92)
