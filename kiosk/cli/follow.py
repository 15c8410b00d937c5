"""Games followed in the terminal: a filmed one, or the demo's where there is no display."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from hardware.camera import Camera, Frame
from hardware.clip_camera import ClipCamera
from kiosk.cli.survivors import Survivors
from kiosk.cli.transcript import Transcript
from kiosk.demo.autopilot import play_itself
from kiosk.recordings.lines import is_recording, read_recording
from kiosk.recordings.recorder import Recorder
from kiosk.recordings.replay import inputs_in, table_for
from kiosk.rules.events import Source, line_up
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import Sight
from kiosk.settings.values import Settings
from kiosk.table.commands import Start
from kiosk.table.inbox import Listener
from kiosk.table.inputs import CameraStatus, Input, Tick
from kiosk.table.table import Table
from kiosk.userfiles import BadInputError, replace_file

_STILL_GAP_SECONDS = 0.7  # a longer gap between frames is a still picture, a shorter one a drop
_REPEAT_SECONDS = 1 / 15
_LAST_FRAME_SECONDS = 1.2  # enough to read dice that stop as the clip ends, or to ask about them


def _follow(
    table: Table,
    inputs: Iterable[tuple[float, Input]],
    transcript: Transcript,
    *listeners: Listener,
) -> None:
    survivors = Survivors()
    try:
        for survivors.time, given in inputs:
            for announcement in table.take(survivors.time, given):
                for listener in (survivors.hear, *listeners):
                    listener(announcement)
    finally:
        if survivors.time:  # a clip that is cut short still reports what it held
            for transcript.time, announcement in survivors:
                transcript.hear(announcement)
            transcript.time = None
            transcript.end(table.view.state)


def follow_sights(
    sights: Iterable[Sight], settings: Settings, transcript: Transcript, *listeners: Listener
) -> None:
    def inputs() -> Iterator[tuple[float, Input]]:
        yield from ((0, CameraStatus(working=True)), (0, Start(settings.rules, line_up(people=2))))
        for sight in sights:
            yield from ((sight.tray.time, sight), (sight.tray.time, Tick()))

    _follow(Table(settings, camera=Source.CAMERA, one_game=True), inputs(), transcript, *listeners)


def sights_of(camera: Camera) -> Iterator[Sight]:
    """A clip may leave out frames in which nothing changes, so those are put back."""
    eye, held = Eye(camera), None
    for frame in iter(camera.read, None):
        if held and frame.time - held.time > _STILL_GAP_SECONDS:
            yield from _held(eye, held, frame.time - _REPEAT_SECONDS / 2)
        if sight := eye.look(held := frame):
            yield sight
    if held:
        yield from _held(eye, held, held.time + _LAST_FRAME_SECONDS)


def _held(eye: Eye, frame: Frame, until: float) -> Iterator[Sight]:
    time = frame.time
    # Ever more slowly, so that a gap of hours takes no longer than one of minutes.
    while (time := time + max(_REPEAT_SECONDS, (time - frame.time) / 10)) < until:
        if sight := eye.look(Frame(frame.image, time)):
            yield sight


def watch(path: Path, settings: Settings, transcript: Transcript, record: Path | None) -> None:
    """A recording brings its own rules and players."""
    recorder = Recorder()
    if record and os.path.lexists(record) and not is_recording(record):
        raise BadInputError(f"{record}: it is no recording, so it will not be replaced")
    if record and not record.parent.is_dir():
        raise BadInputError(f"{record.parent}: no such folder")
    try:
        if is_recording(path):
            recording = read_recording(path)
            _follow(table_for(recording), inputs_in(recording), transcript, recorder.hear)
        else:
            with closing(ClipCamera(path)) as camera:
                follow_sights(sights_of(camera), settings, transcript, recorder.hear)
    finally:
        if record and recorder.text:
            replace_file(record, recorder.text.encode())


def demo_in_terminal(settings: Settings, seed: int | None, transcript: Transcript) -> None:
    from kiosk.demo.camera import FRAME_SECONDS
    from kiosk.demo.table import simulated_table

    now = 0.0  # simulated time, so the game runs as fast as its frames can be drawn
    inbox, _ = simulated_table(settings, lambda: now, seed=seed)
    with closing(inbox):
        inbox.listen(transcript.hear)
        inbox.put(Start(settings.rules, line_up(people=2)), 0)
        inbox.deliver(0)
        while not inbox.view.state.over:
            now += FRAME_SECONDS * 2
            inbox.poll(now)
            inbox.tick(now)
            play_itself(inbox, now, pause=0.4)
            inbox.deliver(now)
        transcript.end(inbox.view.state)
