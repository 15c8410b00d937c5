"""Spelling a name with the buttons, a finger or a keyboard."""

import unicodedata
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from string import ascii_uppercase, digits

from pygame import FRect

from hardware.buttons import Button
from kiosk.settings.declaration import Language
from kiosk.text.language import language, tr
from kiosk.text.next_letter import END, letter_chances
from kiosk.ui.legend import BUTTON_COLOURS
from kiosk.ui.page import Page
from kiosk.ui.painter import Painter, cut_top
from kiosk.ui.screen import Action, Actions, ScreenStack
from kiosk.ui.switches import Arrow
from kiosk.ui.theme import CHALK, INK, MIST, RAISED
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.halving import best_cuts
from kiosk.ui.widgets.keypad import draw_keys, key_boxes

_OWN_LETTERS = {Language.GERMAN: "ÄÖÜß", Language.SPANISH: "ÑÁÉÍÓÚ"}
_SIGNS = "&'-." + digits
_WORD_BREAKS = " -."
_ACCENTED = (
    *("aäáàâãåą", "cçčć", "eéèêëę", "iíìîï", "lł", "nñń", "oöóòôõø", "rř", "sßšś", "uüúùû"),
    *("yý", "zžżź"),
)
"""Each letter with the forms that the Accent key steps through."""
_LEAST_CHANCE = 0.001
"""Every key has this much, so that none is more than about a dozen presses away."""
_SECOND_WORD, _ACCENT, _ANOTHER_ACCENT = 0.1, 0.005, 0.5


def _with_next_accent(letter: str) -> str:
    forms = next((forms for forms in _ACCENTED if letter.lower() in forms), letter.lower())
    forms = forms.replace("ß", "").upper() if letter.isupper() else forms
    return forms[(forms.find(letter) + 1) % len(forms)]


def _letters(code: Language) -> str:
    return ascii_uppercase + _OWN_LETTERS.get(code, "")


@lru_cache(maxsize=16)
def _cuts_after(text: str, has_room: bool, code: Language) -> dict[range, int]:
    """The chances are in the order of the speller's keys."""
    word = text[max(map(text.rfind, _WORD_BREAKS)) + 1 :]
    chances = letter_chances(word, code) if has_room else {END: 1.0}
    is_accented = not text[-1:].isascii() and text[-1].upper() not in _letters(code).upper()
    keys = [
        chances[END],
        *(chances.get(letter.lower(), 0) for letter in _letters(code)),
        chances[END] * _SECOND_WORD * has_room,
        _ANOTHER_ACCENT if is_accented else _ACCENT,
        *[0.0] * (1 + len(_SIGNS)),
    ]
    return best_cuts([chance + _LEAST_CHANCE for chance in keys])


class Speller(Chooser):
    """The keys never move. Some are green and the rest yellow, and each press keeps those of its
    colour and splits them again. The split gives a likely letter few presses.

    Whoever types or uses an arrow gets a cursor instead, which goes back to Done after each letter.
    """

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
        self._kept: list[range] = []
        """The keys that were left after each press towards this letter."""
        self._has_cursor = self._is_typed = False

    @property
    def position(self) -> Hashable:
        return self.text, self.place, self._has_cursor, *self._kept

    @property
    def aloud(self) -> tuple[str, ...]:
        if self._has_cursor:
            return (self.selected.label,) if self.place else (self.text, self.selected.label)
        choices = (
            tr("{button}: {label}", button=button.name, label=self._keeping(part).label)
            for button, part in self._parts().items()
        )
        return *[self.text] * (not self._kept), *choices

    def _keys(self) -> list[Item]:
        def key(letter: str) -> Item:
            return Item(
                letter, "", partial(self._take, letter), verb=tr("Add {letter}", letter=letter)
            )

        return [
            Item(tr("Done"), "", self._finish, once=True),
            *map(key, _letters(language())),
            Item(tr("Space"), "", partial(self._take, " ")),
            Item("áöñ", "", partial(self._alter, _with_next_accent), verb=tr("Add an accent")),
            Item("a/A", "", partial(self._alter, str.swapcase), verb=tr("Small or capital")),
            *map(key, _SIGNS),
        ]

    @property
    def _has_room(self) -> bool:
        return len(self.text) < self._longest

    def _parts(self) -> dict[Button, range]:
        left = self._kept[-1] if self._kept else range(len(self.items))
        cut = _cuts_after(self.text, self._has_room, language())[left]
        return {Button.ROLL: range(left.start, cut), Button.STAND: range(cut, left.stop)}

    def _name_of(self, part: range) -> str:
        items, last_letter = self.items, len(_letters(language()))
        if len(part) == 1:
            return items[part.start].label
        if part.start == 0:
            return tr("Done, {keys}", keys=self._name_of(part[1:]))
        if part.start <= last_letter < part[-1]:
            return tr("{keys}, signs", keys=self._name_of(range(part.start, last_letter + 1)))
        return tr("{first} to {last}", first=items[part.start].label, last=items[part[-1]].label)

    def _keeping(self, part: range) -> Action:
        if len(part) == 1:
            return self._choosing(part.start, self.items[part.start])
        return Action(self._name_of(part), lambda now: self._kept.append(part))

    def actions(self, now: float) -> Actions:
        if self._has_cursor:
            colours = Action(tr("Use the colours"), self._drop_cursor)
            return super().actions(now) | {Button.STAND: colours}
        keeping = {button: self._keeping(part) for button, part in self._parts().items()}
        return keeping | {Button.FIX: self._back()}

    def _back(self) -> Action:
        if self._kept:
            return Action(tr("Wrong colour"), lambda now: self._kept.pop())
        if self.text:
            return Action(tr("Rub out"), partial(self._alter, lambda letter: ""), repeats=True)
        return super()._back()

    def _drop_cursor(self, now: float) -> None:
        self._has_cursor = self._is_typed = False

    def move(self, arrow: Arrow, now: float) -> None:
        if not self._has_cursor:
            self._move_to(0)
        self._has_cursor, self._kept = True, []
        super().move(arrow, now)

    def _finish(self, now: float) -> None:
        self._screens.pop()
        self._done(self.text.strip(), now)

    def _alter(self, change: Callable[[str], str], now: float) -> None:
        self._kept = []
        if self.text:
            self.text = self.text[:-1] + change(self.text[-1])[:1]

    def _take(self, letter: str, now: float) -> None:
        self._is_typed = False
        self._add(letter if self.text[-1:] in _WORD_BREAKS else letter.lower())

    def _add(self, letters: str) -> None:
        text = unicodedata.normalize("NFC", self.text + letters).lstrip().replace("  ", " ")
        self.text, self._kept = text[: self._longest], []
        self._move_to(0)

    def type(self, text: str, now: float) -> bool:
        if text == " " and (self.place or not self._is_typed):  # it chooses the key
            return False
        if text.isprintable():
            self._has_cursor = self._is_typed = True
            self._add(text)
        return True

    def _draw_colours(self, painter: Painter, items: list[Item], boxes: list[FRect]) -> None:
        """Green keys are round and yellow ones square, for those who cannot tell the colours."""
        buttons = {place: button for button, part in self._parts().items() for place in part}
        for place, (item, box) in enumerate(zip(items, boxes, strict=True)):
            button, is_word = buttons.get(place), len(item.label) > 3
            colour = BUTTON_COLOURS[button] if button else RAISED
            painter.box(box, colour, box.height / 2 if button is Button.ROLL else 6)
            size, ink = 32 if is_word else box.height * 0.56, INK if button else MIST
            painter.text(item.label, box.inflate(-14, -10), size, ink, heavy=not is_word)

    def draw(self, page: Page, now: float) -> None:
        line, area = cut_top(page.panel(self.title), 160 if page.upright else 90)
        items = self.items
        page.painter.text(self.text + "_" * self._has_room, line, 72, CHALK, heavy=True)
        boxes = key_boxes(area, len(items), 6 if page.upright else 11, 104)
        if self._has_cursor:
            draw_keys(page.painter, items, boxes, self.place)
        else:
            self._draw_colours(page.painter, items, boxes)
        self._offer(page, items, dict(enumerate(boxes)))
        if not self._has_room:
            page.say(tr("That is all {longest} letters.", longest=self._longest))
        elif self._has_cursor:
            page.say(tr("Enter finishes the name.") if not self.place else "")
        elif self._kept:
            page.say(tr("Again: what colour is your letter now?"))
        else:
            page.say(tr("Find your next letter, or Done. Press the button of its colour."))
