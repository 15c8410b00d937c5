"""Figures in columns, under a row of headings and beside a column of names."""

from collections.abc import Sequence

from pygame import FRect

from kiosk.ui.painter import Painter, columns, cut_left, cut_top, rows
from kiosk.ui.theme import BRASS, CHALK, MIST, RAISED


def draw_grid(painter: Painter, area: FRect, lines: Sequence[Sequence[str]]) -> None:
    heading, area = cut_top(area, 40 if area.width > 900 else 80)
    boxes = [heading, *rows(area, len(lines) - 1, 2, 76)]
    for place, ((name, *figures), row) in enumerate(zip(lines, boxes, strict=True)):
        if place % 2:
            painter.box(row, RAISED, 8)
        label, rest = cut_left(row.inflate(-20, 0), row.width * 0.26)
        painter.text(name, label, 34, BRASS, "left")
        for words, box in zip(figures, columns(rest, len(figures), 6), strict=True):
            painter.text(words, box, 32 if place else 24, CHALK if place else MIST)
