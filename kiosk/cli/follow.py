"""Games followed in the terminal: a filmed one, or the demo's where there is no display."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from hardware.camera import Camera, Frame
from hardware.clip_camera import ClipCamera
from kiosk.cli.survivors import Survivors
from kiosk.cli.transcript import Transcript
from kiosk.demo.autopilot import play_itself
from kiosk.demo.camera import FRAME_SECONDS
from kiosk.demo.table import simulated_table
from kiosk.rules.events import Source, line_up
from kiosk.sensing.inline import Eye
from kiosk.sensing.sensor import Sight
from kiosk.settings.values import Settings
from kiosk.table.commands import Start
from kiosk.table.inbox import Inbox, Listener
from kiosk.table.inputs import CameraStatus
from kiosk.table.table import Table

_STILL_GAP_SECONDS = 0.7  # a longer gap between frames is a still picture, a shorter one a drop
_REPEAT_SECONDS = 1 / 15
_LAST_FRAME_SECONDS = 1.2  # enough to read dice that stop as the clip ends, or to ask about them


def _start(inbox: Inbox, listener: Listener) -> None:
    inbox.listen(listener)
    inbox.put(Start(inbox.view.settings.rules, line_up(people=2)), 0)
    inbox.deliver(0)


def follow_sights(sights: Iterable[Sight], settings: Settings, transcript: Transcript) -> None:
    inbox, survivors = Inbox(Table(settings, camera=Source.CAMERA, one_game=True)), Survivors()
    inbox.put(CameraStatus(working=True), 0)
    _start(inbox, survivors.hear)
    try:
        for sight in sights:
            survivors.time = sight.tray.time
            inbox.put(sight, survivors.time)
            inbox.tick(survivors.time)
    finally:
        if survivors.time:  # a clip that is cut short still reports what it held
            for transcript.time, announcement in survivors:
                transcript.hear(announcement)
            transcript.time = None
            transcript.end(inbox.view.state)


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


def watch_clip(path: Path, settings: Settings, transcript: Transcript) -> None:
    with closing(ClipCamera(path)) as camera:
        follow_sights(sights_of(camera), settings, transcript)


def demo_in_terminal(settings: Settings, seed: int | None, transcript: Transcript) -> None:
    now = 0.0  # simulated time, so the game runs as fast as its frames can be drawn
    inbox, _ = simulated_table(settings, lambda: now, seed=seed)
    with closing(inbox):
        _start(inbox, transcript.hear)
        while not inbox.view.state.over:
            now += FRAME_SECONDS * 2
            inbox.poll(now)
            inbox.tick(now)
            play_itself(inbox, now, pause=0.4)
            inbox.deliver(now)
        transcript.end(inbox.view.state)
