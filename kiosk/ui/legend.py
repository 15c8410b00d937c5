"""The foot of the screen, which says what each button does now."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import FRect

from hardware.buttons import Button
from kiosk.text.language import tr
from kiosk.ui.painter import Painter, cut_left, cut_top
from kiosk.ui.screen import Actions
from kiosk.ui.theme import BRASS, CORAL, FADED, GREEN, INK, RAISED

BUTTON_COLOURS = {Button.ROLL: GREEN, Button.STAND: BRASS, Button.FIX: CORAL}


class Caption(NamedTuple):
    button: Button
    words: str
    second_job: str
    key: str
    lit: bool
    held_for: float
    """The share of a hold that has passed."""


Legend = tuple[Caption, ...]


def legend_of(
    actions: Actions, holding: Mapping[Button, float], enter_chooses: bool | None
) -> Legend:
    """With None for `enter_chooses`, no keys are named."""
    keys = (
        (tr("Enter"), "", tr("Backspace"))
        if enter_chooses
        else (tr("Space"), tr("Enter"), tr("Backspace"))
    )

    def caption(button: Button, key: str) -> Caption:
        key = "" if enter_chooses is None else key
        if not (action := actions.get(button)):
            return Caption(button, "", "", key, False, 0)
        words = tr("Hold: {label}", label=action.label) if action.held else action.label
        second_job = tr("Hold: {label}", label=action.or_held.label) if action.or_held else ""
        return Caption(button, words, second_job, key, action.lit, holding.get(button, 0))

    return tuple(map(caption, Button, keys))


def draw_legend(painter: Painter, legend: Legend, boxes: tuple[FRect, ...], upright: bool) -> None:
    for (button, words, second_job, key, lit, held_for), box in zip(legend, boxes, strict=True):
        painter.box(box, BUTTON_COLOURS[button] if lit else RAISED, 22, 0 if lit else 2)
        inside, ink = box.inflate(-20, -8), INK if lit else FADED
        if held_for:
            painter.box(FRect(box.x + 18, box.bottom - 13, (box.w - 36) * held_for, 10), INK, 5)
        if upright:
            name, label = cut_top(inside, 30)
            painter.text(f"{button.name} · {key}" if key else button.name, name, 21, ink)
        else:
            name, label = cut_left(inside, 100)
            painter.box(FRect(name.right, name.y + 8, 2, name.h - 16), ink, 0)
            label = cut_left(label, 10)[1]
            if key:
                name, under = cut_top(name, 38)
                painter.text(key, under.move(0, -4), 17, ink)
            painter.text(button.name, name, 25, ink, heavy=True)
        if second_job:
            label, under = cut_top(label, label.height - 24)
            painter.text(second_job, under, 21, ink)
        painter.text(words, label, 32, ink, heavy=True)
