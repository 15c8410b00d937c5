"""A table's own settings file. With no keyboard to hand, it must start whatever the file holds."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kiosk.settings.declaration import Value
from kiosk.settings.file import create_settings, load_settings, save_setting
from kiosk.settings.values import Settings
from kiosk.userfiles import BadInputError, replace_file

log = logging.getLogger(__name__)


def _last_good(path: Path) -> Path:
    return path.with_suffix(".last-good.toml")


class SettingsKeeper:
    def __init__(
        self, path: Path | None = None, flags: Callable[[Settings], Settings] = lambda given: given
    ) -> None:
        """With no path nothing is kept. `flags` applies what outranks the file."""
        self.problem: str | None = None
        self._path, self._flags = path, flags
        self._broken_at: int | None = None

    def load(self) -> Settings:
        return self._flags(self._load(self._path) if self._path else Settings())

    def _load(self, path: Path) -> Settings:
        self.problem = self._broken_at = None
        try:
            if not path.exists():
                with suppress(OSError):  # a read-only disk has its own notice
                    create_settings(path)
                return Settings()
            settings = load_settings(path)
        except BadInputError as error:
            settings, which = Settings(), "default"
            with suppress(BadInputError):
                settings, which = load_settings(_last_good(path)), "last good"
            log.warning("using the %s settings: %s", which, error)
            self.problem = f"Using the {which} settings: {error}".replace(str(path), path.name)
            self._broken_at = self._changed_at()
            return settings
        self._keep_copy(path)
        return settings

    @staticmethod
    def _keep_copy(path: Path) -> None:
        copy = _last_good(path)
        with suppress(OSError):
            if not copy.exists() or copy.read_bytes() != path.read_bytes():
                replace_file(copy, path.read_bytes())

    def _changed_at(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_mtime_ns if self._path else 0
        return 0

    def mended(self) -> Settings | None:
        """The settings afresh, if a broken file has been edited."""
        edited = self._broken_at is not None and self._broken_at != self._changed_at()
        return self.load() if edited else None

    def save(self, key: str, value: Value, game: str | None = None) -> None:
        if not self._path:
            return
        try:
            save_setting(self._path, key, value, game)
            load_settings(self._path)
        except (BadInputError, OSError) as error:
            cause = getattr(error, "strerror", None) or "the settings file needs mending"
            self.problem = f"That change lasts only until switch-off: {cause}"
            log.warning("%s was not saved: %s", key, error)
        else:
            self.problem = None
            self._keep_copy(self._path)
