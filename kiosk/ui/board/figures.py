"""The largest numbers on the screen, and the pot as a heap of tokens."""

import math

from pygame import FRect

from kiosk.present.figures import Figure
from kiosk.ui.art import shapes
from kiosk.ui.painter import Painter, centred, columns, cut_left, cut_right, cut_top, eased
from kiosk.ui.theme import BRASS, CHALK, NIGHT

_MOST_TOKENS, _LARGEST_TOKEN = 66, 52
_DROP_SECONDS, _BETWEEN_TOKENS = 0.5, 0.08


def _draw_heap(painter: Painter, area: FRect, tokens: int, before: int, age: float) -> None:
    """A pyramid. Those that have been added since there were `before` drop in one by one."""
    tokens = min(tokens, _MOST_TOKENS)
    base = math.ceil((math.sqrt(8 * tokens + 1) - 1) / 2)
    side = min(_LARGEST_TOKEN, area.width / (base * 0.8 + 0.2), area.height / (base * 0.4 + 0.6))
    places = ((layer, place) for layer in range(base) for place in range(base - layer))
    for n, (layer, place) in zip(range(tokens), places, strict=False):
        x = area.centerx + (place - (base - layer - 1) / 2) * side * 0.8
        y = area.bottom - side * (0.5 + layer * 0.4)
        share = 1 if n < before else (age - (n - before) * _BETWEEN_TOKENS) / _DROP_SECONDS
        painter.moving |= share < 1
        if share > 0:
            painter.art(shapes.coin, centred((x, y - 60 * (1 - eased(share))), side))


def room_for_figures(area: FRect, figures: tuple[Figure, ...], seats: int) -> tuple[FRect, FRect]:
    """With what is left for the lanes below them."""
    top, rest = cut_top(area, (128 if seats < 6 else 88) * bool(figures))
    return top, cut_top(rest, 6 * bool(figures))[1]


def draw_figures(
    painter: Painter, figures: tuple[Figure, ...], area: FRect, pot: int = 999, age: float = 0
) -> None:
    """`pot` is what it held `age` seconds ago."""
    for figure, box in zip(figures, columns(area, len(figures) or 1, 6), strict=False):
        painter.box(box, NIGHT, 14)
        painter.box(box, BRASS, 14, outline=3)
        inside, number = box.inflate(-30, 0), str(figure.number)
        width = min(box.height * 0.54 * len(number) + 10, inside.width * 0.6)
        words, digits = cut_right(inside, width)
        words = words.inflate(-6, -14).move(-3, 0)
        if figure.is_tokens:
            is_wide = words.width > 240
            words, heap = cut_left(words, 130) if is_wide else cut_top(words, words.height * 0.36)
            _draw_heap(painter, heap, figure.number, pot, age)
        painter.text(figure.label, words, 68 if len(figures) == 1 else 42, CHALK, "left", True)
        painter.text(number, digits, box.height, BRASS, "right", heavy=True)
