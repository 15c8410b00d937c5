"""Teaching the table a whole set of dice, and making it forget."""

from functools import partial

from kiosk.table.inputs import Cover
from kiosk.table.view import CameraState
from kiosk.text.language import tr
from kiosk.ui.board.camera_view import draw_camera
from kiosk.ui.page import Page
from kiosk.ui.painter import centred, cut_left
from kiosk.ui.play.teaching import face_picture
from kiosk.ui.service.context import ServiceContext
from kiosk.ui.theme import BRASS, CHALK, INK, RAISED
from kiosk.ui.widgets.chooser import Chooser, Item
from kiosk.ui.widgets.keypad import key_boxes
from vision.dice import Emblem
from vision.reader.learned import LearnedFaces


class DiceSet(Chooser):
    timeout, cover = 180.0, Cover.CAMERA_CHECK

    def __init__(self, context: ServiceContext) -> None:
        super().__init__(context.screens, tr("Teach the dice"), self._items)
        self._context = context

    def _emblem_in_view(self) -> Emblem | None:
        """Only if there is just one, so that two faces cannot be taught as the same."""
        camera = self._context.view.camera
        dice = camera.sight.tray.in_picture if camera.sight else []
        emblems = [die.emblem for die in dice if die.emblem]
        return emblems[0] if len(emblems) == 1 and camera.state is CameraState.READY else None

    def _teach(self, emblem: Emblem, face: int, now: float) -> None:
        learned = self._context.view.learned_faces
        self._context.controls.use_faces(learned.taught(emblem, face), now)
        self._move_to(face % 6)

    def _items(self) -> list[Item]:
        learned, emblem = self._context.view.learned_faces, self._emblem_in_view()
        use, items = self._context.controls.use_faces, []
        for face in range(1, 7):
            hint = tr(
                "Put one die in the tray, showing its {face}. Pips need no teaching.", face=face
            )
            if emblem:
                teach, verb = partial(self._teach, emblem, face), tr("This is a {face}", face=face)
                items.append(Item(str(face), hint, teach, once=True, verb=verb))
            elif face in learned.pictures():
                forget, verb = (
                    partial(use, learned.without(face)),
                    tr("Forget the {face}", face=face),
                )
                items.append(Item(str(face), hint, forget, held=True, verb=verb))
            else:
                items.append(Item(str(face), hint, lambda now: None, verb=tr("Waiting for a die")))
        hint = tr("For when the dice have been changed.")
        return [*items, Item(tr("Forget them all"), hint, partial(use, LearnedFaces()), held=True)]

    def draw(self, page: Page, now: float) -> None:
        painter, view, items = page.painter, self._context.view, self.items
        first, second = page.halves()
        boxes = key_boxes(page.panel(self.title, first), len(items), 3)
        boxes[-1].width = boxes[2].right - boxes[0].left
        pictures = view.learned_faces.pictures()
        for place, (item, box) in enumerate(zip(items, boxes, strict=True)):
            painter.box(box, BRASS if place == self.place else RAISED)
            words = box.inflate(-16, -10)
            if png := pictures.get(place + 1):
                words, rest = cut_left(words, words.width * 0.36)
                painter.art(face_picture, centred(rest.center, min(rest.size)), png)
            ink = INK if place == self.place else CHALK
            painter.text(item.label, words, 60 if place < 6 else 36, ink, heavy=True)
        self._offer(page, items, dict(enumerate(boxes)))
        draw_camera(painter, view.camera, second)
        page.say(items[self.place].hint)
