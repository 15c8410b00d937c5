"""Screens describe a whole frame each time; only the parts that changed are drawn.

Places are on a stage of at least 1200x720 units, or 720x1200 upright, scaled to fill the surface.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar, cast

import pygame
from pygame import FRect, Rect, Surface

from kiosk.log_file import LoggedThreadPool
from kiosk.ui.art.shapes import gradient, rounded
from kiosk.ui.lettering import OVERHANG, Align, lettering
from kiosk.ui.theme import CHALK, DEEP, NIGHT, Colour

Point = tuple[float, float]
Size = tuple[int, int]
Box = tuple[float, float, float, float]
Result = TypeVar("Result")
_SHORT, _LONG = 720, 1200
_CACHE_SCREENS = 4  # sprites are kept up to this many times the surface's own pixels
_MOST_PREPARED = 16
_PREPARING = LoggedThreadPool(1, "art")


class DrawCall(NamedTuple):
    draw: Callable[..., None]
    box: Box
    details: tuple[Any, ...]


class Painter:
    def __init__(self, surface: Surface, palette: Mapping[Colour, Colour] | None = None) -> None:
        """Boxes and words take the `palette`'s colours in place of their own."""
        self._palette = palette or {}
        self.surface, self.size = surface, surface.get_size()
        self.scale = min(min(self.size) / _SHORT, max(self.size) / _LONG)
        self.stage = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.moving = False
        """Set by a screen that wants the next frame too."""
        self.has_effects = True
        """False on a machine that is too slow for what is only decoration."""
        self.calls: list[DrawCall] = []
        self._reach: list[FRect] = []
        self._drawn: dict[DrawCall, FRect] | None = None
        self._backdrop = Surface(self.size, 0, surface)
        self._backdrop.blit(gradient(self.size, self._own(NIGHT), self._own(DEEP)))
        self._sprites: OrderedDict[Hashable, tuple[Surface, Size]] = OrderedDict()
        self._prepared: dict[Hashable, Future[Any]] = {}
        self._live: tuple[object, Surface] | None = None
        self._parts: dict[object, tuple[object, list[DrawCall], list[FRect], object]] = {}
        self._room = _CACHE_SCREENS * surface.width * surface.height

    def _own(self, colour: Colour) -> Colour:
        return self._palette.get(colour, colour)

    def begin(self) -> None:
        self.calls, self._reach, self.moving = [], [], False

    def _add(
        self, draw: Callable[..., None], box: FRect, *details: object, spill: float = 0
    ) -> None:
        self.calls.append(DrawCall(draw, (box.x, box.y, box.w, box.h), details))
        self._reach.append(box.inflate(4, 4 + 2 * spill))

    def part(self, paint: Callable[..., Result], *given: object) -> Result:
        """For `paint(painter, *given)`, which is not called again while it is given the same."""
        last = self._parts.get(paint)
        if last and last[0] == given:
            self.calls += last[1]
            self._reach += last[2]
        else:
            start = len(self.calls)
            result = paint(self, *given)
            last = self._parts[paint] = given, self.calls[start:], self._reach[start:], result
        return cast(Result, last[3])

    def box(self, box: FRect, colour: Colour, radius: float = 12, outline: float = 0) -> None:
        self._add(Painter._draw_box, box, self._own(colour), radius, outline)

    def art(
        self, make: Callable[..., Surface | tuple[Surface, Size]], box: FRect, *details: Hashable
    ) -> None:
        """`make` is given the size in pixels, then the details. What it gives is kept."""
        self._add(Painter._draw_art, box, make, *details)

    def ground(self, make: Callable[..., Surface], box: FRect, *details: Hashable) -> None:
        """Large art with only the backdrop behind it. They are kept as one, to spare blending."""
        self._add(Painter._draw_ground, box, make, *details)

    def prepare(self, make: Callable[..., Any], box: FRect, *details: Hashable) -> None:
        """Has `art` made on another thread, ahead of the frame that will need it."""
        key = make, (self.pixels(box).size, *details)
        is_new = key not in self._sprites and key not in self._prepared
        if is_new and len(self._prepared) < _MOST_PREPARED:
            self._prepared[key] = _PREPARING.submit(make, *key[1])

    def prepare_ground(self, make: Callable[..., Surface], box: FRect, *details: Hashable) -> None:
        self.prepare(self._on_backdrop, box, self.pixels(box).topleft, make, *details)

    def live(self, make: Callable[..., Surface], box: FRect, *details: Hashable) -> None:
        """For a picture that will not come again."""
        self._add(Painter._draw_live, box, make, *details)

    def text(
        self,
        words: str,
        box: FRect,
        size: float,
        colour: Colour = CHALK,
        align: Align = "centre",
        heavy: bool = False,
    ) -> None:
        if words.strip():
            details = words, round(size * self.scale), self._own(colour), align, heavy
            self._add(Painter._draw_text, box, *details, spill=size * OVERHANG)

    def pixels(self, box: Box | FRect) -> Rect:
        x, y, width, height = (round(part * self.scale) for part in box)
        return Rect(x, y, max(width, 1), max(height, 1))

    def forget(self) -> None:
        """The surface no longer holds the last frame."""
        self._drawn = None

    def finish(self) -> list[Rect]:
        """Draws, and gives the areas that changed."""
        now, before = dict(zip(self.calls, self._reach, strict=True)), self._drawn
        changed = [self.stage]
        if before is not None:
            changed = [now.get(call) or before[call] for call in now.keys() ^ before.keys()]
        self._drawn, areas = now, []
        for area in _merged(changed):
            self.surface.set_clip(self.pixels(area).inflate(2, 2))
            clip = self.surface.get_clip()
            calls = [
                self.calls[n]
                for n in area.inflate(4 / self.scale, 4 / self.scale).collidelistall(self._reach)
            ]
            if not (
                calls
                and calls[0].draw is Painter._draw_ground
                and self.pixels(calls[0].box).contains(clip)
            ):
                self.surface.blit(self._backdrop, clip, clip)
            for draw, box, details in calls:
                draw(self, self.pixels(box), *details)
            areas.append(clip)
        self.surface.set_clip(None)
        return [area for area in areas if area]

    def _sprite(self, make: Callable[..., Any], *details: Hashable) -> tuple[Surface, Size]:
        key = make, details
        if key in self._sprites:
            self._sprites.move_to_end(key)
            return self._sprites[key]
        coming = self._prepared.pop(key, None)
        made = coming.result() if coming and not coming.cancel() else make(*details)
        sprite = self._sprites[key] = made if isinstance(made, tuple) else (made, (0, 0))
        self._room -= sprite[0].width * sprite[0].height
        while self._room < 0:
            oldest, _ = self._sprites.popitem(last=False)[1]
            self._room += oldest.width * oldest.height
        return sprite

    def _draw_art(self, area: Rect, make: Callable[..., Any], *details: Hashable) -> None:
        picture, offset = self._sprite(make, area.size, *details)
        self.surface.blit(picture, area.move(offset))

    def _draw_ground(self, area: Rect, *details: Hashable) -> None:
        self._draw_art(area, self._on_backdrop, area.topleft, *details)

    def _on_backdrop(
        self, size: Size, place: Size, make: Callable[..., Surface], *details: Hashable
    ) -> Surface:
        ground = Surface(size, 0, self.surface)
        ground.blit(self._backdrop, (0, 0), (place, size))
        ground.blit(make(size, *details))
        return ground

    def _draw_text(self, area: Rect, *details: Hashable) -> None:
        self._draw_art(area, lettering, *details)

    def _draw_live(self, area: Rect, make: Callable[..., Surface], *details: Hashable) -> None:
        if not self._live or self._live[0] != (make, area.size, details):
            self._live = (make, area.size, details), make(area.size, *details)
        self.surface.blit(self._live[1], area)

    def _draw_box(self, area: Rect, colour: Colour, radius: float, outline: float) -> None:
        """Smooth corners from one small sprite, and plain fills between them."""
        r = min(round(radius * self.scale), area.w // 2, area.h // 2)
        line = max(round(outline * self.scale), 1) if outline else 0
        if r:
            ring, _ = self._sprite(rounded, (2 * r, 2 * r), colour, line)
            for x, across in ((area.left, 0), (area.right - r, r)):
                for y, down in ((area.top, 0), (area.bottom - r, r)):
                    self.surface.blit(ring, (x, y), (across, down, r, r))
        tall, wide = line or r, line or area.w // 2 + 1
        for part in (
            (area.left + r, area.top, area.w - 2 * r, tall),
            (area.left + r, area.bottom - tall, area.w - 2 * r, tall),
            (area.left, area.top + r, wide, area.h - 2 * r),
            (area.right - wide, area.top + r, wide, area.h - 2 * r),
        ):
            pygame.draw.rect(self.surface, colour, part)


def _merged(areas: list[FRect]) -> list[FRect]:
    merged: list[FRect] = []
    for area in areas:
        while (index := area.collidelist(merged)) >= 0:
            area = area.union(merged.pop(index))
        merged.append(area)
    return merged


def centred(centre: Point, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def columns(area: FRect, count: int, gap: float = 0) -> list[FRect]:
    pitch = (area.width + gap) / count
    return [FRect(area.x + n * pitch, area.y, pitch - gap, area.h) for n in range(count)]


def rows(area: FRect, count: int, gap: float = 0, tallest: float = 1000) -> list[FRect]:
    pitch = min((area.height + gap) / count, tallest)
    return [FRect(area.x, area.y + n * pitch, area.w, pitch - gap) for n in range(count)]


def cut_top(area: FRect, height: float) -> tuple[FRect, FRect]:
    return FRect(area.x, area.y, area.w, height), FRect(
        area.x, area.y + height, area.w, area.h - height
    )


def cut_left(area: FRect, width: float) -> tuple[FRect, FRect]:
    return FRect(area.x, area.y, width, area.h), FRect(
        area.x + width, area.y, area.w - width, area.h
    )


def cut_right(area: FRect, width: float) -> tuple[FRect, FRect]:
    return cut_left(area, area.width - width)


def eased(share: float) -> float:
    return 1 - (1 - min(max(share, 0), 1)) ** 3
