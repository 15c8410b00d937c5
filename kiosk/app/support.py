"""One file that tells whoever built the table what has been going wrong. It never holds the PIN."""

import json
import platform
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import distributions
from pathlib import Path

from kiosk.doctor import Finding, as_line
from kiosk.log_file import log_initializer
from kiosk.processes import SPAWN
from kiosk.recordings.folder import kept_recordings
from kiosk.settings.declaration import SETTINGS
from kiosk.settings.pins import SECRET_KEYS
from kiosk.settings.values import Settings
from kiosk.store.archive import writing_zip
from kiosk.store.misreads import kept_clips, kept_pictures
from kiosk.userfiles import next_numbered

_PICTURES = 30


def _findings(data: Path) -> list[Finding]:
    from kiosk.doctor.findings import findings

    return list(findings(data, None, devices_are_free=False))


def other_findings(data: Path) -> list[Finding]:
    """Those that need no device. It takes a process, so that the reader's memory is given back."""
    with ProcessPoolExecutor(1, SPAWN, log_initializer()) as process:
        return process.submit(_findings, data).result()


def _versions() -> str:
    packages = sorted(f"{package.name} {package.version}" for package in distributions())
    return "\n".join([platform.platform(), f"Python {platform.python_version()}", *packages])


def write_support_file(data: Path, stick: Path, settings: Settings, live: list[Finding]) -> Path:
    """`live` is the kiosk's own account of the devices, which it cannot hand over for checking."""
    report = [*live, *other_findings(data)]
    # The values, and not the file, in which a comment could give the PIN away.
    values = [
        f"{key} = {json.dumps(settings.value_of(key))}"
        for key in SETTINGS
        if key not in SECRET_KEYS
    ]
    path = next_numbered(stick, "shipcrew-support-{}.zip")
    with writing_zip(path) as archive:
        archive.writestr("doctor.txt", "\n".join(map(as_line, report)))
        archive.writestr("settings.txt", "\n".join(values))
        archive.writestr("versions.txt", _versions())
        for file in (
            *data.glob("kiosk.log*"),
            *kept_pictures(data)[-_PICTURES:],
            *kept_clips(data),
            *kept_recordings(data),
        ):
            archive.write(file, file.relative_to(data))
    return path
