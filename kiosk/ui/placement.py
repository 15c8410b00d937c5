"""Where the page goes on the display: turned, inside a margin, and dim and moving when idle."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface, Vector2

from kiosk.settings.values import Settings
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
    table_top: bool = False
    """The page is shown twice, facing each end of the screen."""

    @classmethod
    def of(cls, settings: Settings, seconds_at_rest: float | None) -> "Placement":
        in_use = cls(settings.rotation, settings.margin, None, settings.table_top)
        if seconds_at_rest is None:
            return in_use
        moves = seconds_at_rest // _MOVE_SECONDS
        # The two rates have no common period, so no place is ever visited twice.
        return in_use._replace(drift=(math.sin(moves), math.sin(moves * math.sqrt(0.5))))

    def _area(self, display: Size) -> Rect:
        safe = FRect((0, 0), display).scale_by(1 - self.margin / 50)
        area = safe.scale_by(_RESTING_SCALE if self.drift else 1)
        across, down = self.drift or (0, 0)
        area.move_ip(across * (safe.w - area.w) / 2, down * (safe.h - area.h) / 2)
        return Rect(area.topleft, [max(round(side), _LEAST_PIXELS) for side in area.size])

    def _views(self, display: Size) -> list[tuple[Rect, int]]:
        """Each place where the page is shown, with how far it is turned."""
        area = self._area(display)
        if not self.table_top:
            return [(area, self.rotation)]
        if area.width > area.height:
            half = Rect(area.topleft, (area.width // 2, area.height))
            return [(half, 90), (half.move(half.width, 0), 270)]
        half = Rect(area.topleft, (area.width, area.height // 2))
        return [(half, 180), (half.move(0, half.height), 0)]

    def canvas_size(self, display: Size) -> Size:
        area, rotation = self._views(display)[0]
        return (area.height, area.width) if rotation % 180 else area.size

    def fills(self, display: Size) -> bool:
        """If so, the page is drawn straight on the display."""
        return not self.rotation and self.canvas_size(display) == display

    def to_canvas(self, pixel: Point, display: Size) -> Vector2:
        offsets = (
            (pixel - Vector2(FRect(area).center), turn) for area, turn in self._views(display)
        )
        from_middle, rotation = min(offsets, key=lambda offset: offset[0].length())
        return from_middle.rotate(-rotation) + Vector2(self.canvas_size(display)) / 2

    def copy(self, canvas: Surface, part: Rect, display: Surface) -> Iterator[Rect]:
        """Gives where it went."""
        for area, rotation in self._views(display.size):
            picture = pygame.transform.rotate(canvas.subsurface(part), -rotation)
            if self.drift:
                picture.fill(_RESTING_LIGHT, special_flags=pygame.BLEND_RGB_MULT)
            from_middle = FRect(part).center - Vector2(canvas.size) / 2
            middle = from_middle.rotate(rotation) + FRect(area).center
            yield display.blit(picture, round(middle - Vector2(picture.size) / 2))
