"""Keeps the screen and systemd's watchdog informed while the start waits for the disk."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count
from typing import TypeVar

from hardware.watchdog import notify
from kiosk.settings.values import Settings
from kiosk.text.language import tr
from kiosk.ui.legend import legend_of
from kiosk.ui.placement import Placement
from kiosk.ui.theme import CHALK
from kiosk.ui.window import Window

_T = TypeVar("_T")
STEP_SECONDS = 0.5
MOST_STEPS = 3600
"""After this half hour the disk is taken to have hung, and the watchdog may restart the table."""


def _draw(window: Window, settings: Settings, step: int) -> None:
    for _ in window.inputs():  # or a desktop says that the window has stopped responding
        pass
    window.placement, window.colour = Placement.of(settings, None), settings.colour
    page = window.page
    page.begin()
    room = page.panel(tr("Getting the saved games ready"))
    page.painter.text("\N{BULLET} " * (step % 4 + 1), room, 72, CHALK)
    page.say(tr("This can take a few minutes. It is safe to switch off."))
    page.finish(settings.pub_name, None, legend_of({}, {}, None))
    window.show()


def wait_for(job: Callable[[], _T], window: Window, settings: Settings) -> _T:
    outcome = Future[_T]()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, name="start", daemon=True).start()
    for step in count():
        if wait([outcome], STEP_SECONDS).done:
            break
        if step < MOST_STEPS:
            notify("WATCHDOG=1")
        _draw(window, settings, step)
    return outcome.result()
