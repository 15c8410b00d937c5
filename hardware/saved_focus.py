"""Where a lens stood when it last focused on dice, kept from one start to the next."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_LARGEST_POSITION = 2**31 - 1  # a webcam's controls are 32-bit integers


@dataclass(frozen=True)
class SavedFocus:
    """A file that is lost or damaged costs only one more focusing, so its faults are ignored."""

    path: Path | None = None

    def position(self, camera: str) -> float | None:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            saved = json.loads(self.path.read_bytes())[camera] if self.path else None
            if saved is not None and abs(saved) <= _LARGEST_POSITION:
                return float(saved)
        return None

    def save(self, camera: str, position: float) -> None:
        if self.path:
            with suppress(OSError):
                self.path.write_text(json.dumps({camera: position}))
