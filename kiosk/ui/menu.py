"""The one menu widget: STAND moves down, ROLL chooses, FIX goes back."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from hardware.buttons import Button
from kiosk.ui.painter import BRASS, CHALK, INK, Painter
from kiosk.ui.screen import BODY, Action, Actions, Screen, draw_message, draw_page


@dataclass(frozen=True)
class Item:
    label: str
    hint: str
    choose: Callable[[float], None]
    value: str = ""


class Menu(Screen):
    def __init__(self, title: str, items: Callable[[], list[Item]], back: Action | None) -> None:
        """`items` is asked afresh each time, so that labels and values stay true."""
        self.title = title
        self._items, self._back = items, back
        self._label = items()[0].label

    @property
    def selected(self) -> Item:
        # By label, so that an item appearing above does not change what a press means.
        items = self._items()
        return next((item for item in items if item.label == self._label), items[0])

    def _move_down(self, now: float) -> None:
        labels = [item.label for item in self._items()]
        self._label = labels[(labels.index(self.selected.label) + 1) % len(labels)]

    def actions(self, now: float) -> Actions:
        item = self.selected
        actions = {
            Button.ROLL: Action("Change" if item.value else item.label, item.choose),
            Button.STAND: Action("Next", self._move_down),
        }
        return actions | ({Button.FIX: self._back} if self._back else {})

    def draw(self, painter: Painter, now: float) -> None:
        draw_page(painter, self.title)
        items, selected = self._items(), self.selected
        height = min((BODY.height - 104) / len(items), 76)
        for place, item in enumerate(items):
            row = FRect(BODY.centerx - 360, BODY.top + 90 + place * height, 720, height - 6)
            chosen = item.label == selected.label
            if chosen:
                painter.box(row, CHALK)
            painter.text(item.label, row.inflate(-48, 0), 52, INK if chosen else CHALK, "left")
            painter.text(item.value, row.inflate(-48, 0), 52, INK if chosen else BRASS, "right")
        draw_message(painter, selected.hint)
