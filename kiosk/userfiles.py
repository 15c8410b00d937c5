"""Reading files however a person's editor saved them, and writing them so that none is lost."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

MOST_BYTES = 1_000_000


class BadInputError(Exception):
    """Something that a person gave us cannot be used. The message is one line naming the cause."""


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(raw) > 1 and raw[:2].count(0) == 1:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_stream(stream: BinaryIO, name: str) -> str:
    """The text, with plain line feeds."""
    raw = stream.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise BadInputError(f"{name}: larger than the limit of 1 MB")
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")  # what older Windows editors call ANSI
    if "\0" in text:
        raise BadInputError(f"{name}: not a text file")
    # MS-DOS tools end a file with Ctrl-Z.
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise BadInputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None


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
