"""The computer under the table: its clock, its power switch and its USB sticks."""

import os
import subprocess
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

_CLOCK_SLACK = 120.0
_STICKS = ("media/*", "media/*/*", "run/media/*", "run/media/*/*", "Volumes/*")
PIN_RESET_FILES = ("boot/firmware/reset-pin", "boot/firmware/reset-pin.txt")


class MachineError(Exception):
    """The message names the cause."""


def run(*command: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=15, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MachineError(f"{command[0]} did not run") from error
    if done.returncode:
        raise MachineError(done.stderr.strip().partition("\n")[0] or f"{command[0]} failed")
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
        if not self.is_pi:
            raise MachineError("only a Raspberry Pi's clock is set from here")
        # Network time stays off: restarted, it would drag the clock forward to where it last was.
        with suppress(MachineError):  # refused where there is no time service
            run("timedatectl", "set-ntp", "false")
        for tries_left in range(4, -1, -1):
            try:
                run("timedatectl", "set-time", f"{moment:%Y-%m-%d %H:%M:%S}")
                break
            except MachineError:  # the time service may still be stopping
                if not tries_left:
                    raise
                time.sleep(1)
        self._offset, self.clock_jumped, self._clock_was_set = None, False, True

    def shut_down(self) -> None:
        run("systemctl", "poweroff")

    @property
    def pin_is_reset(self) -> bool:
        """The card's boot partition opens on any computer, so a file there proves ownership."""
        return any((self._root / name).exists() for name in PIN_RESET_FILES)

    def usb_stick(self) -> Path:
        for pattern in _STICKS:
            for place in sorted(self._root.glob(pattern)):
                if not place.is_symlink() and os.path.ismount(place) and os.access(place, os.W_OK):
                    return place
        raise MachineError("no USB stick was found")

    def celsius(self) -> float | None:
        reading = self._text("sys/class/thermal/thermal_zone0/temp").strip()
        return int(reading) / 1000 if reading.isdecimal() else None

    def throttle_bits(self) -> int:
        try:
            return int(run("vcgencmd", "get_throttled").partition("=")[2], 16)
        except ValueError:
            raise MachineError("vcgencmd gave no reading") from None
