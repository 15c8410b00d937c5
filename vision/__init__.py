"""Pixels to dice. `read_dice` and what it returns or raises are public; the rest is internal."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING

from vision.dice import Die, PictureError, Reading

if TYPE_CHECKING:
    from vision.pixels import Image

__all__ = ["Die", "PictureError", "Reading", "read_dice"]

_per_thread = threading.local()


def read_dice(picture: str | os.PathLike[str] | Image) -> Reading:
    """The dice in a photo file, or in an 8-bit grey or BGR array. Raises PictureError."""
    # Imported late, so that commands with no pictures do not wait for OpenCV.
    from vision.photos import Photo, checked_pixels, load_photo
    from vision.reader import Reader

    if isinstance(picture, str | os.PathLike):
        photo = load_photo(os.fspath(picture))
    else:
        photo = Photo(checked_pixels(picture), 1)
    if not hasattr(_per_thread, "reader"):
        _per_thread.reader = Reader()
    reader: Reader = _per_thread.reader
    return photo.placed(reader.read(photo.pixels))
