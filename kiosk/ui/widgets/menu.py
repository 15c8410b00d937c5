"""A list: STAND moves down, ROLL chooses, FIX goes back."""

from collections.abc import Callable
from dataclasses import dataclass

from hardware.buttons import Button
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_left, rows
from kiosk.ui.screen import Action, Actions, Run, Screen, ScreenStack
from kiosk.ui.theme import BRASS, CHALK, INK, MIST

_LEAST_ROW = 56


@dataclass(frozen=True)
class Item:
    label: str
    hint: str
    choose: Run
    value: str = ""
    once: bool = False


class Menu(Screen):
    def __init__(
        self, screens: ScreenStack, title: str, items: Callable[[], list[Item]], start: str = ""
    ) -> None:
        """`items` is asked afresh each time, so that labels and values stay true."""
        self.title, self._screens, self._make_items = title, screens, items
        self._place, self._label = 0, start

    def _items(self) -> list[Item]:
        """Keeps to the same label, so that an item appearing above does not change a press."""
        items = self._make_items() or [Item("Nothing here yet", "", self._screens.back.run)]
        labels = [item.label for item in items]
        if labels[self._place : self._place + 1] != [self._label]:
            self._place = labels.index(self._label) if self._label in labels else 0
        self._label = labels[self._place]
        return items

    @property
    def selected(self) -> Item:
        return self._items()[self._place]

    def _move_to(self, place: int) -> None:
        items = self._items()
        self._place = place % len(items)
        self._label = items[self._place].label

    def _choosing(self, place: int, item: Item) -> Action:
        def choose(now: float) -> None:
            self._move_to(place)
            item.choose(now)

        return Action("Choose" if item.value else item.label, choose, once=item.once)

    def actions(self, now: float) -> Actions:
        item = self.selected
        return {
            Button.ROLL: self._choosing(self._place, item),
            Button.STAND: Action("Next", lambda now: self._move_to(self._place + 1)),
            Button.FIX: self._screens.back,
        }

    def draw(self, page: Page, now: float) -> None:
        painter, area, items = page.painter, page.panel(self.title), self._items()
        area = centred(area.center, min(area.width, 900), area.height)
        room = int(area.height // _LEAST_ROW)
        first = self._place // room * room
        if len(items) > room:
            area, edge = cut_left(area, area.width - 64)
            count = f"{first // room + 1}/{(len(items) - 1) // room + 1}"
            painter.text(count, centred(edge.center, 60, 30), 24, MIST)
            onwards = first + room if first + room < len(items) else 0
            painter.art(shapes.arrow, centred((edge.centerx, edge.centery + 40), 40), BRASS, 180)
            page.spots.append((edge, Action("More", lambda now: self._move_to(onwards))))
        boxes = rows(area, min(len(items), room), 4, 84)
        for place, (item, row) in enumerate(zip(items[first:], boxes, strict=False), first):
            chosen = place == self._place
            if chosen:
                painter.box(row, CHALK)
                painter.art(shapes.helm, centred((row.x + 30, row.centery), 36), INK)
            words = cut_left(row.inflate(-40, -2), 42)[1]
            label, value = cut_left(words, words.width * (0.6 if item.value else 1))
            painter.text(item.label, label, 36, INK if chosen else CHALK, "left")
            painter.text(item.value, value, 34, INK if chosen else BRASS, "right")
            page.spots.append((row, self._choosing(place, item)))
        page.say(items[self._place].hint)
