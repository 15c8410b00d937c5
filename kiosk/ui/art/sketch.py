"""Drawing in a picture's own units, oversized and then shrunk so that edges are smooth."""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface, Vector2

Size = tuple[int, int]
Point = tuple[float, float]
Ink = tuple[int, ...]
CLEAR = (0, 0, 0, 0)


def curve(start: Point, pull: Point, end: Point) -> list[Point]:
    a, b, c = map(Vector2, (start, pull, end))
    points = (a.lerp(b, n / 14).lerp(b.lerp(c, n / 14), n / 14) for n in range(15))
    return [(point.x, point.y) for point in points]


def around(centre: Point, radius: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    turn = math.radians(degrees)
    return centre[0] + radius * math.sin(turn), centre[1] - radius * math.cos(turn)


class Sketch:
    def __init__(self, size: Size, units: float = 100) -> None:
        """It is `units` wide."""
        self._size, fineness = size, 2 if size[0] > 150 else 4
        self._surface = Surface((size[0] * fineness, size[1] * fineness), pygame.SRCALPHA)
        self._scale = self._surface.width / units

    def _scaled(self, points: Iterable[Point]) -> list[Vector2]:
        return [Vector2(point) * self._scale for point in points]

    def shape(self, ink: Ink, *points: Point) -> None:
        pygame.draw.polygon(self._surface, ink, self._scaled(points))

    def disc(self, ink: Ink, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, ink, Vector2(centre) * self._scale, radius * self._scale)

    def block(
        self, ink: Ink, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> None:
        area = [round(part * self._scale) for part in (x, y, width, height)]
        pygame.draw.rect(self._surface, ink, area, border_radius=round(radius * self._scale))

    def line(self, ink: Ink, width: float, *points: Point) -> None:
        for start, end in zip(map(Vector2, points), map(Vector2, points[1:]), strict=False):
            if start != end:
                side = (end - start).normalize().rotate(90) * width / 2
                corners = start + side, end + side, end - side, start - side
                self.shape(ink, *((corner.x, corner.y) for corner in corners))
        for point in points:
            self.disc(ink, point, width / 2)

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, self._size)
