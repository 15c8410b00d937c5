"""The computer under the table: its clock, its power switch and its USB sticks."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from hardware.faults import Fault, HardwareError

_CLOCK_SLACK = 120.0
_CLOCK_UNIT = "shipcrew-clock@"
_STICKS = ("media/*", "media/*/*", "run/media/*", "run/media/*/*", "Volumes/*")
_STICK_RULE = "etc/udev/rules.d/90-shipcrew.rules"
_UNMOUNT_SECONDS, _UNMOUNT_POLL_SECONDS = 30.0, 0.25


class MachineError(HardwareError):
    """The computer would not do what was asked."""


def run(*command: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=15, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MachineError(Fault.COMMAND_NOT_RUN, command[0]) from error
    if done.returncode:
        said = done.stderr.strip().partition("\n")[0]
        raise MachineError(Fault.COMMAND_FAILED, command[0], said or done.returncode)
    return done.stdout


class Machine:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self.is_pi = self._text("proc/device-tree/model").startswith("Raspberry Pi")
        self.clock_jumped = self._clock_was_set = False
        self._offset: float | None = None

    def _text(self, path: str) -> str:
        with suppress(OSError):
            return (self._root / path).read_text(errors="replace")
        return ""

    def now(self) -> datetime:
        return datetime.now().astimezone()

    def clock_is_trusted(self, monotonic: float) -> bool:
        """A Pi with no network or clock battery wakes up believing that no time has passed."""
        wall = self.now().timestamp()
        if self._offset is not None and abs(wall - monotonic - self._offset) > _CLOCK_SLACK:
            self.clock_jumped = self.is_pi  # a laptop's jumps whenever it has slept
        self._offset = wall - monotonic
        if not self.is_pi or (self._root / "run/systemd/timesync/synchronized").exists():
            self.clock_jumped = False
            return True
        battery = self._text("sys/class/rtc/rtc0/since_epoch").strip()
        kept = battery.isdecimal() and abs(int(battery) - wall) < _CLOCK_SLACK
        return (kept or self._clock_was_set) and not self.clock_jumped

    def set_clock(self, moment: datetime) -> None:
        if not (self._root / f"etc/systemd/system/{_CLOCK_UNIT}.service").exists():
            raise MachineError(Fault.CLOCK_NOT_OURS)
        run("systemctl", "--no-ask-password", "start", f"{_CLOCK_UNIT}{moment.timestamp():.0f}")
        self._offset, self.clock_jumped, self._clock_was_set = None, False, True

    def shut_down(self) -> None:
        run("systemctl", "poweroff")

    def _file_systems(self, place: Path) -> list[str]:
        """What is mounted there. Unlike looking at the folder, this wakes no automount."""
        mounts = (line.split() for line in self._text("proc/self/mounts").splitlines())
        return [kind for _, folder, kind, *_ in mounts if self._root / folder[1:] == place]

    @property
    def ejects_sticks(self) -> bool:
        """True on an installed table. On a desktop, a stick is its owner's to eject."""
        return (self._root / _STICK_RULE).exists()

    def _find_stick(self) -> Path:
        places = [place for pattern in _STICKS for place in sorted(self._root.glob(pattern))]
        mounts = [place for place in places if not place.is_symlink() and os.path.ismount(place)]
        # The dot makes an automount mount its stick.
        mounted = [place for place in mounts if os.access(f"{place}/.", os.R_OK)]
        for place in mounted:
            if os.access(f"{place}/.", os.W_OK):
                return place
        raise MachineError(Fault.STICK_READ_ONLY if mounted else Fault.NO_STICK)

    @contextmanager
    def usb_stick(self) -> Iterator[Path]:
        """Gives its folder. Afterwards all is written, and with `ejects_sticks` it is unmounted.

        Close every file on it before leaving. It waits for seconds, so keep it off the main thread.
        """
        place = self._find_stick()
        try:
            yield place
        finally:
            if hasattr(os, "sync"):
                os.sync()
            is_free = self._wait_until_unmounted(place)
        if not is_free:
            raise MachineError(Fault.STICK_IN_USE)

    def _wait_until_unmounted(self, place: Path) -> bool:
        """systemd unmounts an automount that is left alone, which marks the stick as clean."""
        for _ in range(round(_UNMOUNT_SECONDS / _UNMOUNT_POLL_SECONDS)):
            kinds = self._file_systems(place)
            if "autofs" not in kinds or set(kinds) == {"autofs"}:
                return True
            time.sleep(_UNMOUNT_POLL_SECONDS)
        return False

    def celsius(self) -> float | None:
        reading = self._text("sys/class/thermal/thermal_zone0/temp").strip()
        return int(reading) / 1000 if reading.isdecimal() else None

    def throttle_bits(self) -> int:
        try:
            return int(run("vcgencmd", "get_throttled").partition("=")[2], 16)
        except ValueError:
            raise MachineError(Fault.NO_READING, "vcgencmd") from None
