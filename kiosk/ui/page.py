"""The frame that every screen shares: a header, a body, a message and the legend."""

from pygame import FRect

from hardware.buttons import Button
from kiosk.ui.art import shapes
from kiosk.ui.painter import Painter, Point, columns, cut_left, cut_top
from kiosk.ui.screen import Action, Actions
from kiosk.ui.theme import BRASS, CHALK, CORAL, FADED, GREEN, INK, MIST, PANEL, RAISED

GAME_TITLE = "Ship, Captain and Crew"
BUTTON_COLOURS = {Button.ROLL: GREEN, Button.STAND: BRASS, Button.FIX: CORAL}
_KEYS = {Button.ROLL: "Space", Button.STAND: "Enter", Button.FIX: "Backspace"}
_GAP = 10


class Page:
    def __init__(self, painter: Painter) -> None:
        self.painter, whole = painter, painter.stage.inflate(-24, -12)
        self.upright = whole.height > whole.width
        header, message, legend = (84, 112, 112) if self.upright else (52, 64, 68)
        self._header, rest = cut_top(whole, header)
        self.body, rest = cut_top(rest, rest.height - message - legend - 2 * _GAP)
        self._message = FRect(rest.x, rest.y + _GAP, rest.w, message)
        strip = FRect(rest.x, rest.bottom - legend - 2, rest.w, legend)
        self.legend = dict(zip(Button, columns(strip, 3, _GAP), strict=True))
        self.spots: list[tuple[FRect, Action]] = []
        """What a touch does, apart from on the legend."""
        self.status = ""
        """For the header's right."""
        self._saying = "", False

    def begin(self) -> None:
        self.painter.begin()
        self.spots, self.status, self._saying = [], "", ("", False)

    def halves(self) -> tuple[FRect, FRect]:
        """Room for the ship, and what is left beside or below her."""
        if self.upright:
            first, rest = cut_top(self.body, self.body.width * 500 / 720)
            return first, cut_top(rest, _GAP)[1]
        first, rest = cut_left(self.body, self.body.width * 0.58)
        return first, cut_left(rest, _GAP)[1]

    def panel(self, title: str, area: FRect | None = None) -> FRect:
        """Gives the room under the title."""
        area = area or self.body
        self.painter.box(area, PANEL)
        heading, rest = cut_top(area.inflate(-40, -16), 62)
        self.painter.text(title, heading, 44, BRASS, heavy=True)
        self.painter.art(shapes.rope, FRect(rest.x, rest.y, rest.w, 7))
        return cut_top(rest, 16)[1]

    def say(self, words: str, urgent: bool = False) -> None:
        self._saying = words, urgent

    def touched(self, point: Point) -> Button | Action | None:
        button = next((name for name, box in self.legend.items() if box.collidepoint(point)), None)
        return button or next((act for box, act in self.spots if box.collidepoint(point)), None)

    def finish(self, title: str, notice: str | None, actions: Actions, keys: bool) -> None:
        self._draw_header(title or GAME_TITLE, notice)
        words, urgent = self._saying
        self.painter.box(self._message, CORAL if urgent else PANEL)
        self.painter.text(words, self._message.inflate(-28, -4), 34, INK if urgent else CHALK)
        labels = {button: (action.label, action.lit) for button, action in actions.items()}
        self.painter.part(self._draw_legend, labels, keys)

    def _draw_header(self, title: str, notice: str | None) -> None:
        painter, area = self.painter, self._header.inflate(0, -8).move(0, -3)
        share = 0.62 if notice else 0.4
        name, status = cut_top(area, 48) if self.upright else cut_left(area, area.width * share)
        if notice:
            name.width -= 12 * (not self.upright)
            painter.box(name, CORAL, outline=2)
            painter.text(notice, name.inflate(-20, -2), 26, CORAL)
        else:
            emblem, name = cut_left(name, 48)
            painter.art(shapes.anchor, FRect(emblem.x + 2, emblem.centery - 18, 36, 36))
            painter.text(title, name, 36, CHALK, "left", heavy=True)
        painter.text(self.status, status, 26, MIST, "left" if self.upright else "right")

    def _draw_legend(
        self, painter: Painter, labels: dict[Button, tuple[str, bool]], keys: bool
    ) -> None:
        for button in Button:
            self._draw_button(button, *labels.get(button, ("", False)), keys)

    def _draw_button(self, button: Button, words: str, lit: bool, keys: bool) -> None:
        painter, box = self.painter, self.legend[button]
        painter.box(box, BUTTON_COLOURS[button] if lit else RAISED, 22, 0 if lit else 2)
        inside, ink = box.inflate(-20, -8), INK if lit else FADED
        if self.upright:
            name, label = cut_top(inside, 30)
            painter.text(button.name + (f" · {_KEYS[button]}" if keys else ""), name, 21, ink)
        else:
            name, label = cut_left(inside, 100)
            painter.box(FRect(name.right, name.y + 8, 2, name.h - 16), ink, 0)
            label = cut_left(label, 10)[1]
            if keys:
                name, key = cut_top(name, 38)
                painter.text(_KEYS[button], key.move(0, -4), 17, ink)
            painter.text(button.name, name, 25, ink, heavy=True)
        painter.text(words, label, 32, ink, heavy=True)
