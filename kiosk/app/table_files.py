"""The files that go to and from the landlord's phone."""

import shutil
from collections.abc import Callable
from pathlib import Path

from hardware.machine import Machine
from kiosk.app.league_export import export_history
from kiosk.app.storage import Storage
from kiosk.app.support import other_findings, write_support_file
from kiosk.doctor import Finding
from kiosk.store import archive
from kiosk.table.inbox import Inbox
from kiosk.text import notices
from kiosk.text import service as words
from kiosk.text.language import tr
from kiosk.ui.caller import Caller
from kiosk.ui.logo import FILE_NAMES, Logo
from kiosk.ui.sound import Speaker
from kiosk.userfiles import BadInputError, FileFault, replace_file

_MOST_RECORDINGS = 2000


class DataFolderFiles:
    def __init__(
        self,
        inbox: Inbox,
        storage: Storage,
        machine: Machine,
        caller: Caller,
        speaker: Speaker,
        live_findings: Callable[[], list[Finding]],
    ) -> None:
        self._inbox, self._storage, self._machine = inbox, storage, machine
        self._caller, self._speaker, self._live_findings = caller, speaker, live_findings

    @property
    def _data(self) -> Path:
        if not self._storage.folder:
            raise BadInputError(tr(words.NO_HISTORY))
        return self._storage.folder

    def _saved(self) -> Path:
        """The data folder, once all that has happened is in it."""
        self._storage.journal.flush()
        self._storage.file_writer.submit(lambda: None).result()
        return self._data

    def live_findings(self) -> list[Finding]:
        return self._live_findings()

    def other_findings(self) -> list[Finding]:
        return other_findings(self._data)

    def export(self, folder: Path) -> Path:
        files = export_history(self._saved(), folder, self._machine.now())
        return Path(shutil.make_archive(str(folder / "shipcrew-export"), "zip", files))

    def backup(self, folder: Path) -> Path:
        return archive.back_up(self._saved(), folder, with_pin=False)

    def support_file(self, folder: Path, live: list[Finding]) -> Path:
        return write_support_file(self._saved(), folder, self._inbox.view.settings, live)

    def check_backup(self, file: Path) -> str:
        return words.sound_backup(*archive.prepare_restore(self._data, file))

    def keep_logo(self, file: Path | None) -> None:
        kept = None
        if file:
            try:
                Logo(file)
            except Exception:  # a damaged picture can raise nearly anything
                raise BadInputError(notices.skipped(file, FileFault.NOT_A_LOGO)) from None
            replace_file(kept := self._data / FILE_NAMES[0], file.read_bytes())
        for other in self._data.iterdir():
            if other.name.casefold() in FILE_NAMES and other != kept:
                other.unlink()

    def recordings(self) -> list[str]:
        folder = self._storage.folder
        return sorted(file.name for file in folder.glob("voice/[!.]*")) if folder else []

    def keep_recording(self, file: Path) -> None:
        if not self._caller.recordings.is_named_for_a_call(file.name):
            raise BadInputError(notices.skipped(file, FileFault.NO_SUCH_CALL))
        if not (self._speaker.is_missing or self._speaker.can_play(file)):
            raise BadInputError(notices.skipped(file, FileFault.NOT_SOUND))
        if len(self.recordings()) >= _MOST_RECORDINGS:
            raise BadInputError(tr("There is room for {count} recordings.", count=_MOST_RECORDINGS))
        replace_file(self._data / "voice" / file.name.lower(), file.read_bytes())

    def delete_recording(self, name: str) -> None:
        if name in self.recordings():
            (self._data / "voice" / name).unlink()
