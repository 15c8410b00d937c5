"""The recordings of a table's latest games."""

import logging
from pathlib import Path

from kiosk.userfiles import replace_file

log = logging.getLogger(__name__)

FOLDER, MOST_GAMES = "recordings", 200


def kept_recordings(data: Path) -> list[Path]:
    """The oldest first."""
    return sorted(path for path in data.glob(f"{FOLDER}/{'[0-9]' * 7}.jsonl") if path.is_file())


class RecordingFolder:
    """For one thread at a time."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._latest: tuple[int, Path] | None = None

    def keep(self, number: int, text: str) -> None:
        """A second text with the same number replaces the first."""
        try:
            older = kept_recordings(self._data)
            if not (self._latest and self._latest[0] == number):
                following = int(older[-1].stem) + 1 if older else 1
                self._latest = number, self._data / FOLDER / f"{following:07}.jsonl"
                for stale in older[: 1 - MOST_GAMES]:
                    stale.unlink()
            replace_file(self._latest[1], text.encode())
        except OSError as error:
            log.warning("a game's recording was not kept: %s", error)
