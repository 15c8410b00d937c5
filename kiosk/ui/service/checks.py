"""Screens for setting the table up: buttons, rotation, the tray and a trial throw."""

from hardware.buttons import Button
from kiosk.settings.declaration import SETTINGS
from kiosk.table.inputs import Cover
from kiosk.table.view import CameraState, CameraView
from kiosk.text.words import listed, spaced
from kiosk.ui.art import shapes
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.page import BUTTON_COLOURS, Page
from kiosk.ui.painter import centred, columns, cut_top
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.options import try_change
from kiosk.ui.theme import BRASS, FADED, INK, MIST
from kiosk.ui.widgets.question import tell
from vision.dice import Die
from vision.outline import Outline

_MOST_STRAYS = 2
_NO_CAMERA = "No camera is answering. Without one, the table plays with software dice."


class ButtonTest(Screen):
    expects_quick_presses = True

    def __init__(self, context: ServiceContext) -> None:
        self._context, self._waiting = context, list(Button)
        self._stray: Button | None = None
        self._strays, self._dead = 0, list[Button]()

    def _pressed(self, button: Button) -> None:
        self._stray = None if button is self._waiting[0] else button
        self._strays += bool(self._stray)
        if self._strays == _MOST_STRAYS:
            self._dead.append(self._waiting[0])
        if not self._stray or self._strays == _MOST_STRAYS:
            self._waiting.pop(0)
            self._stray, self._strays = None, 0
        if not self._waiting:
            self._context.screens.pop()
            if self._dead:
                words = f"Nothing came from {listed([button.name for button in self._dead])}."
                tell(self._context.screens, "Check the wires", words)

    def actions(self, now: float) -> Actions:
        def action(button: Button) -> Action:
            lit = button is self._waiting[0]
            return Action("Press me" * lit, lambda now: self._pressed(button), lit=lit)

        return {button: action(button) for button in Button}

    def draw(self, page: Page, now: float) -> None:
        painter, wanted = page.painter, self._waiting[0]
        for button, column in zip(Button, columns(page.panel("Buttons and lamps"), 3), strict=True):
            lamp = centred(column.center, min(column.width - 30, 250))
            lit = button is wanted
            painter.box(lamp, BUTTON_COLOURS[button] if lit else FADED, 125, 0 if lit else 4)
            painter.text(button.name, lamp.inflate(-30, -30), 52, INK if lit else MIST, heavy=True)
            if button not in (*self._waiting, *self._dead):
                painter.art(shapes.tick, centred((lamp.right - 30, lamp.y + 30), 64))
        if self._stray:
            page.say(
                f"That was {self._stray.name}. If {wanted.name} is dead, press again to skip it.",
                urgent=True,
            )
        else:
            page.say(f"Only the {wanted.name} lamp should be lit. Press that button.")


class RotationCheck(Screen):
    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    def _turn(self, now: float) -> None:
        turned = (self._context.settings.rotation + 90) % 360
        self._context.controls.change_setting("rotation", str(turned), now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {Button.ROLL: Action("Turn", self._turn), Button.STAND: Action("Keep", back.run)}

    def draw(self, page: Page, now: float) -> None:
        area = page.panel("Rotation")
        picture, words = cut_top(centred(area.center, area.width, 340), 230)
        page.painter.art(shapes.arrow, centred(picture.center, 220), BRASS, 0)
        page.painter.text("This way up", words, 72, heavy=True)
        page.say("Turn the picture until the arrow points up.")


class MarginCheck(Screen):
    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    def _widen(self, now: float) -> None:
        wider = (self._context.settings.margin + 1) % len(SETTINGS["margin"].choices)
        self._context.controls.change_setting("margin", wider, now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {
            Button.ROLL: Action("Keep", back.run),
            Button.STAND: Action("Change", self._widen),
            Button.FIX: back,
        }

    def draw(self, page: Page, now: float) -> None:
        area = page.panel("Screen margin")
        page.painter.box(page.painter.stage, BRASS, 0, outline=5)
        page.painter.text(f"{self._context.settings.margin}%", area, 150, heavy=True)
        page.say("Change the margin until you can see the yellow frame on all four sides.")


class _LiveView(Screen):
    timeout = 180.0
    cover = Cover.CAMERA_CHECK

    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    @property
    def _camera(self) -> CameraView:
        return self._context.current_view().camera

    @property
    def _working(self) -> bool:
        return self._camera.state is not CameraState.ABSENT

    @property
    def _dice(self) -> list[Die]:
        tray, ready = self._camera.tray, self._camera.state is CameraState.READY
        return [seen.die for seen in tray.dice] if tray and ready else []


class TrayMarking(_LiveView):
    cover = Cover.TRAY_MARKING

    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context)
        self._marked = Outline()

    def _grown(self) -> Outline:
        sight = self._camera.sight
        return (
            self._marked.around([d for d in self._dice if not d.problem], *sight.size)
            if sight
            else self._marked
        )

    def _add(self, now: float) -> None:
        self._marked = self._grown()

    def _save(self, outline: Outline, now: float) -> None:
        if try_change(self._context, "tray", str(outline), now):
            self._context.screens.pop()

    def actions(self, now: float) -> Actions:
        actions = {Button.FIX: Action("Skip", self._context.screens.back.run)}
        if self._working:
            outline = self._grown()
            actions[Button.STAND] = Action(
                "Save tray" if outline.corners else "Use whole view",
                lambda now: self._save(outline, now),
            )
            if self._dice:
                actions[Button.ROLL] = Action("Mark more", self._add)
        return actions

    def draw(self, page: Page, now: float) -> None:
        outline = self._grown()
        draw_camera(page.painter, self._camera, page.panel("Mark the tray"), outline)
        if not self._working:
            page.say(_NO_CAMERA)
        elif outline.corners:
            page.say("Is the whole tray inside? If not, press ROLL and move the dice to the gaps.")
        else:
            page.say("Put a die in each corner of the tray, and take your hand away.")


class TrialThrow(_LiveView):
    def actions(self, now: float) -> Actions:
        return {
            Button.STAND: Action("Done", self._context.screens.back.run),
            Button.FIX: self._context.screens.back,
        }

    def draw(self, page: Page, now: float) -> None:
        draw_camera(page.painter, self._camera, page.panel("A trial throw"))
        faces = tuple(sorted((die.face for die in self._dice), reverse=True))
        if not self._working:
            page.say(_NO_CAMERA)
        elif any(die.problem for die in self._dice):
            page.say(
                "A die is in doubt. If that happens often, add light or lower the camera.",
                urgent=True,
            )
        else:
            page.say(
                f"The table reads {spaced(faces)}." if faces else "Throw five dice into the tray."
            )
