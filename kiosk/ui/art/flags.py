"""The players' flags."""

from pygame import Surface

from kiosk.present.flags import DARK_PARTS, Flag, block
from kiosk.ui.art.sketch import Size, Sketch
from kiosk.ui.theme import CHALK, NIGHT

ASPECT = 10 / 7
_WIDTH, _HEIGHT = 100, 70


def flag(size: Size, own: Flag) -> Surface:
    """Edged in light and dark, so that it shows on its own colour and on the night alike."""
    sketch = Sketch(size, _WIDTH)
    sketch.shape(own.colour, *block(0, 0, _WIDTH, _HEIGHT + 2))
    for part in DARK_PARTS[own.pattern]:
        sketch.shape(NIGHT, *part)
    edge = block(0, 0, _WIDTH, _WIDTH * size[1] / size[0])
    sketch.line(CHALK, 9, *edge, edge[0])
    sketch.line(NIGHT, 4, *edge, edge[0])
    return sketch.finish()
