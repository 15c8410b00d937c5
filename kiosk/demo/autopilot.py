"""A table under the simulated camera, and people who play at it by themselves."""

from collections.abc import Callable

from kiosk.demo.camera import SimulatedCamera
from kiosk.rules.evening import Evening
from kiosk.rules.events import Player, Source, line_up
from kiosk.rules.house import house_stands
from kiosk.sensing.inline import InlineSensor
from kiosk.settings.values import Settings
from kiosk.table.commands import EndEvening, RollDice, SettleUp, StandOnCargo, Start
from kiosk.table.feeds import CameraFeed
from kiosk.table.inbox import Feed, Inbox
from kiosk.table.table import Table

_WINNER_SECONDS = 8.0


def simulated_table(
    settings: Settings,
    clock: Callable[[], float],
    *other_feeds: Feed,
    resumed: Evening | None = None,
    seed: int | None = None,
) -> tuple[Inbox, SimulatedCamera]:
    camera = SimulatedCamera(clock, seed)
    table = Table(settings, resumed, camera=Source.DEMO, simulated_hand=True, seed=seed)
    inbox = Inbox(table, CameraFeed(InlineSensor(camera), camera), *other_feeds)
    inbox.listen(camera.hear)
    return inbox, camera


def play_itself(inbox: Inbox, now: float, pause: float = 1.8) -> None:
    """Make the next move for two imaginary people, if one is due."""
    view = inbox.view
    waited = now - view.changed_at
    if view.evening.game is None or (view.state.over and waited > _WINNER_SECONDS):
        inbox.put(Start(view.settings.rules, line_up(people=2)), now)
    elif waited > pause and view.camera_in_play and RollDice in view.legal:
        inbox.put(StandOnCargo() if house_stands(view.state) else RollDice(), now)


def join_in(inbox: Inbox, now: float) -> None:
    """A real person takes over, against the computer."""
    settings = inbox.view.settings
    players = Player("guest-1", "Guest"), Player.computer(settings.computer)
    for command in (EndEvening(), SettleUp(), Start(settings.rules, players)):
        inbox.put(command, now)
