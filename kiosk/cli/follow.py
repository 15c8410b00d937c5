"""Games followed in the terminal: a filmed one, or the demo's where there is no display."""

from contextlib import closing
from pathlib import Path

from hardware.clip_camera import ClipCamera
from kiosk.cli.transcript import Transcript
from kiosk.demo.autopilot import play_itself, simulated_table
from kiosk.demo.camera import FRAME_SECONDS
from kiosk.rules.events import Source, line_up
from kiosk.sensing.inline import Eye
from kiosk.settings.values import Settings
from kiosk.table.commands import Start
from kiosk.table.inbox import Inbox
from kiosk.table.inputs import CameraStatus
from kiosk.table.table import Table


def _start(inbox: Inbox, transcript: Transcript) -> None:
    inbox.listen(transcript.hear)
    inbox.put(Start(inbox.view.settings.rules, line_up(people=2)), 0)
    inbox.deliver(0)


def watch_clip(path: Path, settings: Settings, transcript: Transcript) -> None:
    inbox = Inbox(Table(settings, camera=Source.CAMERA, one_game=True))
    inbox.put(CameraStatus(working=True), 0)
    _start(inbox, transcript)
    with closing(ClipCamera(path)) as camera:
        eye = Eye(camera, mid_game=False, previews=1)
        try:
            while frame := camera.read():
                transcript.time = frame.time
                if sight := eye.look(frame):
                    inbox.put(sight, frame.time)
                inbox.tick(frame.time)
        finally:
            if transcript.time:  # a clip that is cut short still reports what it held
                transcript.time = None
                transcript.end(inbox.view.state)


def demo_in_terminal(settings: Settings, seed: int | None, transcript: Transcript) -> None:
    now = 0.0  # simulated time, so the game runs as fast as its frames can be drawn
    inbox, _ = simulated_table(settings, lambda: now, seed=seed)
    with closing(inbox):
        _start(inbox, transcript)
        while not inbox.view.state.over:
            now += FRAME_SECONDS * 2
            inbox.poll(now)
            inbox.tick(now)
            play_itself(inbox, now, pause=0.4)
            inbox.deliver(now)
        transcript.end(inbox.view.state)
