"""All that the kiosk keeps on disk. It listens to the table, and reports what has been saved."""

from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from kiosk.club.records import Tally
from kiosk.log_file import LoggedThreadPool
from kiosk.recordings.folder import RecordingFolder
from kiosk.recordings.recorder import Recorder
from kiosk.settings.store import SettingsStore
from kiosk.store import misreads
from kiosk.store.journal import Journal
from kiosk.store.reader import RecordReader
from kiosk.table.announcements import (
    Announcement,
    Asked,
    Changed,
    Corrected,
    Filmed,
    Reviewed,
    Taught,
)
from kiosk.table.inbox import Inbox
from kiosk.table.inputs import Saved
from vision.reader.learned import LearnedFaces

_FACES = "faces.zip"


class Storage:
    def __init__(self, journal: Journal, settings: SettingsStore) -> None:
        self.journal, self.settings, self.records = journal, settings, RecordReader(journal)
        self.folder = journal.path.parent if journal.path else None
        self.file_writer = LoggedThreadPool(1, "files")
        """For small files, which must not hold up the screen or the journal."""
        self.slow_jobs = LoggedThreadPool(1, "jobs")
        self._faces = self._saved_faces = self._read_faces()
        self.faces_problem: OSError | None = None
        self.recorder = Recorder()
        if self.folder:
            keep = RecordingFolder(self.folder).keep
            self.recorder = Recorder(lambda *game: self.file_writer.submit(keep, *game))
        self._retry: Future[None] | None = None

    def _read_faces(self) -> LearnedFaces:
        self.damaged_faces: Path | None = None
        try:
            return LearnedFaces.load(self.folder / _FACES) if self.folder else LearnedFaces()
        except Exception:  # a damaged archive can raise nearly anything
            self.damaged_faces = Path(_FACES)
            return LearnedFaces()

    def resume(self, inbox: Inbox, now: float) -> None:
        """Gives the table what it had been taught."""
        inbox.put(self._faces, now)
        inbox.deliver(now)

    def hear(self, announcement: Announcement) -> None:
        self.recorder.hear(announcement)
        match announcement:
            case Changed(evening, club):
                self.journal.save(evening, club)
                self.records.use_roster(club.roster)
            case Reviewed(game, review):
                merits = [(m.luck_points, m.wasted_share, m.choices) for m in review.merits]
                self.journal.keep_merits(game, merits)
            case Taught(faces) if faces is not self._faces and self.folder:
                self._faces, self.damaged_faces = faces, None
                self.file_writer.submit(self._save_faces)
            case Filmed(clip) if self.folder:
                self.slow_jobs.submit(misreads.keep_clip, self.folder, clip.write)
            case Asked():
                self.journal.count(Tally.ASKS)
            case Corrected(read, truth, picture):
                self.journal.count(Tally.CORRECTIONS)
                if picture and self.folder:
                    self.file_writer.submit(
                        misreads.keep_picture, self.folder, picture, read, truth
                    )

    def _save_faces(self) -> None:
        if self.folder and (faces := self._faces) is not self._saved_faces:
            try:
                faces.save(self.folder / _FACES)
                self._saved_faces, self.faces_problem = faces, None
            except OSError as error:
                self.faces_problem = error

    def _save_small_files(self) -> None:
        self._save_faces()
        self.settings.retry()

    def retry(self) -> None:
        """Tries again every write that has failed."""
        self.journal.check()
        if not self._retry or self._retry.done():  # a hung disk must not pile them up
            self._retry = self.file_writer.submit(self._save_small_files)

    def delete_old_pictures(self) -> None:
        if self.folder:
            self.file_writer.submit(misreads.delete_old_pictures, self.folder)

    def poll(self, inbox: Inbox, now: float) -> None:
        if (saved := self.journal.saved) is not inbox.view.saved_evening:
            inbox.put(Saved(saved), now)

    def flush(self) -> None:
        """Wait for all that has been asked for so far."""
        self.journal.flush()
        for worker in (self.file_writer, self.slow_jobs):
            with suppress(RuntimeError):  # it is closed, so there is nothing to wait for
                worker.submit(lambda: None).result()
        self.records.flush()

    def close(self) -> None:
        with suppress(RuntimeError):  # it is closed already
            self.recorder.keep_so_far()
            self.file_writer.submit(self._save_small_files)
        self.file_writer.shutdown()
        self.slow_jobs.shutdown(wait=False, cancel_futures=True)
        self.records.close()
        self.journal.close()
