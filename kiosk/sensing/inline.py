"""One synchronous step from a frame to a sight."""

import math
from dataclasses import replace

import cv2

from hardware.camera import Area, Camera, Frame
from kiosk.sensing.film import Film
from kiosk.sensing.sensor import Aim, CameraCommand, HoldFilm, Inspect, Sight, Teach
from vision.dice import Problem
from vision.pixels import Floats, Image
from vision.reader import Reader
from vision.tracker.exposure import LightMeter
from vision.tracker.landings import Blindness, TrayState
from vision.tracker.outline import Outline
from vision.tracker.tracker import Tracker
from vision.view_check import ViewReport, check_view, small_grey

_PREVIEW_PIXELS, _INSPECTED_FRAMES = 480, 10
_BUSY_SIGHT_SECONDS, _STILL_SIGHT_SECONDS = 0.1, 1.0  # between sights with no news in them
_ROLLING_SIGHT_SECONDS = 0.03  # every frame, for the slow replay
_STILL_AFTER_SECONDS = 1.2
_PREVIEW_SECONDS = 0.5  # for which one picture of a tray is shown, once nothing moves in it
_METER_SECONDS, _REFOCUS_SECONDS = 1.0, 60.0


class Eye:
    def __init__(self, camera: Camera, keeps_pictures: bool = False) -> None:
        self._camera, self._keeps_pictures = camera, keeps_pictures
        self._reader, self._meter = Reader(at_table=True), LightMeter()
        self._stirred_at = self._sent_at = self._next_meter = self._next_focus = -math.inf
        self._inspects = False
        self._report: ViewReport | None = None
        self._film: Film | None = None
        self._clips_wanted, self._owes_a_clip = 0, False
        self.obey(Aim(Outline()))

    def obey(self, command: CameraCommand) -> None:
        match command:
            case Aim(outline):
                self._outline, self._tracker = outline, Tracker(self._reader.read, outline)
                self._tray, self._recent = TrayState(-math.inf), list[Floats]()
                self._previewed_at = -math.inf
            case Inspect(is_on):
                self._inspects, self._report, self._recent = is_on, None, []
            case HoldFilm(is_on, wanted):
                self._owes_a_clip |= bool(self._film) and wanted > self._clips_wanted
                self._film, self._clips_wanted = (self._film or Film()) if is_on else None, wanted
            case Teach(faces):
                self._reader.learned = faces
                self._tracker.read_emblems_again()

    def look(self, frame: Frame) -> Sight | None:
        before, time = self._tray, frame.time
        tray = self._tray = self._tracker.see(frame.image, time)
        has_news = tray != replace(before, time=time, shift=tray.shift, turn=tray.turn)
        if has_news or tray.hand or tray.rolling:
            self._stirred_at = time
        image = self._outline.crop(frame.image)
        if self._inspects:
            self._inspect(image, tray)
        still = time - self._stirred_at > _STILL_AFTER_SECONDS
        if still and time >= self._next_meter:  # so that no throw is disturbed
            self._tune(image, tray)
        busy_pause = _ROLLING_SIGHT_SECONDS if tray.rolling else _BUSY_SIGHT_SECONDS
        pause = _STILL_SIGHT_SECONDS if still else busy_pause
        clip = None
        if self._film:
            self._film.add(image, time, still)
            if self._owes_a_clip:
                clip, self._owes_a_clip = self._film.clip(self._tracker.floor_in(image, 1.5)), False
        if not (has_news or clip) and time - self._sent_at < pause:
            return None
        self._sent_at = time
        landed = {each.id for each in tray.dice} - {each.id for each in before.dice}
        picture = None
        if self._keeps_pictures and landed:
            picture = cv2.imencode(".jpg", self._tracker.floor_only(frame.image))[1].tobytes()
        size = image.shape[1], image.shape[0]
        is_lively = self._inspects or self._stirred_at > self._previewed_at
        if time - self._previewed_at >= (busy_pause if is_lively else _PREVIEW_SECONDS):
            scale = min(_PREVIEW_PIXELS / max(size), 1)
            # Nobody can see the finer way while things move, and it takes three times as long.
            way = cv2.INTER_NEAREST_EXACT if tray.hand or tray.rolling else cv2.INTER_LINEAR
            self._preview = cv2.resize(image, None, fx=scale, fy=scale, interpolation=way)
            self._previewed_at = time
        return Sight(self._preview, tray, size, picture, view_report=self._report, clip=clip)

    def _inspect(self, image: Image, tray: TrayState) -> None:
        if (tray.hand or tray.rolling) and not tray.blind:
            self._recent = []
            return
        self._recent.append(small_grey(image))
        if len(self._recent) == _INSPECTED_FRAMES:
            self._report, self._recent = check_view(image, tray.in_picture, self._recent), []

    def _tune(self, image: Image, tray: TrayState) -> None:
        self._next_meter, dice = tray.time + _METER_SECONDS, tray.in_picture
        blurred = tray.blind is Blindness.BLURRED or any(d.problem is Problem.BLURRED for d in dice)
        if (factor := self._meter.factor(image, dice)) != 1:
            self._camera.expose(factor)
        elif tray.time >= self._next_focus and (blurred or (dice and self._camera.wants_focus)):
            self._next_focus = tray.time + _REFOCUS_SECONDS
            self._camera.focus(Area(*self._outline.box_around(dice, image)))


class InlineSensor:
    """Reads on the caller's thread, so it suits only a camera that never blocks or fails."""

    working = True
    problem = None

    def __init__(self, camera: Camera) -> None:
        self._camera, self._eye = camera, Eye(camera)

    def poll(self, now: float) -> list[Sight]:
        frame = self._camera.read()
        sight = self._eye.look(frame) if frame else None
        return [sight] if sight else []

    def send(self, command: CameraCommand) -> None:
        self._eye.obey(command)

    def close(self) -> None:
        self._camera.close()
