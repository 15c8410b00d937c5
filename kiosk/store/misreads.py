"""The tray behind each correction, so that a misread can be reported and read again."""

import logging
from pathlib import Path

from kiosk.rules.turn import Faces

log = logging.getLogger(__name__)

MOST_PICTURES = 100


def keep_picture(folder: Path, jpeg: bytes, read: Faces, truth: Faces) -> None:
    def digits(faces: Faces) -> str:
        return "".join(map(str, sorted(faces))) or "none"

    try:
        folder.mkdir(parents=True, exist_ok=True)
        older = sorted(path for path in folder.glob("*.jpg") if path.name[:6].isdecimal())
        number = int(older[-1].name[:6]) + 1 if older else 1
        (folder / f"{number:06}-read-{digits(read)}-was-{digits(truth)}.jpg").write_bytes(jpeg)
        for stale in older[: 1 - MOST_PICTURES]:
            stale.unlink()
    except OSError as error:
        log.warning("the picture of a misread was not kept: %s", error)
