"""Builds the kiosk from its settings and its data folder."""

import logging
import time
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from hardware.buttons import pi_pins
from hardware.cameras import is_clip, open_camera
from hardware.clip_camera import ClipCamera
from kiosk.app.loop import App
from kiosk.demo.autopilot import simulated_table
from kiosk.rules.events import Source, line_up
from kiosk.sensing.process import ProcessSensor
from kiosk.settings.declaration import Value
from kiosk.settings.file import create_settings, load_settings, save_setting
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table
from kiosk.ui.window import Window
from kiosk.userfiles import BadInputError
from vision.outline import Outline

log = logging.getLogger(__name__)


def _own_settings(path: Path) -> tuple[Settings, str | None]:
    """A table with no keyboard must start whatever is in its file, and say what is wrong."""
    try:
        if not path.exists():
            create_settings(path)
        return load_settings(path), None
    except (BadInputError, OSError) as error:
        log.warning("using the default settings: %s", error)
        return Settings(), f"Using the default settings: {error}".replace(str(path), path.name)


def _remember(path: Path, key: str, value: Value) -> None:
    try:
        save_setting(path, key, value)
    except (BadInputError, OSError) as error:
        log.warning("%s will last only until the table is switched off: %s", key, error)


def _table(settings: Settings, journal: Journal) -> Table:
    choice = settings["camera"]
    if choice == "simulated":
        return simulated_table(settings, journal, time.monotonic)[0]
    sensor = ProcessSensor(
        partial(open_camera, choice, int(settings["mains"])),
        not is_clip(choice),
        Outline.parse(settings["tray"]),
    )
    if not is_clip(choice):
        return Table(settings, journal, sensor)
    table = Table(settings, journal, sensor, camera_source=Source.DEMO)
    if table.game is None:  # a clip plays once, and will not wait for the menu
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
    path = config or data / "settings.toml"
    settings, notice = (load_settings(path), None) if config else _own_settings(path)
    settings = settings.with_house_rules(house_rules)
    for key, value in flags.items():
        settings = settings.with_value(key, value)
    if (camera := flags.get("camera")) and camera != "simulated" and is_clip(camera):
        ClipCamera(Path(camera)).close()  # a mistyped name is refused now, while someone is looking
    window = Window(fullscreen=not windowed)
    app = App(_table(settings, Journal(data / "journal.sqlite")), window, partial(_remember, path))
    app.notice = notice
    app.connect_buttons(pi_pins)
    return app


def run_demo(settings: Settings, seed: int | None) -> None:
    window = Window(fullscreen=False)
    table, _ = simulated_table(settings, Journal(), time.monotonic, seed)
    with closing(App(table, window, plays_itself=True)) as app:
        app.run()
