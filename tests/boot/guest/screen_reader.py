"""Runs the installed `shipcrew`, and writes down the words on its screen as a player sees them."""

import json
import runpy
import sys
from pathlib import Path

from kiosk.ui.painter import Painter
from kiosk.ui.window import Window

SCREEN = Path("/run/screen/words")
show, latest = Window.show, []


def show_and_write_down(window):
    """For each text: its words, its middle in fractions of the screen, and its button, if any."""
    show(window)
    page, texts = window.page, []
    for mark in (call for call in page.painter.calls if call.draw is Painter._draw_text):
        left, top, width, height = mark.box
        x, y = middle = left + width / 2, top + height / 2
        button = next((name for name, box in page.legend.items() if box.collidepoint(middle)), None)
        texts.append((mark.details[0], x / page.painter.stage.w, y / page.painter.stage.h, button))
    if texts != latest:
        latest[:] = texts
        SCREEN.with_suffix(".new").write_text(json.dumps(texts))
        SCREEN.with_suffix(".new").replace(SCREEN)


Window.show = show_and_write_down
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
