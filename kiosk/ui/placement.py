"""Where the page goes on the display: turned, inside a margin, and dim and moving when idle."""

import math
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from kiosk.ui.painter import Point, Size

_LEAST_PIXELS = 160
_RESTING_SCALE = 0.7
_RESTING_LIGHT = (120, 120, 120)
"""Of 255, for each colour."""
_MOVE_SECONDS = 20.0


class Placement(NamedTuple):
    rotation: int = 0
    """Degrees clockwise."""
    margin: int = 0
    """The percentage left blank at each edge."""
    drift: Point | None = None
    """While the screen rests: how far it has wandered, from -1 to 1 across and down."""

    @classmethod
    def of(cls, rotation: int, margin: int, seconds_at_rest: float | None) -> "Placement":
        if seconds_at_rest is None:
            return cls(rotation, margin)
        moves = seconds_at_rest // _MOVE_SECONDS
        # The two rates have no common period, so no place is ever visited twice.
        return cls(rotation, margin, (math.sin(moves), math.sin(moves * math.sqrt(0.5))))

    def _area(self, display: Size) -> Rect:
        safe = FRect((0, 0), display).scale_by(1 - self.margin / 50)
        area = safe.scale_by(_RESTING_SCALE if self.drift else 1)
        across, down = self.drift or (0, 0)
        area.move_ip(across * (safe.w - area.w) / 2, down * (safe.h - area.h) / 2)
        return Rect(area.topleft, [max(round(side), _LEAST_PIXELS) for side in area.size])

    def canvas_size(self, display: Size) -> Size:
        width, height = self._area(display).size
        return (height, width) if self.rotation % 180 else (width, height)

    def fills(self, display: Size) -> bool:
        """If so, the page is drawn straight on the display."""
        return not self.rotation and self.canvas_size(display) == display

    def to_canvas(self, pixel: Point, display: Size) -> Vector2:
        from_middle = pixel - Vector2(FRect(self._area(display)).center)
        return from_middle.rotate(-self.rotation) + Vector2(self.canvas_size(display)) / 2

    def copy(self, canvas: Surface, part: Rect, display: Surface) -> Rect:
        """Gives where it went."""
        picture = pygame.transform.rotate(canvas.subsurface(part), -self.rotation)
        if self.drift:
            picture.fill(_RESTING_LIGHT, special_flags=pygame.BLEND_RGB_MULT)
        from_middle = FRect(part).center - Vector2(canvas.size) / 2
        middle = from_middle.rotate(self.rotation) + FRect(self._area(display.size)).center
        return display.blit(picture, round(middle - Vector2(picture.size) / 2))
