"""Reading files however a person's editor saved them, and writing them so that none is lost."""

import math
import os
import string
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

MOST_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class BadInputError(Exception):
    """Something that a person gave us cannot be used. `text.errors.explain` says why, in a line.

    Below `text/`, a subclass carries a code. Above it, the argument is the finished sentence.
    """


class FileFault(Enum):
    UNREADABLE = auto()
    TOO_LARGE = auto()
    NOT_TEXT = auto()
    BLANK = auto()
    CUT_SHORT = auto()
    DAMAGED = auto()
    NEWER_FORMAT = auto()
    IN_USE = auto()
    NOT_SOUND = auto()
    NO_SUCH_CALL = auto()
    NOT_A_LOGO = auto()
    NO_BACKUP = auto()
    BACKUP_TOO_LARGE = auto()


class BadFileError(BadInputError):
    def __init__(self, code: FileFault, name: str | Path, detail: str = "") -> None:
        """`detail` is what the operating system or a library said."""
        super().__init__(code, str(name), detail)
        self.code, self.name, self.detail = code, str(name), detail


def _share_of_plain_characters(text: str) -> float:
    """Our files are keys and numbers, and the library's own ranking is made for prose."""
    return sum(map(text.count, string.printable)) / (len(text) or 1)


def read_stream(stream: BinaryIO, name: str) -> str:
    """The text, with plain line feeds."""
    raw = stream.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise BadFileError(FileFault.TOO_LARGE, name)
    readings = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    text = max(map(str, readings), key=_share_of_plain_characters, default="\0")
    if "\0" in text:
        raise BadFileError(FileFault.NOT_TEXT, name)
    # MS-DOS tools end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise BadFileError(FileFault.UNREADABLE, path, error.strerror or "") from None


def next_numbered(folder: Path, pattern: str) -> Path:
    """A name with a higher number in place of {} than any in the folder."""
    start, end = pattern.split("{}")
    names = (entry.name for entry in folder.glob(pattern.format("*")))
    numbers = filter(str.isdecimal, (name.removeprefix(start).removesuffix(end) for name in names))
    return folder / pattern.format(max(map(int, numbers), default=0) + 1)


def replace_file(path: Path, contents: bytes) -> None:
    """A power cut leaves either the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.write_bytes(contents)
    publish(draft, path)


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as stream:
        os.fsync(stream.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
