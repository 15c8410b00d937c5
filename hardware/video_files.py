"""Tells a video file that has lost its end from one that merely has fewer frames than it says.

The decoder cannot: it ends both in the same way, and where a container holds no count of frames, it
works one out from a length that includes the sound. So this goes by the sizes in bytes that AVI,
MP4 and Matroska files declare.
"""

from pathlib import Path
from typing import BinaryIO

_MOST_PARTS = 100_000
_TAIL_BYTES = 4096
_FIRST_BOXES = b"ftyp", b"moov", b"mdat", b"wide", b"free"


def _riff_length(head: bytes) -> int:
    size = int.from_bytes(head[4:8], "little")
    # A recorder that is stopped dead never goes back to fill the size in.
    return 8 + (size or 0xFFFFFFFF) if head.startswith(b"RIFF") else 0


def _box_length(head: bytes) -> int:
    size = int.from_bytes(head[:4])
    return (int.from_bytes(head[8:16]) if size == 1 else size) * head[4:8].isalpha()


def _matroska_length(head: bytes) -> int:
    if head[:4] not in (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67") or len(head) < 5:
        return 0
    width = 9 - head[4].bit_length()
    unknown = (1 << 7 * width) - 1
    size = int.from_bytes(head[4 : 4 + width]) & unknown
    return 0 if size == unknown else 4 + width + size


def _promised_bytes(stream: BinaryIO) -> int:
    """Where the last of its outermost parts should end. Zero for a container that does not say."""
    head = stream.read(16)
    others = _riff_length if head.startswith(b"RIFF") else _matroska_length
    length_of, end = _box_length if head[4:8] in _FIRST_BOXES else others, 0
    size = stream.seek(0, 2)
    for _ in range(_MOST_PARTS):
        if not (length := length_of(head)) or (end := end + length) >= size:
            break
        stream.seek(end)
        head = stream.read(16)
    return end


def has_lost_its_end(path: Path) -> bool:
    """A download that stopped can also leave a file of the full size that ends in zeros."""
    with path.open("rb") as stream:
        promised, size = _promised_bytes(stream), stream.seek(0, 2)
        stream.seek(max(size - _TAIL_BYTES, 0))
        return promised > size or not any(stream.read())
