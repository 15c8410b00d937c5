"""What the camera sees, with each die marked and its state in words."""

import pygame
from pygame import FRect, Surface

from kiosk.sensing.sensor import Sight
from kiosk.table.view import CameraState, CameraView
from kiosk.text.camera import CAMERA_STATES
from kiosk.text.language import tr
from kiosk.ui.painter import Painter, Size, centred, cut_top
from kiosk.ui.theme import BRASS, CORAL, GREEN, INK, MIST, NIGHT
from vision.tracker.outline import Outline


def _picture(size: Size, sight: Sight, outline: Outline) -> Surface:
    image = sight.preview
    picture = pygame.image.frombytes(
        image[..., ::-1].tobytes(), (image.shape[1], image.shape[0]), "RGB"
    )
    picture = pygame.transform.smoothscale(picture, size)
    if len(outline.corners) > 2:
        corners = [(x * size[0] / 1000, y * size[1] / 1000) for x, y in outline.corners]
        pygame.draw.lines(picture, BRASS, True, corners, max(size[0] // 150, 2))
    return picture


def draw_camera(
    painter: Painter, camera: CameraView, area: FRect, outline: Outline | None = None
) -> None:
    sight, state = camera.sight, camera.state
    painter.box(area, NIGHT, 10)
    if not sight or state is CameraState.ABSENT:
        painter.text(tr(CAMERA_STATES[state]), area.inflate(-12, -12), 30, MIST)
        return
    room, caption = cut_top(area.inflate(-8, -6), area.height - 6 - 40 * (area.height > 250))
    view = FRect((0, 0), sight.size).fit(room)
    painter.live(_picture, view, sight, outline or Outline())
    colour = CORAL if camera.ask else GREEN if state is CameraState.READY else BRASS
    painter.text(tr(CAMERA_STATES[state]) if caption.height > 1 else "", caption, 30, colour)
    painter.box(view, colour, 4, outline=2)
    if state not in (CameraState.READY, CameraState.ASKING):
        return
    scale = view.width / sight.size[0]
    for die in sight.tray.in_picture:
        box = centred(
            (view.x + die.x * scale, view.y + die.y * scale), max(die.size * scale * 1.5, 12)
        )
        colour, side = CORAL if die.problem else GREEN, min(max(box.width * 0.6, 17), 34)
        painter.box(box.clamp(view), colour, 6, outline=2)
        tag = centred((box.right + side / 4, box.top), side).clamp(view)
        painter.box(tag, colour, side / 2)
        painter.text("?" if die.problem else str(die.face), tag, side * 0.86, INK, heavy=True)
