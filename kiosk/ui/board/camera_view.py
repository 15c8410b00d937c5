"""What the camera sees, with each die marked and its state in words."""

import pygame
from pygame import FRect, Surface

from kiosk.sensing.sensor import Sight
from kiosk.table.view import CameraState, CameraView
from kiosk.text.camera import CAMERA_STATES
from kiosk.text.language import tr
from kiosk.ui.painter import Painter, Point, Size, centred
from kiosk.ui.theme import BRASS, CORAL, GREEN, INK, MIST, NIGHT, Colour
from vision.tracker.outline import Outline


class _Preview:
    """Compares equal for sights that share one picture, so that it is not scaled twice."""

    def __init__(self, sight: Sight) -> None:
        self.image, self.is_moving = sight.preview, sight.tray.hand or sight.tray.rolling

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Preview) and self.image is other.image

    def __hash__(self) -> int:
        return id(self.image)


def _picture(size: Size, preview: _Preview, outline: Outline) -> Surface:
    image = preview.image
    picture = pygame.image.frombuffer(image.tobytes(), (image.shape[1], image.shape[0]), "BGR")
    # Nobody can see the finer way while things move, and it takes four times as long.
    scale = pygame.transform.scale if preview.is_moving else pygame.transform.smoothscale
    picture = scale(picture.convert(32), size)
    if len(outline.corners) > 2:
        corners = [(x * size[0] / 1000, y * size[1] / 1000) for x, y in outline.corners]
        pygame.draw.lines(picture, BRASS, True, corners, max(size[0] // 150, 2))
    return picture


def _place_of(sight: Sight, area: FRect) -> FRect:
    return FRect((0, 0), sight.size).fit(area.inflate(-8, -8))


def dice_in(sight: Sight, area: FRect) -> tuple[tuple[int, Point], ...]:
    """Each face and where it is drawn, the latest to land first."""
    view = _place_of(sight, area)
    scale = view.width / sight.size[0]
    dice = reversed(sight.tray.in_picture)
    return tuple((die.face, (view.x + die.x * scale, view.y + die.y * scale)) for die in dice)


def _draw_picture(
    painter: Painter, sight: Sight, area: FRect, outline: Outline, words: str, colour: Colour
) -> None:
    view = _place_of(sight, area)
    painter.live(_picture, view, _Preview(sight), outline)
    painter.box(view.inflate(6, 6), colour, 6, outline=3)
    tag = FRect(view.x - 3, view.bottom - 31, min(view.w, 210), 34)
    painter.box(tag, colour, 6)
    painter.text(words, tag.inflate(-12, 0), 27, INK, heavy=True)


def draw_replay(painter: Painter, sight: Sight, area: FRect) -> None:
    _draw_picture(painter, sight, area, Outline(), tr("Slow replay"), CORAL)


def draw_camera(
    painter: Painter, camera: CameraView, area: FRect, outline: Outline | None = None
) -> None:
    sight, state = camera.sight, camera.state
    if not sight or state is CameraState.ABSENT:
        painter.box(area, NIGHT, 10)
        painter.text(tr(CAMERA_STATES[state]), area.inflate(-12, -12), 36, MIST)
        return
    colour = CORAL if camera.ask else GREEN if state is CameraState.READY else BRASS
    _draw_picture(painter, sight, area, outline or Outline(), tr(CAMERA_STATES[state]), colour)
    if state not in (CameraState.READY, CameraState.ASKING):
        return
    view = _place_of(sight, area)
    scale = view.width / sight.size[0]
    for die in sight.tray.in_picture:
        box = centred(
            (view.x + die.x * scale, view.y + die.y * scale), max(die.size * scale * 1.5, 12)
        )
        colour, side = CORAL if die.problem else GREEN, min(max(box.width * 0.6, 26), 34)
        painter.box(box.clamp(view), colour, 6, outline=2)
        tag = centred((box.right + side / 4, box.top), side).clamp(view)
        painter.box(tag, colour, side / 2)
        painter.text("?" if die.problem else str(die.face), tag, side * 0.86, INK, heavy=True)
