"""A cursor over some items: green chooses, yellow moves on, red goes back."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from pygame import FRect, Vector2

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.page import Page
from kiosk.ui.screen import Action, Actions, Run, Screen, ScreenStack
from kiosk.ui.switches import Arrow

_OFF_LINE_COST = 3
"""An arrow prefers what is in line with the cursor to what is merely near."""


@dataclass(frozen=True)
class Item:
    label: str
    hint: str
    choose: Run
    value: str = ""
    once: bool = False
    held: bool = False
    verb: str = ""
    """What the legend says, if not the label."""
    faces: tuple[int, ...] = ()
    """On a keypad, these dice are drawn as well."""
    inside: "Callable[[], list[Item]] | None" = None
    """The items of the group that it opens."""


class Chooser(Screen):
    def __init__(
        self, screens: ScreenStack, title: str, items: Callable[[], list[Item]], start: str = ""
    ) -> None:
        """`items` is asked afresh each time, so that labels and values stay true."""
        self.title, self._screens, self._make_items = title, screens, items
        self.place, self._label = 0, start
        self._boxes: dict[int, FRect] = {}

    @property
    def items(self) -> list[Item]:
        """Keeps to the same label, so that an item appearing above does not change a press."""
        items = self._make_items() or [Item(tr("Nothing here yet"), "", self._screens.back.run)]
        labels = [item.label for item in items]
        if labels[self.place : self.place + 1] != [self._label]:
            self.place = labels.index(self._label) if self._label in labels else 0
        self._label = labels[self.place]
        return items

    @property
    def selected(self) -> Item:
        return self.items[self.place]

    @property
    def position(self) -> Hashable:
        return self.title, self._label

    @property
    def aloud(self) -> tuple[str, ...]:
        return self.selected.label, self.selected.value

    def _move_to(self, place: int) -> None:
        items = self.items
        self.place = place % len(items)
        self._label = items[self.place].label

    def _choosing(self, place: int, item: Item) -> Action:
        def choose(now: float) -> None:
            self._move_to(place)
            item.choose(now)

        label = item.verb or (tr("Choose") if item.value else item.label)
        return Action(label, choose, once=item.once, held=item.held)

    def _back(self) -> Action:
        return self._screens.back

    def actions(self, now: float) -> Actions:
        item = self.selected
        return {
            Button.ROLL: self._choosing(self.place, item),
            Button.STAND: Action(
                tr("Next"), lambda now: self._move_to(self.place + 1), repeats=True
            ),
            Button.FIX: self._back(),
        }

    def move(self, arrow: Arrow, now: float) -> None:
        """To the nearest item in that direction, or else along the list."""
        way, here = Vector2(arrow.value), self._boxes.get(self.place, FRect())
        offsets = {place: Vector2(box.center) - here.center for place, box in self._boxes.items()}
        costs = {
            place: offset.dot(way) + _OFF_LINE_COST * abs(offset.cross(way))
            for place, offset in offsets.items()
            if here and offset.dot(way) > here.height / 2
        }
        self._move_to(min(costs, key=costs.__getitem__, default=self.place + sum(arrow.value)))

    def _offer(self, page: Page, items: list[Item], boxes: dict[int, FRect]) -> None:
        """Says where the items were drawn, for touches and arrows."""
        self._boxes = boxes
        page.spots += [(box, self._choosing(place, items[place])) for place, box in boxes.items()]
