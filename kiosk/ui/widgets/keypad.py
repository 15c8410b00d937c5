"""Keys in a grid. The steps are small, so red goes back one key, and leaves from the first."""

from collections.abc import Sequence

from pygame import FRect

from kiosk.text.language import tr
from kiosk.ui.art.dice import die
from kiosk.ui.painter import Painter, centred, columns, cut_top, rows
from kiosk.ui.screen import Action
from kiosk.ui.theme import BRASS, CHALK, INK, RAISED
from kiosk.ui.widgets.chooser import Chooser, Item

_GAP = 10


def key_boxes(area: FRect, count: int, across: int, tallest: float = 150) -> list[FRect]:
    lines = rows(area, -(-count // across), _GAP, tallest)
    return [box for line in lines for box in columns(line, across, _GAP)][:count]


def draw_keys(
    painter: Painter, items: Sequence[Item], boxes: Sequence[FRect], cursor: int | None
) -> None:
    for place, (item, box) in enumerate(zip(items, boxes, strict=True)):
        chosen, inside = place == cursor, box.inflate(-14, -10)
        painter.box(box, BRASS if chosen else RAISED)
        if item.faces:
            named = not item.label.isdecimal()
            picture, inside = cut_top(inside, inside.height * (0.55 if named else 1))
            side = min(picture.height - 8, picture.width / len(item.faces) - 8)
            row = centred(picture.center, (side + 6) * len(item.faces), side)
            for face, spot in zip(item.faces, columns(row, len(item.faces)), strict=True):
                painter.art(die, centred(spot.center, side), face)
            if not named:
                continue
        is_word = len(item.label) > 3
        size = 32 if is_word else box.height * 0.56
        painter.text(item.label, inside, size, INK if chosen else CHALK, heavy=not is_word)


class Keypad(Chooser):
    def _back(self) -> Action:
        if self.place:
            return Action(tr("Previous"), lambda now: self._move_to(self.place - 1), repeats=True)
        return self._screens.back
