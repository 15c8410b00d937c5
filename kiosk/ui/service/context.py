"""What the landlord's screens are given."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Protocol

from hardware.camera_list import AttachedCamera
from kiosk.settings.declaration import Value
from kiosk.settings.values import Settings
from kiosk.ui.context import ScreenContext
from kiosk.ui.sound import Cue
from vision.reader.learned import LearnedFaces


class Outcome(NamedTuple):
    words: str
    """What to tell the landlord."""
    worked: bool = True
    names: tuple[str, ...] = ()
    """Those that were found on a stick."""


class Controls(Protocol):
    """A slow job runs off the screen's thread."""

    @property
    def has_speaker(self) -> bool: ...

    def local_time(self) -> datetime: ...

    def change_setting(self, key: str, value: Value, now: float, game: str | None = None) -> None:
        """Raises BadInputError, and changes nothing, if the value makes no sense."""

    def change_settings(self, changes: Mapping[str, Value], now: float, game: str | None) -> None:
        """All of them or none."""

    def cameras(self) -> list[AttachedCamera]:
        """Those that can be switched to. A table that plays a clip or a simulation has none."""

    def use_faces(self, faces: LearnedFaces, now: float) -> None: ...

    def play_sample(self, cue: Cue, volume: int) -> None: ...

    def refresh_records(self) -> None: ...

    def export_history(self) -> Future[Outcome]: ...

    def read_names(self) -> Future[Outcome]: ...

    def import_look(self) -> Future[Outcome]:
        """The pub's logo and its own recordings."""

    def back_up(self) -> Future[Outcome]: ...

    def check_backup(self) -> Future[Outcome]: ...

    def restore_backup(self) -> Future[Outcome]:
        """The one that was just checked. The kiosk then starts again."""

    def support_file(self) -> Future[Outcome]: ...

    def set_clock(self, moment: datetime) -> Future[Outcome]: ...

    def shut_down(self) -> Future[Outcome]: ...


@dataclass(frozen=True)
class ServiceContext(ScreenContext):
    controls: Controls

    @property
    def settings(self) -> Settings:
        return self.view.settings
