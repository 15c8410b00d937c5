"""A table's own settings file. With no keyboard to hand, it must start whatever the file holds."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from kiosk.settings.declaration import Value
from kiosk.settings.file import SettingsFile
from kiosk.settings.pins import SECRET_KEYS, made_up_pin, with_a_pin
from kiosk.settings.values import Settings
from kiosk.userfiles import BadFileError, BadInputError, FileFault

log = logging.getLogger(__name__)


class SettingsFault(Enum):
    USING_LAST_GOOD = auto()
    USING_DEFAULTS = auto()
    PUT_BACK = auto()
    """The file was missing or blank, and has been written again from the last good copy."""
    NOT_SAVED = auto()


@dataclass(frozen=True)
class SettingsProblem:
    code: SettingsFault
    cause: BadInputError | OSError | None = None


def last_good_path(path: Path) -> Path:
    return path.with_suffix(".last-good.toml")


def _last_good(path: Path, file: SettingsFile | None = None) -> SettingsFile | None:
    """None if the copy is unusable. If it is the same as `file`, it is not parsed again."""
    with suppress(BadInputError):
        copy = SettingsFile.read(last_good_path(path))
        if (file and file.text == copy.text) or (copy.text.strip() and copy.settings):
            return copy
    return None


def _is_blank(path: Path) -> bool:
    """Whether it is missing, empty, or all zeros, as a power cut can leave a file."""
    try:
        with path.open("rb") as stream:
            return not any(block.strip(b"\0 \t\r\n") for block in iter(stream.read1, b""))
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)


def read_whole(path: Path) -> SettingsFile:
    """The file, unless its last good copy shows that some of it has been lost."""
    if _is_blank(path) and _last_good(path):
        raise BadFileError(FileFault.BLANK, path)
    file = SettingsFile.read(path)
    copy = _last_good(path, file)
    if copy and file.is_start_of(copy) and file.settings != copy.settings:
        raise BadFileError(FileFault.CUT_SHORT, path, copy.path.name)
    return file


class SettingsStore:
    def __init__(
        self,
        path: Path | None = None,
        flags: Callable[[Settings], Settings] = lambda given: given,
        template: str | Callable[[], str] = "",
    ) -> None:
        """With no path nothing is kept. `flags` applies what outranks the file.

        `template` is the text of a new file, or a function that gives it.
        """
        self._path, self._flags, self._template = path, flags, template
        self._read_problem: SettingsProblem | None = None
        self._write_problem: SettingsProblem | None = None
        self._write_failure: OSError | None = None
        self._unsaved: dict[tuple[str, str | None], Value] = {}
        """The menu's changes that are not in the file yet, by key and game."""
        self._version_read: object = None
        self._lock = threading.Lock()
        self._spare_pin = made_up_pin()
        """For a new file, and for one that names no PIN."""

    @property
    def problem(self) -> SettingsProblem | None:
        return self._write_problem or self._read_problem

    def load(self) -> Settings:
        with self._lock:
            return self._load()

    def reload_if_edited(self) -> Settings | None:
        """The settings afresh, if a file that could not be used has been edited since."""
        if not self._lock.acquire(blocking=False):  # a save is waiting for the disk
            return None
        try:
            if self._read_problem and self._version_read != self._version():
                return self._load()
        except BadInputError as error:  # the edited file clashes with a flag
            log.warning("the edited settings cannot be used: %r", error)
        finally:
            self._lock.release()
        return None

    def save(self, key: str, value: Value, game: str | None = None) -> None:
        self.save_all({key: value}, game)

    def save_all(self, changes: Mapping[str, Value], game: str | None) -> None:
        """While the file has a mistake, the changes also go into the last good copy."""
        with self._lock:
            self._unsaved |= {(key, game): value for key, value in changes.items()}
            self._write_unsaved()

    def retry(self) -> None:
        """Writes whatever the disk refused earlier."""
        with self._lock:
            if self._write_problem:
                self._write_unsaved()

    def reset_pin(self) -> bool:
        """Gives whether the new one has reached the disk."""
        for key in SECRET_KEYS:
            self.save(key, self._spare_pin)
        return not self._write_problem

    def _write_unsaved(self) -> None:
        if not self._path:
            return
        before = self._read_problem
        self._synchronise(self._path)
        if before and before.code is not SettingsFault.PUT_BACK and not self._read_problem:
            # The file is mended, and may hold other edits. The next reload hands them over.
            self._read_problem, self._version_read = before, None

    def _load(self) -> Settings:
        if not self._path:
            return with_a_pin(self._flags(Settings()), self._spare_pin)
        settings = self._flags(self._synchronise(self._path))
        for (key, game), value in self._unsaved.items():
            with suppress(BadInputError):
                changed = (
                    settings.with_game(game, {key: value})
                    if game
                    else settings.with_value(key, value)
                )
                settings = changed.checked()
        return with_a_pin(settings, self._spare_pin)

    def _synchronise(self, path: Path) -> Settings:
        """Write the unsaved changes, bring the last good copy up to date, and give the settings."""
        self._read_problem, self._write_failure = None, None
        changes = dict(self._unsaved)
        try:
            file = self._read_or_create(path)
            if changes and self._write(file := _changed(file, changes)):
                self._unsaved.clear()
            settings = file.settings
        except BadInputError as error:
            settings = self._fall_back(path, error, changes)
        else:
            copy = _last_good(path, file)
            if not (self._write_failure or (copy and copy.text.startswith(file.text))):
                with suppress(OSError):  # a full or read-only disk has its own notice
                    SettingsFile(last_good_path(path), file.text).write()
        self._version_read = self._version()
        # Set only now, so that the notice does not blink at each try.
        failure = self._write_failure
        self._write_problem = failure and SettingsProblem(SettingsFault.NOT_SAVED, failure)
        return settings

    def _read_or_create(self, path: Path) -> SettingsFile:
        if not _is_blank(path):
            return read_whole(path)
        if copy := _last_good(path):
            self._read_problem = SettingsProblem(SettingsFault.PUT_BACK)
        elif path.exists():
            return SettingsFile.read(path)
        file = SettingsFile(path, copy.text if copy else self._new_text())
        with suppress(OSError):
            file.write()
        return file

    def _fall_back(
        self, path: Path, error: BadInputError, changes: dict[tuple[str, str | None], Value]
    ) -> Settings:
        copy = _last_good(path)
        fault = SettingsFault.USING_LAST_GOOD if copy else SettingsFault.USING_DEFAULTS
        self._read_problem = SettingsProblem(fault, error)
        copy = copy or SettingsFile(last_good_path(path), self._new_text())
        with suppress(BadInputError):
            if changes and (changed := _changed(copy, changes)).settings:
                self._write(copy := changed)
        return copy.settings

    def _write(self, file: SettingsFile) -> bool:
        try:
            file.write()
        except OSError as error:
            self._write_failure = error
            return False
        return True

    def _new_text(self) -> str:
        text = self._template if isinstance(self._template, str) else self._template()
        pins: dict[tuple[str, str | None], Value] = {
            (k, None): self._spare_pin for k in SECRET_KEYS
        }
        return _changed(SettingsFile(Path(), text), pins).text

    def _version(self) -> object:
        """Changes when the file or its copy is edited or deleted."""
        versions = []
        for path in (self._path, last_good_path(self._path)) if self._path else ():
            with suppress(OSError):
                status = path.stat()
                versions.append((path, status.st_mtime_ns, status.st_size))
        return versions


def _changed(file: SettingsFile, changes: dict[tuple[str, str | None], Value]) -> SettingsFile:
    for (key, game), value in changes.items():
        file = file.with_value(key, value, game)
    return file
