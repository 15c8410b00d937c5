"""Screens for setting the table up: rotation and the margin."""

from hardware.buttons import Button
from kiosk.settings.declaration import SETTINGS
from kiosk.text.language import tr
from kiosk.ui.art import shapes
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_top
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.theme import BRASS


class RotationCheck(Screen):
    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    def _turn(self, now: float) -> None:
        turned = (self._context.settings.rotation + 90) % 360
        self._context.controls.change_setting("rotation", str(turned), now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {
            Button.ROLL: Action(tr("Keep"), back.run),
            Button.STAND: Action(tr("Turn"), self._turn),
            Button.FIX: back,
        }

    def draw(self, page: Page, now: float) -> None:
        area = page.panel(tr("Rotation"))
        picture, words = cut_top(centred(area.center, area.width, 340), 230)
        page.painter.art(shapes.arrow, centred(picture.center, 220), BRASS, 0)
        page.painter.text(tr("This way up"), words, 72, heavy=True)
        page.say(tr("Turn the picture until the arrow points up."))


class MarginCheck(Screen):
    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    def _widen(self, now: float) -> None:
        wider = (self._context.settings.margin + 1) % len(SETTINGS["margin"].choices)
        self._context.controls.change_setting("margin", wider, now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {
            Button.ROLL: Action(tr("Keep"), back.run),
            Button.STAND: Action(tr("Change"), self._widen),
            Button.FIX: back,
        }

    def draw(self, page: Page, now: float) -> None:
        area = page.panel(tr("Screen margin"))
        page.painter.box(page.painter.stage, BRASS, 0, outline=5)
        page.painter.text(f"{self._context.settings.margin}%", area, 150, heavy=True)
        page.say(tr("Change the margin until you can see the yellow frame on all four sides."))
