"""Builds the kiosk from its settings and its data folder."""

import logging
import os
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path

from hardware.buttons import pi_pins
from hardware.cameras import is_clip, open_camera
from hardware.clip_camera import ClipCamera
from hardware.watchdog import notify
from kiosk.app.loop import App
from kiosk.demo.autopilot import simulated_table
from kiosk.odds.adviser import ProcessAdviser
from kiosk.rules.events import Source, line_up
from kiosk.sensing.process import ProcessSensor
from kiosk.settings.file import load_settings
from kiosk.settings.keeper import SettingsKeeper
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table
from kiosk.ui.console import Console
from kiosk.ui.window import NoDisplayError, Window
from vision.outline import Outline

log = logging.getLogger(__name__)

LOG_BYTES = 500_000
_MONITOR_SECONDS = 2.0


def keep_log(data: Path) -> None:
    logging.raiseExceptions = False  # a full disk has its own notice
    with suppress(OSError):
        data.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(data / "kiosk.log", "a", LOG_BYTES, 1, "utf-8", delay=False)
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logging.getLogger().addHandler(handler)


def open_window(fullscreen: bool, sleep: Callable[[float], None] = time.sleep) -> Window:
    """A table waits for its monitor for ever, as SDL never notices one being switched on."""
    waiting = False
    while True:
        try:
            return Window(fullscreen)
        except NoDisplayError as error:
            if os.environ.get("SDL_VIDEODRIVER", "").lower() != "kmsdrm":
                raise
            if not waiting:
                log.warning("waiting for a monitor: %s", error)
        waiting = True
        notify("WATCHDOG=1")
        sleep(_MONITOR_SECONDS)


def _table(settings: Settings, journal: Journal) -> Table:
    choice, adviser = settings["camera"], ProcessAdviser()
    if choice == "simulated":
        return simulated_table(settings, journal, time.monotonic, adviser=adviser)[0]
    sensor = ProcessSensor(
        partial(open_camera, choice, int(settings["mains"])),
        not is_clip(choice),
        Outline.parse(settings["tray"]),
    )
    if not is_clip(choice):
        return Table(settings, journal, sensor, adviser=adviser)
    table = Table(settings, journal, sensor, camera_source=Source.DEMO, adviser=adviser)
    if table.game is None:  # a clip plays once, and will not wait for a press
        table.start(line_up(people=2), time.monotonic())
    return table


def build_kiosk(
    data: Path,
    config: Path | None,
    flags: Mapping[str, str],
    house_rules: tuple[str, ...],
    windowed: bool,
) -> App:
    """`flags` are settings given on the command line, which outrank the file."""

    def with_flags(settings: Settings) -> Settings:
        settings = settings.with_house_rules(house_rules)
        for key, value in flags.items():
            settings = settings.with_value(key, value)
        return settings

    # Mistakes on the command line are refused now, while someone is looking.
    if config:
        load_settings(config)
    if (camera := flags.get("camera")) and camera != "simulated" and is_clip(camera):
        ClipCamera(Path(camera)).close()
    keeper = SettingsKeeper(config or data / "settings.toml", with_flags)
    settings = keeper.load()
    notify("READY=1")
    window = open_window(fullscreen=not windowed)
    return App(Console(_table(settings, Journal(data / "journal.sqlite")), keeper), window, pi_pins)


def run_demo(settings: Settings, seed: int | None) -> None:
    window = Window(fullscreen=False)
    table, _ = simulated_table(settings, Journal(), time.monotonic, seed, ProcessAdviser())
    with closing(App(Console(table), window, plays_itself=True)) as app:
        app.run()
