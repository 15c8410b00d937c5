"""The largest numbers on the screen, and the pot as a heap of tokens."""

from pygame import FRect

from kiosk.present.figures import Figure
from kiosk.ui.art import shapes
from kiosk.ui.painter import Painter, centred, columns, cut_right, cut_top, eased
from kiosk.ui.theme import BRASS, CHALK, NIGHT

_MOST_TOKENS, _TOKEN = 60, 26
_DROP_SECONDS, _BETWEEN_TOKENS = 0.5, 0.08


def _draw_heap(painter: Painter, area: FRect, tokens: int, before: int, age: float) -> None:
    """Those that have been added since there were `before` drop in, one after another."""
    across = max(int(area.width // (_TOKEN * 0.8)), 1)
    layers = max(-(-min(tokens, _MOST_TOKENS) // across), 4)
    for n in range(min(tokens, _MOST_TOKENS)):
        layer, place = divmod(n, across)
        x = area.x + _TOKEN / 2 + (place + layer % 2 * 0.4) * _TOKEN * 0.74
        y = area.bottom - _TOKEN / 2 - layer * max(area.height - _TOKEN, 0) / (layers - 1)
        share = 1 if n < before else (age - (n - before) * _BETWEEN_TOKENS) / _DROP_SECONDS
        painter.moving |= share < 1
        if share > 0:
            painter.art(shapes.coin, centred((x, y - 60 * (1 - eased(share))), _TOKEN))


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
            words, heap = cut_top(words, words.height * 0.42)
            _draw_heap(painter, heap, figure.number, pot, age)
        painter.text(figure.label, words, 68 if len(figures) == 1 else 42, CHALK, "left", True)
        painter.text(number, digits, box.height, BRASS, "right", heavy=True)
