"""Builds the kiosk from its settings and its data folder."""

import logging
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from hardware.buttons import pi_pins
from hardware.cameras import is_clip, open_camera
from hardware.clip_camera import ClipCamera
from hardware.machine import Machine
from hardware.watchdog import notify
from kiosk.app.loop import App
from kiosk.app.storage import Storage
from kiosk.app.waiting import wait_for
from kiosk.odds.adviser import ProcessAdviser
from kiosk.rules.events import Source
from kiosk.sensing.process import ProcessSensor
from kiosk.settings.file import load_settings
from kiosk.settings.pins import made_up_pin, with_a_pin
from kiosk.settings.store import SettingsStore
from kiosk.settings.values import Settings
from kiosk.store.archive import JOURNAL, delete_leftovers, finish_restore
from kiosk.store.journal import Journal
from kiosk.table.commands import Start
from kiosk.table.feeds import AdviceFeed, CameraFeed
from kiosk.table.inbox import Inbox
from kiosk.table.table import Table
from kiosk.text.language import use_language
from kiosk.text.settings import settings_template
from kiosk.ui.display import NoDisplayError
from kiosk.ui.service.camera import offer_camera_set_up
from kiosk.ui.window import Window
from kiosk.web.limits import USUAL_PORT

log = logging.getLogger(__name__)

_MONITOR_SECONDS = 2.0
_RESET_PIN = "reset-pin"
"""The service moves it here from the card's boot partition."""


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


def _inbox(settings: Settings, journal: Journal, data: Path) -> Inbox:
    choice, solver = settings.camera, AdviceFeed(ProcessAdviser())
    resumed, club = journal.resumed, journal.resumed_club
    if choice == "simulated":
        from kiosk.demo.table import simulated_table  # a real table never loads the simulator

        return simulated_table(settings, time.monotonic, solver, resumed=resumed, club=club)[0]
    clip = is_clip(choice)
    opener = partial(open_camera, mains_hertz=settings.mains, focus_file=data / "focus.json")
    sensor = ProcessSensor(partial(opener, choice), retry=not clip)

    def switch(other: str) -> None:
        if not (clip or is_clip(other)):  # a clip's dice would be stored as real ones
            sensor.switch_to(partial(opener, other))

    table = Table(settings, resumed, club, camera=Source.DEMO if clip else Source.CAMERA)
    inbox = Inbox(table, CameraFeed(sensor, switch=switch), solver)
    if clip:  # it plays once, and will not wait for a press
        inbox.put(Start(settings.rules), time.monotonic())
    return inbox


def _open_journal(data: Path) -> Journal:
    """It can take minutes, if a long journal must be upgraded or put back from a backup."""
    with suppress(OSError):
        delete_leftovers(data)
    return Journal(data / JOURNAL)


def build_kiosk(
    data: Path,
    config: Path | None,
    flags: Mapping[str, str],
    house_rules: tuple[str, ...],
    windowed: bool,
    port: int = USUAL_PORT,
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
    finish_restore(data)
    store = SettingsStore(config or data / "settings.toml", with_flags, settings_template)
    if any(marker.is_file() for marker in data.glob(_RESET_PIN)) and store.reset_pin():
        with suppress(OSError):
            (data / _RESET_PIN).unlink()
    settings = store.load()
    use_language(settings.language)
    notify("READY=1")
    window = open_window(fullscreen=not windowed)
    # Absolute, because the working directory changes for a moment as lgpio loads.
    journal = wait_for(partial(_open_journal, data.absolute()), window, settings)
    inbox = _inbox(settings, journal, data)
    app = App(inbox, Storage(journal, store), window, machine := Machine(), pi_pins, port=port)
    is_new_laptop = not (machine.is_pi or settings.set_up or journal.resumed.game)
    if is_new_laptop and settings.dice.uses_camera and app.router.service.controls.cameras():
        offer_camera_set_up(app.router.service)
    return app


def build_demo(settings: Settings, seed: int | None, port: int) -> App:
    from kiosk.demo.table import simulated_table

    settings = with_a_pin(settings, made_up_pin())
    window, storage = Window(fullscreen=False), Storage(Journal(), SettingsStore())
    inbox, _ = simulated_table(settings, time.monotonic, AdviceFeed(ProcessAdviser()), seed=seed)
    return App(inbox, storage, window, Machine(), plays_itself=True, port=port)
