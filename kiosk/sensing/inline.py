"""One synchronous step from a frame to a sight."""

from hardware.camera import Camera, Frame
from kiosk.sensing.sensor import Sight
from vision.inputs import shrink_to_fit
from vision.reader import Reader
from vision.watcher import Watcher

_PREVIEW = 400


class Eye:
    def __init__(self, mid_game: bool) -> None:
        self._watcher = Watcher(Reader().read, mid_game)

    def look(self, frame: Frame) -> Sight:
        snapshot = self._watcher.see(frame.image, frame.time)
        preview = shrink_to_fit(frame.image, _PREVIEW)
        return Sight(preview, not self._watcher.resting, snapshot)


class InlineSensor:
    """Reads on the caller's thread, so it suits only a camera that never blocks or fails."""

    working = True
    problem = None

    def __init__(self, camera: Camera) -> None:
        self._camera, self._eye = camera, Eye(mid_game=False)

    def poll(self, now: float) -> list[Sight]:
        frame = self._camera.read()
        return [self._eye.look(frame)] if frame else []

    def close(self) -> None:
        self._camera.close()
