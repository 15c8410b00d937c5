"""Gives a table again what a recording holds."""

from collections.abc import Iterator

from kiosk.recordings.lines import Recording
from kiosk.rules.evening import Evening
from kiosk.rules.events import Source
from kiosk.sensing.sensor import NO_PREVIEW, Sight
from kiosk.settings.values import Settings
from kiosk.table.commands import Answer, CarryOn
from kiosk.table.inputs import CameraStatus, Cover, Input, Replayed
from kiosk.table.table import Table
from vision.tracker.landings import Landing, TrayState


def table_for(recording: Recording) -> Table:
    return Table(Settings(), Evening(recording.game), camera=Source.CAMERA, one_game=True)


def inputs_in(recording: Recording) -> Iterator[tuple[float, Input]]:
    """No time passes between them, as whatever the clock brought about is among the moves."""
    landings: dict[int, Landing] = {}
    ignored = False
    yield from ((0, CameraStatus(working=True)), (0, CarryOn()))
    for line in recording.lines:
        if line.answer:
            yield line.t, Answer(line.answer)
        elif line.events:
            yield line.t, Replayed(line.events)
        else:
            if line.ignored != ignored:
                yield line.t, Cover.CAMERA_CHECK if (ignored := line.ignored) else Cover.NONE
            landings.update((each.id, each) for each in line.changed)
            dice = tuple(landings[each] for each in line.ids)
            state = line.rolling, line.hand, line.reach, line.blind
            yield line.t, Sight(NO_PREVIEW, TrayState(line.t, dice, *state, started=line.started))
