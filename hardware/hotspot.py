"""The table's own Wi-Fi. A unit that runs as root makes it; the kiosk may only switch that."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hardware.machine import MachineError, run

_UNIT = "shipcrew-hotspot.service"


class Wifi(NamedTuple):
    name: str
    password: str


class Hotspot:
    def __init__(self, root: Path = Path("/")) -> None:
        self._details = root / "run/shipcrew-hotspot/wifi"
        self.is_installed = (root / "etc/systemd/system" / _UNIT).exists()

    def switch(self, is_wanted: bool) -> None:
        """If it does not come up, the web server finds no network, and the table says so."""
        if self.is_installed:
            with suppress(MachineError):
                verb = "start" if is_wanted else "stop"
                run("systemctl", "--no-ask-password", "--no-block", verb, _UNIT)

    def wifi(self) -> Wifi | None:
        with suppress(OSError, ValueError):
            name, password = self._details.read_text("utf-8").splitlines()
            return Wifi(name, password)
        return None
