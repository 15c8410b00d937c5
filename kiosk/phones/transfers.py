"""Files on their way to or from the landlord's phone, a chunk at a time. One moves at once."""

import secrets
import shutil
import tempfile
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from kiosk.phones.access import Phone
from kiosk.phones.sheet import Handler
from kiosk.web.limits import CHUNK_BYTES

_FOLDER = ".to-and-from-phones"
_LONGEST_FILE_NAME = 60


@dataclass
class Transfer:
    phone: Phone
    folder: Path
    size: int = 0
    handler: Handler | None = None
    """For an upload, once it is whole."""
    file: Path = Path()
    moved: int = 0
    id: str = field(default_factory=secrets.token_hex)

    def begin(self, name: str = "file") -> None:
        """Deletes whatever the last one left. Only the last part of `name` is used."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(0o700, parents=True)
        plain = "".join(filter(str.isprintable, PureWindowsPath(name).name)).lstrip(". ")
        self.file = self.folder / (plain[-_LONGEST_FILE_NAME:] or "file")
        self.file.touch()

    def write(self, data: str) -> int:
        """Gives how many bytes it has had so far."""
        chunk = b64decode(data)[: self.size - self.moved]
        with self.file.open("ab") as file:
            self.moved += file.write(chunk)
        return self.moved

    def read(self) -> str:
        with self.file.open("rb") as file:
            file.seek(self.moved)
            self.moved += len(chunk := file.read(CHUNK_BYTES))
        if not chunk:
            self.end()
        return b64encode(chunk).decode()

    def end(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def scratch_folder(data: Path | None) -> Path:
    """In the data folder, as a Pi keeps its temporary files in memory."""
    return data / _FOLDER if data else Path(tempfile.gettempdir(), secrets.token_hex())
