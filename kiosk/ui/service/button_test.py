"""Lights each lamp in turn, and learns whichever switch is pressed for it."""

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.text.words import listed
from kiosk.ui.art import shapes
from kiosk.ui.legend import BUTTON_COLOURS
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, columns
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.switches import SwitchChange, Wiring, as_setting
from kiosk.ui.theme import FADED, INK, MIST
from kiosk.ui.widgets.question import tell

_PATIENCE_SECONDS = 15.0
_LONGEST_PRESS_SECONDS = 1.2
_OPENING_SECONDS = 0.6
"""The press that opened this screen has been let go by then."""
_SETTLING_SECONDS = 0.6
"""A switch that has not changed for this long is at rest, which shows how it is wired."""


class ButtonTest(Screen):
    timeout = 4 * _PATIENCE_SECONDS

    def __init__(self, context: ServiceContext) -> None:
        self._context, self._waiting = context, list(Button)
        self._learned: dict[Button, SwitchChange] = {}
        """Each switch as it is at rest."""
        self._changed_at: dict[str, float] = {}
        self._pressed: SwitchChange | None = None
        self._stray: Button | None = None
        self._opened_at: float | None = None
        self._asked_at = 0.0

    def learn(self, change: SwitchChange, is_unusable: bool, now: float) -> bool:
        self.tick(now)
        if not self._waiting or self._opened_at is None or now - self._opened_at < _OPENING_SECONDS:
            return True
        if self._pressed and self._pressed.name != change.name:
            self._go_on(now)
        before = self._changed_at.get(change.name, float("-inf"))
        self._changed_at[change.name] = now
        owners = [button for button, known in self._learned.items() if known.name == change.name]
        if owners:
            self._stray = owners[0]
        elif now - before < _LONGEST_PRESS_SECONDS:
            self._pressed = change
        return True

    def tick(self, now: float) -> None:
        if self._opened_at is None:
            self._opened_at = self._asked_at = now
        if (
            self._pressed and now - self._changed_at[self._pressed.name] >= _SETTLING_SECONDS
        ) or now - self._asked_at > _PATIENCE_SECONDS:
            self._go_on(now)

    def _go_on(self, now: float) -> None:
        button = self._waiting.pop(0)
        if self._pressed:
            self._learned[button] = self._pressed
        self._pressed, self._stray, self._asked_at = None, None, now
        if not self._waiting:
            self._finish(now)

    def _finish(self, now: float) -> None:
        context = self._context
        wiring = Wiring(context.settings)
        for button in Button:
            rest, old = self._learned.get(button), context.settings.input_of(button)
            if rest and (wiring.meaning(rest.name) is not button or wiring.is_press(rest)):
                new = as_setting(rest.name, rest.closed)
            else:  # its old switch may now belong to another button
                others = (r.name for b, r in self._learned.items() if b is not button)
                new = "" if any(old.endswith(name) for name in others) else old
            if new != old:
                context.controls.change_setting(f"{button}_input", new, now)
        context.screens.pop()
        if dead := [button.name for button in Button if button not in self._learned]:
            tell(
                context.screens,
                tr("Check the wires"),
                tr("Nothing came from {names}.", names=listed(dead)),
            )

    def actions(self, now: float) -> Actions:
        """Every switch goes to `learn`, so only a finger reaches these."""
        return {wanted: Action(tr("Press me"), self._go_on) for wanted in self._waiting[:1]}

    def draw(self, page: Page, now: float) -> None:
        painter, wanted = page.painter, self._waiting[0]
        for button, column in zip(
            Button, columns(page.panel(tr("Buttons and lamps")), 3), strict=True
        ):
            lamp = centred(column.center, min(column.width - 30, 250))
            lit = button is wanted
            painter.box(lamp, BUTTON_COLOURS[button] if lit else FADED, 125, 0 if lit else 4)
            painter.text(button.name, lamp.inflate(-30, -30), 52, INK if lit else MIST, heavy=True)
            if button in self._learned:
                painter.art(shapes.tick, centred((lamp.right - 30, lamp.y + 30), 64))
        if self._stray:
            words = tr(
                "That was {name}. If {other} is dead, wait to skip it.",
                name=self._stray.name,
                other=wanted.name,
            )
            page.say(words, urgent=True)
        else:
            page.say(
                tr("Only the {name} lamp should be lit. Tap that button once.", name=wanted.name)
            )
