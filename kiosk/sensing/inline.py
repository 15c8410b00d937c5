"""One synchronous step from a frame to a sight."""

import cv2

from hardware.camera import Area, Camera, Frame
from kiosk.sensing.sensor import Sight
from vision.light import LightMeter
from vision.outline import Outline
from vision.pixels import Image, shrink_to_fit
from vision.reader import Reader
from vision.snapshot import Activity
from vision.watcher import Watcher

_PREVIEW = 400
_STILL_SLOWER = 10
_METER_SECONDS, _REFOCUS_SECONDS = 1.0, 60.0


class Eye:
    def __init__(
        self,
        camera: Camera,
        mid_game: bool,
        tray: Outline | None = None,
        previews: float = 0,
        keeps_pictures: bool = False,
    ) -> None:
        """`previews` is the seconds between sights while there is nothing new to say."""
        self._camera, self._tray = camera, tray or Outline()
        self._previews, self._keeps_pictures = previews, keeps_pictures
        self._watcher, self._meter = Watcher(Reader().read, mid_game, tray), LightMeter()
        self._activity: Activity | None = None
        self._next_sight = self._next_meter = self._next_focus = float("-inf")

    def look(self, frame: Frame) -> Sight | None:
        snapshot, activity = self._watcher.see(frame.image, frame.time), self._watcher.activity
        image = self._tray.crop(frame.image)
        self._tune(image, frame.time)
        if not snapshot and activity is self._activity and frame.time < self._next_sight:
            return None
        pause = self._previews * (_STILL_SLOWER if activity is Activity.READY else 1)
        self._activity, self._next_sight = activity, frame.time + pause
        keep = self._keeps_pictures and snapshot and snapshot.dice
        picture = cv2.imencode(".jpg", image)[1].tobytes() if keep else None
        size = image.shape[1], image.shape[0]
        return Sight(shrink_to_fit(image, _PREVIEW), activity, snapshot, size, picture)

    def _tune(self, image: Image, time: float) -> None:
        """Only while the tray has been still for a time, so that no throw is disturbed."""
        rest = self._watcher.latest
        if not rest or not rest.lasted or time < self._next_meter:
            return
        self._next_meter = time + _METER_SECONDS
        dice = [seen.die for seen in rest.dice]
        blurred = "blurred" in (rest.problem, *(die.problem for die in dice))
        if (factor := self._meter.factor(image, dice)) != 1:
            self._camera.expose(factor)
        elif time >= self._next_focus and (blurred or (dice and self._camera.wants_focus)):
            self._next_focus = time + _REFOCUS_SECONDS
            self._camera.focus(Area(*self._tray.box_around(dice, image)))


class InlineSensor:
    """Reads on the caller's thread, so it suits only a camera that never blocks or fails."""

    working = True
    problem = None

    def __init__(self, camera: Camera) -> None:
        self._camera, self._eye = camera, Eye(camera, mid_game=False)

    def poll(self, now: float) -> list[Sight]:
        frame = self._camera.read()
        sight = self._eye.look(frame) if frame else None
        return [sight] if sight else []

    def aim(self, tray: Outline) -> None:
        self._eye = Eye(self._camera, mid_game=True, tray=tray)

    def close(self) -> None:
        self._camera.close()
