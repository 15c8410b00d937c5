"""A list of choices, and groups of them."""

from collections.abc import Callable
from itertools import chain

from pygame import FRect

from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, centred, columns, cut_left, rows
from kiosk.ui.screen import Action, ScreenStack
from kiosk.ui.switches import Arrow
from kiosk.ui.theme import BRASS, CHALK, INK, MIST
from kiosk.ui.widgets.chooser import Chooser, Item

_LEAST_ROW, _MOST_LETTERS_IN_HALF = 56, 42


def _draw_item(painter: Painter, item: Item, row: FRect, chosen: bool) -> None:
    if chosen:
        painter.box(row, BRASS)
        painter.art(shapes.helm, centred((row.x + 30, row.centery), 36), INK)
    words = cut_left(row.inflate(-40, -2), 42)[1]
    if item.inside:
        words, edge = cut_left(words, words.width - 32)
        painter.art(shapes.arrow, centred(edge.center, 28), INK if chosen else BRASS, 90)
    share = min(max(len(item.label) / len(item.label + item.value), 0.35), 0.7) if item.value else 1
    label, value = cut_left(words, words.width * share)
    painter.text(item.label, label, 36, INK if chosen else CHALK, "left")
    painter.text(item.value, value, 34, INK if chosen else BRASS, "right")


class Menu(Chooser):
    def move(self, arrow: Arrow, now: float) -> None:
        self._move_to(self.place + sum(arrow.value))

    def _lay_out(self, page: Page, area: FRect, items: list[Item]) -> dict[int, FRect]:
        """One column if that fits, or else two of short labels on a wide screen, or else pages."""
        painter, room, count = page.painter, int(area.height // _LEAST_ROW), len(items)
        are_short = all(len(item.label + item.value) <= _MOST_LETTERS_IN_HALF for item in items)
        if room < count <= 2 * room and are_short and not page.upright:
            halves = (rows(half, -(-count // 2), 4, 84) for half in columns(area, 2, 16))
            return dict(zip(range(count), chain(*halves), strict=False))
        area = centred(area.center, min(area.width, 900), area.height)
        first = self.place // room * room
        if count > room:
            area, edge = cut_left(area, area.width - 64)
            pages = f"{first // room + 1}/{(count - 1) // room + 1}"
            painter.text(pages, centred(edge.center, 60, 30), 24, MIST)
            onwards = first + room if first + room < count else 0
            painter.art(shapes.arrow, centred((edge.centerx, edge.centery + 40), 40), BRASS, 180)
            page.spots.append((edge, Action("", lambda now: self._move_to(onwards))))
        return dict(zip(range(first, count), rows(area, min(count, room), 4, 84), strict=False))

    def draw(self, page: Page, now: float) -> None:
        items = self.items
        boxes = self._lay_out(page, page.panel(self.title), items)
        for place, row in boxes.items():
            _draw_item(page.painter, items[place], row, place == self.place)
        self._offer(page, items, boxes)
        item = items[self.place]
        contents = (each.label for each in item.inside()) if item.inside else ()
        page.say(item.hint or " · ".join(contents))


def group(
    screens: ScreenStack, title: str, items: Callable[[], list[Item]], hint: str = ""
) -> Item:
    """An item that opens a menu of more. With no hint, the message lists what is in it."""
    return Item(title, hint, lambda now: screens.push(Menu(screens, title, items)), inside=items)


def open_list(screens: ScreenStack, title: str, items: list[Item]) -> None:
    """For a menu whose items do not change while it is open."""
    screens.push(Menu(screens, title, lambda: items))
