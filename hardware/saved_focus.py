"""Where a lens stood when it last focused on dice, kept from one start to the next."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class SavedFocus:
    """A file that is lost or damaged costs only one more focusing, so its faults are ignored."""

    path: Path | None = None

    def position(self, camera: str) -> float | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            if self.path and math.isfinite(saved := json.loads(self.path.read_bytes())[camera]):
                return float(saved)
        return None

    def save(self, camera: str, position: float) -> None:
        if self.path:
            with suppress(OSError):
                self.path.write_text(json.dumps({camera: position}))
