"""Screens for setting the table up: rotation, the margin, the tray and a trial throw."""

from hardware.buttons import Button
from kiosk.settings.declaration import SETTINGS
from kiosk.table.inputs import Cover
from kiosk.table.view import CameraState, CameraView
from kiosk.text.words import spaced
from kiosk.ui.art import shapes
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_top
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.options import try_change
from kiosk.ui.theme import BRASS
from vision.dice import Die
from vision.tracker.outline import Outline

_NO_CAMERA = "No camera is answering. Without one, the table plays with software dice."


class RotationCheck(Screen):
    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    def _turn(self, now: float) -> None:
        turned = (self._context.settings.rotation + 90) % 360
        self._context.controls.change_setting("rotation", str(turned), now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {
            Button.ROLL: Action("Keep", back.run),
            Button.STAND: Action("Turn", self._turn),
            Button.FIX: back,
        }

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
        sight, ready = self._camera.sight, self._camera.state is CameraState.READY
        return sight.tray.in_picture if sight and ready else []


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
            actions[Button.ROLL] = Action(
                "Save tray" if outline.corners else "Use whole view",
                lambda now: self._save(outline, now),
            )
            if self._dice:
                actions[Button.STAND] = Action("Mark more", self._add)
        return actions

    def draw(self, page: Page, now: float) -> None:
        outline = self._grown()
        draw_camera(page.painter, self._camera, page.panel("Mark the tray"), outline)
        if not self._working:
            page.say(_NO_CAMERA)
        elif outline.corners:
            page.say("Is the whole tray inside? If not, press STAND and move the dice to the gaps.")
        else:
            page.say("Put a die in each corner of the tray, and take your hand away.")


class TrialThrow(_LiveView):
    def actions(self, now: float) -> Actions:
        return {
            Button.ROLL: Action("Done", self._context.screens.back.run),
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
