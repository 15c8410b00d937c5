"""What every camera has in common."""

from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray


class CameraError(Exception):
    """A camera cannot be opened or has stopped. The message is one line naming the cause."""


@dataclass(frozen=True, eq=False)
class Frame:
    image: NDArray[Any]
    """8-bit pixels, height x width x (blue, green, red)."""
    time: float
    """Seconds, on a clock that never goes back."""


class Camera(Protocol):
    def read(self) -> Frame | None:
        """The next frame, or None when there is none to give. Raises CameraError."""

    def expose(self, factor: float) -> None:
        """Let in this many times as much light from now on, if it can."""
        return

    def focus(self) -> None:
        """Focus once and stay there, if it can."""
        return

    def close(self) -> None: ...
