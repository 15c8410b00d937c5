"""A table under the simulated camera, and people who play at it by themselves."""

from collections.abc import Callable

from kiosk.demo.camera import SimulatedCamera
from kiosk.odds.adviser import Adviser
from kiosk.rules.events import Source, line_up
from kiosk.rules.house import house_stands
from kiosk.sensing.inline import InlineSensor
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table

_WINNER_SECONDS = 8.0


def simulated_table(
    settings: Settings,
    journal: Journal,
    clock: Callable[[], float],
    seed: int | None = None,
    adviser: Adviser | None = None,
) -> tuple[Table, SimulatedCamera]:
    camera = SimulatedCamera(clock, seed)
    sensor = InlineSensor(camera)
    table = Table(
        settings,
        journal,
        sensor,
        camera_source=Source.DEMO,
        hand=camera,
        adviser=adviser,
        seed=seed,
    )
    return table, camera


def play_itself(table: Table, now: float, pause: float = 1.8) -> None:
    """Make the next move for two imaginary people, if one is due."""
    waited = now - table.changed_at
    if table.game is None or (table.state.over and waited > _WINNER_SECONDS):
        table.start(line_up(people=2), now)
    elif waited > pause and table.waiting_for_person:
        if house_stands(table.state):
            table.stand(now)
        else:
            table.roll(now)
