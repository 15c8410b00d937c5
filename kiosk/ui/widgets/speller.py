"""Spelling a name with the buttons, a finger or a keyboard."""

import unicodedata
from collections.abc import Callable, Hashable
from functools import partial
from string import ascii_uppercase, digits

from kiosk.settings.declaration import Language
from kiosk.text.language import language, tr
from kiosk.ui.page import Page
from kiosk.ui.painter import cut_top
from kiosk.ui.screen import Action, ScreenStack
from kiosk.ui.theme import BRASS
from kiosk.ui.widgets.chooser import Item
from kiosk.ui.widgets.keypad import Keypad, draw_keys, key_boxes

_OWN_LETTERS = {Language.GERMAN: "ÄÖÜß", Language.SPANISH: "ÑÁÉÍÓÚ"}
_ACCENTED = (
    *("aäáàâãåą", "cçčć", "eéèêëę", "iíìîï", "lł", "nñń", "oöóòôõø", "rř", "sßšś", "uüúùû"),
    *("yý", "zžżź"),
)
"""Each letter with the forms that the Accent key steps through."""


def _with_next_accent(letter: str) -> str:
    forms = next((forms for forms in _ACCENTED if letter.lower() in forms), letter.lower())
    forms = forms.replace("ß", "").upper() if letter.isupper() else forms
    return forms[(forms.find(letter) + 1) % len(forms)]


class Speller(Keypad):
    """The cursor goes back to Done after each letter, where red rubs out and at last leaves."""

    timeout = 60.0

    def __init__(
        self,
        screens: ScreenStack,
        title: str,
        longest: int,
        done: Callable[[str, float], object],
        text: str = "",
    ) -> None:
        super().__init__(screens, title, self._keys)
        self.text, self._longest, self._done = text, longest, done
        self._is_typed = False

    @property
    def position(self) -> Hashable:
        return self.text, self.place

    @property
    def aloud(self) -> tuple[str, ...]:
        return (self.selected.label,) if self.place else (self.text, self.selected.label)

    def _keys(self) -> list[Item]:
        def key(letter: str) -> Item:
            return Item(
                letter, "", partial(self._take, letter), verb=tr("Add {letter}", letter=letter)
            )

        return [
            Item(tr("Done"), "", self._finish, once=True),
            *map(key, ascii_uppercase + _OWN_LETTERS.get(language(), "")),
            Item(tr("Space"), "", partial(self._take, " ")),
            Item("áöñ", "", partial(self._alter, _with_next_accent), verb=tr("Add an accent")),
            Item("a/A", "", partial(self._alter, str.swapcase), verb=tr("Small or capital")),
            *map(key, "&'-." + digits),
        ]

    def _back(self) -> Action:
        if self.text and not self.place:
            return Action(tr("Rub out"), partial(self._alter, lambda letter: ""), repeats=True)
        return super()._back()

    def _finish(self, now: float) -> None:
        self._screens.pop()
        self._done(self.text.strip(), now)

    def _alter(self, change: Callable[[str], str], now: float) -> None:
        if self.text:
            self.text = self.text[:-1] + change(self.text[-1])[:1]

    def _take(self, letter: str, now: float) -> None:
        self._is_typed = False
        self._add(letter if self.text[-1:] in ("", " ", "-", ".") else letter.lower())

    def _add(self, letters: str) -> None:
        text = unicodedata.normalize("NFC", self.text + letters).lstrip().replace("  ", " ")
        self.text = text[: self._longest]
        self._move_to(0)

    def type(self, text: str, now: float) -> bool:
        if text == " " and (self.place or not self._is_typed):  # it chooses the key
            return False
        if text.isprintable():
            self._is_typed = True
            self._add(text)
        return True

    def draw(self, page: Page, now: float) -> None:
        line, area = cut_top(page.panel(self.title), 160 if page.upright else 90)
        has_room, items = len(self.text) < self._longest, self.items
        page.painter.text(self.text + "_" * has_room, line, 72, BRASS, heavy=True)
        boxes = key_boxes(area, len(items), 6 if page.upright else 11, 104)
        draw_keys(page.painter, items, boxes, self.place)
        self._offer(page, items, dict(enumerate(boxes)))
        if not has_room:
            page.say(tr("That is all {longest} letters.", longest=self._longest))
        elif self._is_typed:
            page.say(tr("Enter finishes the name."))
        else:
            page.say(tr("Hold the yellow button to run along the letters."))
