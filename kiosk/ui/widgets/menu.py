"""A list of choices, a page at a time."""

from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_left, rows
from kiosk.ui.screen import Action, ScreenStack
from kiosk.ui.switches import Arrow
from kiosk.ui.theme import BRASS, CHALK, INK, MIST
from kiosk.ui.widgets.chooser import Chooser, Item

_LEAST_ROW = 56


class Menu(Chooser):
    def move(self, arrow: Arrow, now: float) -> None:
        self._move_to(self.place + sum(arrow.value))

    def draw(self, page: Page, now: float) -> None:
        painter, area, items = page.painter, page.panel(self.title), self.items
        area = centred(area.center, min(area.width, 900), area.height)
        room = int(area.height // _LEAST_ROW)
        first = self.place // room * room
        if len(items) > room:
            area, edge = cut_left(area, area.width - 64)
            count = f"{first // room + 1}/{(len(items) - 1) // room + 1}"
            painter.text(count, centred(edge.center, 60, 30), 24, MIST)
            onwards = first + room if first + room < len(items) else 0
            painter.art(shapes.arrow, centred((edge.centerx, edge.centery + 40), 40), BRASS, 180)
            page.spots.append((edge, Action("", lambda now: self._move_to(onwards))))
        lines = rows(area, min(len(items), room), 4, 84)
        boxes = dict(zip(range(first, len(items)), lines, strict=False))
        for place, row in boxes.items():
            item, chosen = items[place], place == self.place
            if chosen:
                painter.box(row, BRASS)
                painter.art(shapes.helm, centred((row.x + 30, row.centery), 36), INK)
            words = cut_left(row.inflate(-40, -2), 42)[1]
            label, value = cut_left(words, words.width * (0.6 if item.value else 1))
            painter.text(item.label, label, 36, INK if chosen else CHALK, "left")
            painter.text(item.value, value, 34, INK if chosen else BRASS, "right")
        self._offer(page, items, boxes)
        page.say(items[self.place].hint)


def open_list(screens: ScreenStack, title: str, items: list[Item]) -> None:
    """For a menu whose items do not change while it is open."""
    screens.push(Menu(screens, title, lambda: items))
