"""Carries out what the landlord asks for in the service menu."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path

from hardware.camera_list import AttachedCamera, list_cameras
from hardware.machine import Machine
from kiosk.app.league_export import export_history, names_on
from kiosk.app.storage import Storage
from kiosk.app.support import write_support_file
from kiosk.doctor import Finding
from kiosk.rules.events import Source
from kiosk.settings.declaration import Value
from kiosk.store import archive
from kiosk.table.inbox import Inbox
from kiosk.text import service as words
from kiosk.text.errors import explain
from kiosk.text.language import tr
from kiosk.text.words import sentences
from kiosk.ui.logo import FILE_NAMES as LOGO_NAMES
from kiosk.ui.service.context import Outcome
from kiosk.ui.sound import Cue, Speaker
from kiosk.userfiles import BadInputError, replace_file
from vision.reader.learned import LearnedFaces

log = logging.getLogger(__name__)

_MOST_IMPORTS, _MOST_IMPORT_BYTES = 2000, 20_000_000


def _as_outcome(result: str | Outcome) -> Outcome:
    return Outcome(result) if isinstance(result, str) else result


class LandlordControls:
    def __init__(
        self,
        inbox: Inbox,
        storage: Storage,
        machine: Machine,
        speaker: Speaker,
        live_findings: Callable[[], list[Finding]],
    ) -> None:
        self._inbox, self._storage, self._machine, self._speaker = inbox, storage, machine, speaker
        self._live_findings = live_findings
        self.must_restart = False

    @property
    def has_speaker(self) -> bool:
        return not self._speaker.is_missing

    def local_time(self) -> datetime:
        return self._machine.now()

    def change_setting(self, key: str, value: Value, now: float, game: str | None = None) -> None:
        self.change_settings({key: value}, now, game)

    def change_settings(self, changes: Mapping[str, Value], now: float, game: str | None) -> None:
        new = self._inbox.view.settings
        for key, value in changes.items():
            new = new.with_game(game, {key: value}) if game else new.with_value(key, value)
        self._inbox.put(new.checked(), now)
        self._inbox.deliver(now)  # so that a second change builds on this one
        self._storage.file_writer.submit(self._storage.settings.save_all, changes, game)

    def cameras(self) -> list[AttachedCamera]:
        return list_cameras() if self._inbox.view.camera.source is Source.CAMERA else []

    def use_faces(self, faces: LearnedFaces, now: float) -> None:
        self._inbox.put(faces, now)

    def play_sample(self, cue: Cue, volume: int) -> None:
        self._speaker.connect(self._inbox.view.settings.speaker)
        self._speaker.play(cue, volume)

    def refresh_records(self) -> None:
        self._storage.records.refresh()

    def _in_background(self, work: Callable[[], str | Outcome]) -> Future[Outcome]:
        def attempt() -> Outcome:
            try:
                return _as_outcome(work())
            except Exception as error:  # whatever it is, the screen must not say "Working" for ever
                log.warning("a service job failed: %r", error)
                return Outcome(words.failed(explain(error, whole_paths=False)), worked=False)

        return self._storage.slow_jobs.submit(attempt)

    @property
    def _data(self) -> Path:
        if not (journal := self._storage.journal.path):
            raise BadInputError(tr(words.NO_HISTORY))
        return journal.parent

    def _with_stick(self, job: Callable[[Path, Path], str | Outcome]) -> Future[Outcome]:
        """The job is given the data folder and the stick."""

        def work() -> Outcome:
            data = self._data
            self._storage.journal.flush()
            self._storage.file_writer.submit(lambda: None).result()
            with self._machine.usb_stick() as stick:
                done = _as_outcome(job(data, stick))
            return done._replace(
                words=sentences(done.words, words.stick_is_done(self._machine.ejects_sticks))
            )

        return self._in_background(work)

    def export_history(self) -> Future[Outcome]:
        def export(data: Path, stick: Path) -> str:
            return words.exported(export_history(data, stick, self.local_time()).name)

        return self._with_stick(export)

    def read_names(self) -> Future[Outcome]:
        return self._with_stick(lambda data, stick: Outcome("", names=tuple(names_on(stick))))

    def import_look(self) -> Future[Outcome]:
        def copy(data: Path, stick: Path) -> str:
            files = [file for file in stick.iterdir() if file.name.casefold() in LOGO_NAMES]
            files += sorted(stick.glob("[Vv]oice/[!.]*.*"))[:_MOST_IMPORTS]
            for file in files:
                if file.stat().st_size > _MOST_IMPORT_BYTES:
                    raise BadInputError(words.too_large(file.name, _MOST_IMPORT_BYTES))
            for file in files:
                replace_file(data / str(file.relative_to(stick)).lower(), file.read_bytes())
            return words.copied(len(files))

        return self._with_stick(copy)

    def back_up(self) -> Future[Outcome]:
        return self._with_stick(lambda *places: words.saved_as(archive.back_up(*places).name))

    def check_backup(self) -> Future[Outcome]:
        def check(data: Path, stick: Path) -> str:
            return words.checked(*archive.prepare_restore(data, archive.latest_backup(stick)))

        return self._with_stick(check)

    def restore_backup(self) -> Future[Outcome]:
        def work() -> str:
            archive.commit_restore(self._data)
            self.must_restart = True
            return tr(words.RESTARTING)

        return self._in_background(work)

    def support_file(self) -> Future[Outcome]:
        state = self._inbox.view.settings, self._live_findings()
        self._storage.recorder.keep_so_far()
        return self._with_stick(
            lambda data, stick: words.saved_as(write_support_file(data, stick, *state).name)
        )

    def set_clock(self, moment: datetime) -> Future[Outcome]:
        def work() -> str:
            self._machine.set_clock(moment)
            return words.clock_set(moment)

        return self._in_background(work)

    def shut_down(self) -> Future[Outcome]:
        def work() -> str:
            if not self._machine.is_pi:
                return tr(words.NOT_A_PI)
            self._machine.shut_down()
            return tr(words.SHUTTING_DOWN)

        return self._in_background(work)
