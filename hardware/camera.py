"""What every camera has in common."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from hardware.faults import HardwareError


class CameraError(HardwareError):
    """A camera cannot be opened or has stopped."""


class NoCameraError(CameraError):
    """There is no such camera, as opposed to one that is there and will not work."""


class Area(NamedTuple):
    """A part of the picture, in fractions of its width and height."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    def scaled(self, width: int, height: int) -> tuple[int, int, int, int]:
        """The left, top, width and height in pixels, of which there is at least one."""
        left = min(max(int(self.left * width), 0), width - 1)
        top = min(max(int(self.top * height), 0), height - 1)
        right, bottom = min(self.right, 1) * width, min(self.bottom, 1) * height
        return left, top, max(int(right) - left, 1), max(int(bottom) - top, 1)


@dataclass(frozen=True, eq=False)
class Frame:
    image: NDArray[Any]
    """8-bit pixels, height x width x (blue, green, red)."""
    time: float
    """Seconds, on a clock that never goes back."""


class Camera(Protocol):
    wants_focus: bool = False
    """Whether it has a lens that has yet to be focused on dice. An empty floor will not do."""

    def read(self) -> Frame | None:
        """The next frame, or None when there is none to give. Raises CameraError."""

    def expose(self, factor: float) -> None:
        """Let in this many times as much light from now on, if it can."""
        return

    def focus(self, area: Area) -> None:
        """Focus there and hold the lens still, if it can. It takes up to four seconds."""
        return

    def close(self) -> None: ...
