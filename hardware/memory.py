"""glibc keeps the room that large pictures once took, unless it is asked to give it back."""

import ctypes
import sys

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_spare_memory() -> None:
    if _TRIM:
        _TRIM(0)
