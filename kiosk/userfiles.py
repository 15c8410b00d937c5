"""Reading files however a person's editor saved them, and writing them so that none is lost."""

import os
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

MOST_BYTES = 1_000_000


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


def read_stream(stream: BinaryIO, name: str, most_bytes: int = MOST_BYTES) -> str:
    """The text, with plain line feeds."""
    from ftfy import guess_bytes  # here, as it is slow to load and most commands read no text

    raw = stream.read(most_bytes + 1)
    if len(raw) > most_bytes:
        raise BadFileError(FileFault.TOO_LARGE, name, str(most_bytes // 1_000_000))
    try:
        text, _ = guess_bytes(raw)
    except UnicodeDecodeError:
        raise BadFileError(FileFault.NOT_TEXT, name) from None
    if "\0" in text:
        raise BadFileError(FileFault.NOT_TEXT, name)
    # Windows tools may start a file with a byte order mark, and end it with Ctrl-Z.
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path), most_bytes)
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
    path = Path(os.path.realpath(path))  # Path.resolve raises RuntimeError for a loop of links
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.write_bytes(contents)
    publish(draft, path)


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as stream:
        os.fsync(stream.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes the names of its new files survive a power cut."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
