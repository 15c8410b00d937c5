"""Games followed in the terminal: a filmed one, or the demo's where there is no display."""

from contextlib import closing
from pathlib import Path

from hardware.clip_camera import ClipCamera
from kiosk.cli.transcript import Transcript
from kiosk.demo.autopilot import play_itself, simulated_table
from kiosk.demo.camera import FRAME_SECONDS
from kiosk.rules.events import line_up
from kiosk.sensing.inline import Eye
from kiosk.settings.values import Settings
from kiosk.store.journal import Journal
from kiosk.table import Table


def _narrate(table: Table, transcript: Transcript) -> None:
    table.on_step, table.on_ask = transcript.step, transcript.ask
    table.start(line_up(people=2), 0)


def watch_clip(path: Path, settings: Settings, transcript: Transcript) -> None:
    with closing(ClipCamera(path)) as camera, closing(Table(settings, Journal())) as table:
        _narrate(table, transcript)
        eye = Eye(camera, mid_game=False, previews=1)
        try:
            while frame := camera.read():
                transcript.time = frame.time
                if sight := eye.look(frame):
                    table.see(sight, frame.time)
                table.count_down(frame.time)
        finally:
            if transcript.time:  # a clip that is cut short still reports what it held
                transcript.end(table.state)


def demo_in_terminal(settings: Settings, seed: int | None, transcript: Transcript) -> None:
    now = 0.0  # simulated time, so the game runs as fast as its frames can be drawn
    table, _ = simulated_table(settings, Journal(), lambda: now, seed)
    with closing(table):
        _narrate(table, transcript)
        while not table.state.over:
            now += FRAME_SECONDS * 2
            table.tick(now)
            play_itself(table, now, pause=0.4)
        transcript.end(table.state)
