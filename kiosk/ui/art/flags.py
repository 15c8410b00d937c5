"""The players' flags."""

from pygame import Surface

from kiosk.present.flags import Flag, Pattern
from kiosk.ui.art.sketch import Point, Size, Sketch, around
from kiosk.ui.theme import CHALK, NIGHT

ASPECT = 10 / 7
_WIDTH, _HEIGHT = 100, 70


def _block(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


_DARK_PARTS: dict[Pattern, list[list[Point]]] = {
    Pattern.CROSS: [_block(40, 0, 60, 70), _block(0, 25, 100, 45)],
    Pattern.DISC: [[around((50, 35), 22, degrees) for degrees in range(0, 360, 10)]],
    Pattern.SALTIRE: [
        [(0, 0), (14, 0), (100, 60), (100, 70), (86, 70), (0, 10)],
        [(100, 0), (86, 0), (0, 60), (0, 70), (14, 70), (100, 10)],
    ],
    Pattern.BAND: [_block(0, 23, 100, 47)],
    Pattern.QUARTERS: [_block(0, 0, 50, 35), _block(50, 35, 100, 70)],
    Pattern.DIAMOND: [
        [(0, 0), (50, 0), (0, 35)],
        [(100, 0), (50, 0), (100, 35)],
        [(0, 70), (50, 70), (0, 35)],
        [(100, 70), (50, 70), (100, 35)],
    ],
    Pattern.BARS: [_block(20, 0, 40, 70), _block(60, 0, 80, 70)],
    Pattern.SLOPE: [[(0, 70), (100, 0), (100, 70)]],
    Pattern.FRAME: [
        *(_block(16, y, 84, y + 10) for y in (13, 47)),
        *(_block(x, 13, x + 10, 57) for x in (16, 74)),
    ],
    Pattern.HALF: [_block(50, 0, 100, 70)],
    Pattern.WEDGE: [[(0, 0), (62, 35), (0, 70)]],
}


def flag(size: Size, own: Flag) -> Surface:
    """Edged in light and dark, so that it shows on its own colour and on the night alike."""
    sketch = Sketch(size, _WIDTH)
    sketch.shape(own.colour, *_block(0, 0, _WIDTH, _HEIGHT + 2))
    for part in _DARK_PARTS[own.pattern]:
        sketch.shape(NIGHT, *part)
    edge = _block(0, 0, _WIDTH, _WIDTH * size[1] / size[0])
    sketch.line(CHALK, 9, *edge, edge[0])
    sketch.line(NIGHT, 4, *edge, edge[0])
    return sketch.finish()
