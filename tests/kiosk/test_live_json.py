"""`shipcrew --json` prints what happens, and never waits for its reader."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from kiosk.cli.live import MOST_WAITING_LINES, LinePrinter, LiveTranscript
from kiosk.rules.events import line_up
from kiosk.rules.options import Rules

# Presses ROLL for ever, so that only a flushed line can reach the test.
_KIOSK = """
import sys, pygame
from kiosk.cli import main
pygame.event.get = lambda *kinds: [pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE)][:next(beats)]
import itertools
beats = itertools.cycle([1] + [0] * 20)
main(["--json", "--windowed", "--dice", "software", "--data", sys.argv[1]])
"""


def test_the_real_kiosk_prints_only_json_and_prints_it_at_once(tmp_path):
    (tmp_path / "settings.toml").write_text("chances = false\nrounds = 'many'\n")
    with subprocess.Popen(
        [sys.executable, "-c", _KIOSK, tmp_path], stdout=subprocess.PIPE
    ) as kiosk:
        try:
            notice, roll = (json.loads(kiosk.stdout.readline()) for _ in range(2))
        finally:
            kiosk.kill()
    assert (notice["event"], notice["problem"]) == ("notice", "settings")
    assert (roll["event"], roll["seat"], len(roll["thrown"])) == ("roll", 1, 5)


def test_a_game_with_an_undo_can_be_followed(rig):
    reading, writing = os.pipe()
    with closing(LinePrinter(writing)) as printer:
        LiveTranscript(printer).follow(rig.app)
        rig.table.start(line_up(2), 0, Rules(rounds=1))
        rig.enter("65466")
        rig.table.undo(rig.clock.now)
        rig.enter("65432", "stand", "65466")
    os.close(writing)
    with os.fdopen(reading) as output:
        lines = list(map(json.loads, output))
    assert " ".join(line["event"] for line in lines) == (
        "roll turn withdrawn withdrawn roll turn roll turn end"
    )
    assert (lines[3]["thrown"], lines[3]["totals"]) == ([4, 5, 6, 6, 6], [0, 0])
    assert (lines[-1]["totals"], lines[-1]["winners"]) == ([5, 12], [2])


@pytest.mark.parametrize("leaves", [False, True])
def test_a_reader_that_stalls_or_leaves_holds_nothing_up(rig, leaves):
    reading, writing = os.pipe()
    if leaves:
        os.close(reading)
    with closing(LinePrinter(writing)) as printer:
        for _ in range(3 * MOST_WAITING_LINES):  # far more than the pipe and the queue hold
            printer.print("x" * 1000)
        LiveTranscript(printer).follow(rig.app)
        rig.press("roll roll")
    assert rig.view.state.begun
    if not leaves:
        os.close(reading)
