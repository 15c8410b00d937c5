"""The whole data folder as one file on a USB stick, and putting it back on another card.

A restore has three steps, so that a power cut at any moment loses nothing. The backup is unpacked
and checked beside the data; a rename commits to it; and the next start swaps the two over.
"""

import errno
import logging
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import tomlkit

from kiosk.settings.file import SettingsFile, load_settings
from kiosk.settings.pins import SECRET_KEYS
from kiosk.settings.store import last_good_path
from kiosk.store import backups, misreads
from kiosk.store.checks import is_sound
from kiosk.store.database import connect_as_stored, reading
from kiosk.store.game_rows import count_games
from kiosk.userfiles import BadFileError, BadInputError, FileFault, next_numbered, publish

log = logging.getLogger(__name__)

JOURNAL, SETTINGS = "journal.sqlite", "settings.toml"
MOST_BYTES = 4_000_000_000
"""Unpacked. A hundred thousand games take about a tenth of this."""
_MOST_FILES = 5000
_NAME = "shipcrew-backup-{}.zip"
_UNPACKED, _COMMITTED = "restore-draft", "restore"
_SCRATCH = ".copy-for-stick"
_STAYS_PUT = ("kiosk.l*", ".*", "before-restore-*", "reset-pin*", _UNPACKED, _COMMITTED)
"""The log, the lock and the like belong to the card, and are neither copied nor replaced."""
_NOT_COPIED = (
    *_STAYS_PUT,
    f"{JOURNAL}*",
    "backups",
    "damaged-*",
    "*.new",
    misreads.FOLDER,
    "recordings",
    "misreads",
)


class Backup(NamedTuple):
    name: str
    made: datetime
    games: int


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


@contextmanager
def writing_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """The file gets its name only once it is whole."""
    draft = path.with_suffix(".new")
    try:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            yield archive
        publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def delete_leftovers(data: Path) -> None:
    """Deletes the copies of the journal that a power cut left half made."""
    for folder in {copy.parent for copy in data.glob(f".*/{JOURNAL}")}:
        if all(file.name.startswith(JOURNAL) for file in folder.iterdir()):
            shutil.rmtree(folder, ignore_errors=True)
    for draft in backups.draft_paths(data / JOURNAL):
        with suppress(OSError):
            draft.unlink()


def _add_journal(archive: zipfile.ZipFile, data: Path) -> None:
    """By way of a copy, which play cannot change while it is being packed."""
    shutil.rmtree(scratch := data / _SCRATCH, ignore_errors=True)
    scratch.mkdir()
    try:
        with reading(data / JOURNAL) as database:
            database.execute("VACUUM INTO ?", [str(scratch / JOURNAL)])
        archive.write(scratch / JOURNAL, JOURNAL)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _settings_without_the_pin(data: Path) -> str:
    """The values alone, as a comment could give the PIN away."""
    for path in (data / SETTINGS, last_good_path(data / SETTINGS)):
        with suppress(BadInputError):
            load_settings(path)
            values = tomlkit.parse(SettingsFile.read(path).text).unwrap()
            kept = {
                key: value
                for key, value in values.items()
                if key.strip().lower() not in SECRET_KEYS
            }
            return tomlkit.dumps(kept)
    return ""


def back_up(data: Path, stick: Path, with_pin: bool = True) -> Path:
    """A table that is restored from one with no PIN makes a new one up."""
    path, left_out = next_numbered(stick, _NAME), (*_NOT_COPIED, *["*.toml*"] * (not with_pin))
    with writing_zip(path) as archive:
        _add_journal(archive, data)
        if not with_pin:
            archive.writestr(SETTINGS, _settings_without_the_pin(data))
        for file in sorted(data.rglob("*")):
            name = file.relative_to(data)
            if file.is_file() and not _matches(name.parts[0], left_out):
                archive.write(file, name)
    return path


def _unpack(path: Path, into: Path) -> datetime:
    """Gives when the backup was made."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > _MOST_FILES or sum(one.file_size for one in members) > MOST_BYTES:
                raise BadFileError(FileFault.BACKUP_TOO_LARGE, path.name)
            for member in members:
                top = PurePosixPath(member.filename).parts[0]
                if member.filename == JOURNAL or not _matches(top, _NOT_COPIED):
                    unpacked = Path(archive.extract(member, into))
                    if unpacked.is_file():
                        publish(unpacked, unpacked)
            return datetime(*archive.getinfo(JOURNAL).date_time)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError) as error:
        raise BadFileError(FileFault.DAMAGED, path.name, str(error).strip('"')) from None


def _check(folder: Path) -> int:
    """Gives how many games it holds."""
    with reading(folder / JOURNAL) as database:
        games = count_games(database)
    with closing(connect_as_stored(folder / JOURNAL)) as database:
        if not is_sound(database):
            raise BadFileError(FileFault.DAMAGED, folder / JOURNAL, "integrity_check")
    try:
        load_settings(folder / SETTINGS)
    except BadInputError:  # the table that made it ran on its last good copy, and so can this one
        if (folder / SETTINGS).exists():
            load_settings(last_good_path(folder / SETTINGS))
    return games


def latest_backup(stick: Path) -> Path:
    numbered = {p.stem.rpartition("-")[2]: p for p in stick.glob(_NAME.format("*"))}
    if not (numbers := list(filter(str.isdecimal, numbered))):
        raise BadFileError(FileFault.NO_BACKUP, stick)
    return numbered[max(numbers, key=int)]


def prepare_restore(data: Path, path: Path) -> Backup:
    """Unpacks and checks a backup. Nothing that is in use changes."""
    draft = data / _UNPACKED
    shutil.rmtree(draft, ignore_errors=True)
    (draft / "old").mkdir(parents=True)
    try:
        return Backup(path.name, _unpack(path, draft / "new"), _check(draft / "new"))
    except Exception:
        shutil.rmtree(draft, ignore_errors=True)
        raise


def commit_restore(data: Path) -> None:
    (data / _UNPACKED).rename(data / _COMMITTED)


def finish_restore(data: Path) -> None:
    """Call it before anything in the folder is opened. What was there is moved, never deleted.

    One that cannot be finished is given up. Tried again, it would overwrite later play.
    """
    shutil.rmtree(data / _UNPACKED, ignore_errors=True)
    try:
        _swap(data)
    except OSError as error:
        log.warning("the restore was given up: %s", error)
        with suppress(OSError):  # on a read-only card nothing has moved, and nothing will be saved
            _give_up(data)


def _move_contents(source: Path, target: Path) -> None:
    for entry in sorted(source.glob("*")):
        if os.path.lexists(target / entry.name):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), target / entry.name)
        entry.rename(target / entry.name)


def _give_up(data: Path) -> None:
    with suppress(OSError):
        _move_contents(data / _COMMITTED / "old", data)
    (data / _COMMITTED).rename(next_numbered(data, "before-restore-{}"))


def _swap(data: Path) -> None:
    old, new = data / _COMMITTED / "old", data / _COMMITTED / "new"
    if old.exists():
        (new / JOURNAL).stat()  # nothing is moved out unless there is a journal to move in
        for entry in sorted(data.iterdir()):
            if not _matches(entry.name, _STAYS_PUT):
                entry.rename(old / entry.name)
        old.rename(next_numbered(data, "before-restore-{}"))
    _move_contents(new, data)
    shutil.rmtree(data / _COMMITTED, ignore_errors=True)
