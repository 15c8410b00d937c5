"""A few words, and up to three answers."""

from collections.abc import Callable, Hashable

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_top
from kiosk.ui.screen import Action, Actions, Run, Screen, ScreenStack


class Question(Screen):
    def __init__(self, title: str, words: str, actions: Actions, hint: str = "") -> None:
        self.title, self.words, self._actions, self._hint = title, words, actions, hint

    @property
    def position(self) -> Hashable:
        return self.title

    @property
    def aloud(self) -> tuple[str, ...]:
        return (self.words,)

    def actions(self, now: float) -> Actions:
        return self._actions

    def draw(self, page: Page, now: float) -> None:
        area = page.panel(self.title)
        emblem, words = cut_top(
            centred(area.center, min(area.width, 960), min(area.height, 560)), 130
        )
        page.painter.art(shapes.helm, centred((emblem.centerx, emblem.bottom - 50), 96))
        page.painter.text(self.words, words.inflate(-30, -30), 44)
        page.say(self._hint)


def tell(screens: ScreenStack, title: str, words: str) -> Question:
    notice = Question(
        title, words, {Button.FIX: screens.back, Button.ROLL: Action(tr("OK"), screens.back.run)}
    )
    screens.push(notice)
    return notice


def confirm(screens: ScreenStack, question: str, words: str, run: Run) -> Callable[[float], None]:
    """Gives what opens the question. Yes must be held."""

    def agree(now: float) -> None:
        screens.pop()
        run(now)

    actions = {
        Button.ROLL: Action(tr("Yes"), agree, held=True),
        Button.FIX: Action(tr("No"), screens.back.run),
    }
    hint = tr("Hold the green button for yes.")
    return lambda now: screens.push(Question(question, words, actions, hint))
