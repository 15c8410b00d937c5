"""A camera can fail by repeating one frame for ever, which looks just like a still tray."""

import numpy as np

from hardware.camera import Area, Camera, CameraError, Frame
from hardware.faults import Fault

FROZEN_SECONDS = 5.0


class FreezeGuard(Camera):
    """A working sensor's noise makes every frame a little different."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self.wants_focus = camera, camera.wants_focus
        self._unchanged: Frame | None = None

    def read(self) -> Frame | None:
        if frame := self._camera.read():
            sample = frame.image[::7, ::7]
            # In the dark, compression flattens the noise away.
            if (
                not self._unchanged
                or sample.max() < 24
                or not np.array_equal(sample, self._unchanged.image)
            ):
                self._unchanged = Frame(sample.copy(), frame.time)
            elif frame.time - self._unchanged.time > FROZEN_SECONDS:
                raise CameraError(Fault.PICTURE_FROZEN)
        return frame

    def expose(self, factor: float) -> None:
        self._camera.expose(factor)

    def focus(self, area: Area) -> None:
        self.wants_focus = False
        self._camera.focus(area)

    def close(self) -> None:
        self._camera.close()
