"""A table under the simulated camera."""

from collections.abc import Callable

from kiosk.club.club import Club
from kiosk.demo.camera import SimulatedCamera
from kiosk.rules.evening import Evening
from kiosk.rules.events import Source
from kiosk.sensing.inline import InlineSensor
from kiosk.settings.values import Settings
from kiosk.table.feeds import CameraFeed
from kiosk.table.inbox import Feed, Inbox
from kiosk.table.table import Table


def simulated_table(
    settings: Settings,
    clock: Callable[[], float],
    *other_feeds: Feed,
    resumed: Evening | None = None,
    club: Club | None = None,
    seed: int | None = None,
) -> tuple[Inbox, SimulatedCamera]:
    camera = SimulatedCamera(clock, seed)
    table = Table(settings, resumed, club, camera=Source.DEMO, simulated_hand=True, seed=seed)
    inbox = Inbox(table, CameraFeed(InlineSensor(camera), camera), *other_feeds)
    inbox.listen(camera.hear)
    return inbox, camera
