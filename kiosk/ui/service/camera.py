"""Camera set-up: which camera, the tray's outline, and a trial throw with the table check."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from hardware.buttons import Button
from kiosk.table.commands import ThrowOnTrial
from kiosk.table.inputs import Cover
from kiosk.table.view import CameraState, CameraView
from kiosk.text.camera import explain_camera_problem
from kiosk.text.language import for_tr, tr
from kiosk.text.view_check import ASPECTS, GRADES, advice_on
from kiosk.text.words import sentences, spaced
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.page import Page
from kiosk.ui.painter import cut_left, rows
from kiosk.ui.screen import Action, Actions, Screen
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.service.options import try_change
from kiosk.ui.theme import BRASS, CHALK, CORAL, FADED, GREEN, RAISED
from kiosk.ui.widgets.question import Question
from vision.dice import Die
from vision.tracker.outline import Outline
from vision.view_check import Grade, ViewReport

_NO_CAMERA = for_tr("No camera is answering. Without one, the table plays with software dice.")
_GRADE_COLOURS = {Grade.GOOD: GREEN, Grade.FAIR: BRASS, Grade.POOR: CORAL}


class _LiveView(Screen):
    timeout = 180.0
    cover = Cover.CAMERA_CHECK

    def __init__(self, context: ServiceContext) -> None:
        self._context = context

    @property
    def _camera(self) -> CameraView:
        return self._context.view.camera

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
        actions = {Button.FIX: Action(tr("Skip"), self._context.screens.back.run)}
        if self._working:
            outline = self._grown()
            actions[Button.ROLL] = Action(
                tr("Save tray") if outline.corners else tr("Use whole view"),
                lambda now: self._save(outline, now),
            )
            if self._dice:
                actions[Button.STAND] = Action(tr("Mark more"), self._add)
        return actions

    def draw(self, page: Page, now: float) -> None:
        outline = self._grown()
        draw_camera(page.painter, self._camera, page.panel(tr("Mark the tray")), outline)
        if not self._working:
            page.say(tr(_NO_CAMERA))
        elif outline.corners:
            page.say(
                tr("Is the whole tray inside? If not, press STAND and move the dice to the gaps.")
            )
        else:
            page.say(tr("Put a die in each corner of the tray, and take your hand away."))


class CameraPicker(_LiveView):
    cover = Cover.TRAY_MARKING

    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context)
        self._cameras = context.controls.cameras()
        chosen = context.settings.camera
        self._place = next((n for n, one in enumerate(self._cameras) if one.setting == chosen), 0)

    @property
    def position(self) -> Hashable:
        return self._place

    def _next(self, now: float) -> None:
        self._place = (self._place + 1) % len(self._cameras)
        try_change(self._context, "tray", "", now)  # the outline was the other camera's
        try_change(self._context, "camera", self._cameras[self._place].setting, now)

    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        return {
            Button.ROLL: Action(tr("Use this one"), back.run),
            Button.STAND: Action(tr("Next camera"), self._next, once=True),
            Button.FIX: back,
        }

    def draw(self, page: Page, now: float) -> None:
        draw_camera(page.painter, self._camera, page.panel(tr("Which camera?")))
        problem = self._camera.status.problem
        detail = explain_camera_problem(problem) if problem else tr("Choose the one over the tray.")
        page.announce(self._cameras[self._place].name, detail)


class TrialThrow(_LiveView):
    def actions(self, now: float) -> Actions:
        back = self._context.screens.back
        actions = {Button.ROLL: Action(tr("Done"), back.run), Button.FIX: back}
        if ThrowOnTrial in self._context.view.legal:
            throw = partial(self._context.inbox.put, ThrowOnTrial())
            actions[Button.STAND] = Action(tr("Throw five dice"), throw)
        return actions

    def draw(self, page: Page, now: float) -> None:
        sight, (first, second) = self._camera.sight, page.halves()
        report = (sight and self._working and sight.view_report) or {}
        draw_camera(page.painter, self._camera, page.panel(tr("A trial throw"), first))
        _draw_report(page, report, second)
        faces = spaced(tuple(sorted((die.face for die in self._dice), reverse=True)))
        advice = sentences(*advice_on(report)[:1])
        if not self._working:
            page.say(tr(_NO_CAMERA))
        elif any(die.problem for die in self._dice):
            advice = advice or tr("If that happens often, add light or lower the camera.")
            page.announce(tr("A die is in doubt."), advice, urgent=True)
        elif faces:
            page.announce(tr("The table reads {faces}.", faces=faces), advice)
        elif self._camera.has_hand:
            page.announce(tr("Press STAND, and the simulated hand throws."), advice)
        else:
            page.announce(tr("Throw five dice into the tray."), advice)


def _draw_report(page: Page, report: ViewReport, area: FRect) -> None:
    painter, lines = page.painter, rows(page.panel(tr("Table check"), area), len(ASPECTS), 4)
    for (aspect, name), line in zip(ASPECTS.items(), lines, strict=True):
        painter.box(line, RAISED, 8)
        label, mark = cut_left(line.inflate(-24, 0), line.width * 0.55)
        painter.text(tr(name), label, 34, CHALK, "left")
        if measure := report.get(aspect):
            colour = _GRADE_COLOURS[measure.grade]
            painter.text(tr(GRADES[measure.grade]), mark, 34, colour, "right", heavy=True)
        else:
            painter.text("?", mark, 34, FADED, "right")


def camera_steps(context: ServiceContext) -> list[Screen]:
    picker = [CameraPicker(context)] if len(context.controls.cameras()) > 1 else []
    return [*picker, TrayMarking(context), TrialThrow(context)]


def offer_camera_set_up(context: ServiceContext) -> None:
    """For a laptop, which has no buttons or rotation to check."""

    def answer(steps: list[Screen], now: float) -> None:
        context.controls.change_setting("set_up", True, now)
        context.screens.close_all()
        context.screens.push(*steps)

    actions = {
        Button.ROLL: Action(tr("Set up"), lambda now: answer(camera_steps(context), now)),
        Button.FIX: Action(tr("Skip"), lambda now: answer([], now)),
    }
    words = tr("Prop a webcam over a box lid, and the table will read your own dice.")
    offer = Question(tr("Welcome aboard"), words, actions)
    offer.timeout = _LiveView.timeout
    context.screens.push(offer)
