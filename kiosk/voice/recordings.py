"""Finds the recordings of a call: the pub's own if it has any, and otherwise ours."""

import re
import zipfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from kiosk.settings.declaration import Language
from kiosk.userfiles import MOST_BYTES, FileFault
from kiosk.voice.call_names import FOLDER, own_name_call, slug


def _call_of(file_name: str) -> str:
    """What follows the first dot tells several wordings apart."""
    return slug(file_name.partition(".")[0])


def _calls_of_own(file: Path) -> set[str]:
    """A dot may be part of a name, so each reading counts, unless it stops at an initial."""
    if not (call := _call_of(file.name)).startswith("name-"):
        return {call}
    name = re.sub(r"^.*?name", "", file.stem, flags=re.IGNORECASE)
    ends = (dot.start() for dot in re.finditer(r"(?<=\w\w)\.(?! )|\.(?=\d)|$", name))
    return {own_name_call(name[:end]) for end in ends}


def _size_and_time(file: Path) -> tuple[int, int]:
    """Zeros for a link that leads nowhere, which is then reported as no recording."""
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


class Recordings:
    def __init__(self, language: Language, own_folder: Path | None) -> None:
        self.language = language if (FOLDER / f"{language}.zip").exists() else Language.ENGLISH
        self.faults: dict[Path, FileFault] = {}
        self.unchecked: list[Path] = []
        """The pub's own files that have not been tried yet."""
        self._archive = zipfile.ZipFile(FOLDER / f"{self.language}.zip")
        self._shipped: dict[str, list[str]] = defaultdict(list)
        for name in self._archive.namelist():
            self._shipped[_call_of(name)].append(name)
        self._own: dict[str, list[Path]] = {}
        self._folder, self._listing = own_folder, dict[Path, tuple[int, int]]()
        self._uses = Counter[str]()

    def __contains__(self, call: object) -> bool:
        return call in self._shipped or bool(self._own.get(str(call)))

    def is_named_for_a_call(self, file_name: str) -> bool:
        return (call := _call_of(file_name)) in self._shipped or call.startswith("name-")

    def look_for_changes(self) -> None:
        listing = {}
        with suppress(OSError):
            for file in sorted(self._folder.glob("[!.]*")) if self._folder else ():
                listing[file] = _size_and_time(file)
        if listing == self._listing:
            return
        self._listing, self._own, self.faults, self.unchecked = listing, {}, {}, []
        for file, (size, _) in listing.items():
            if not self.is_named_for_a_call(file.name):
                self.faults[file] = FileFault.NO_SUCH_CALL
            elif size > MOST_BYTES:
                self.faults[file] = FileFault.TOO_LARGE
            else:
                self.unchecked.append(file)

    def note_check(self, file: Path, plays: bool) -> None:
        self.unchecked.remove(file)
        if plays:
            for call in _calls_of_own(file):
                self._own.setdefault(call, []).append(file)
        else:
            self.faults[file] = FileFault.NOT_SOUND

    def next_wording(self, call: str) -> bytes | None:
        """Each of a call's wordings comes in turn."""
        self._uses[call] += 1
        with suppress(OSError):
            if own := self._own.get(call):
                return own[self._uses[call] % len(own)].read_bytes()
        shipped = self._shipped.get(call)
        return self._archive.read(shipped[self._uses[call] % len(shipped)]) if shipped else None

    def close(self) -> None:
        self._archive.close()
