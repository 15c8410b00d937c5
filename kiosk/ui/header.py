"""The strip above every screen: which dice are in play, the best total, and any fault."""

from pygame import FRect

from kiosk.rules.events import Source
from kiosk.table import Table
from kiosk.ui.painter import BRASS, CHALK, CORAL, GREEN, MIST, Painter

_DICE_IN_PLAY = {
    Source.CAMERA: "Real dice, read by camera",
    Source.ENTERED: "Real dice, entered by button",
    Source.SOFTWARE: "Software dice",
    Source.DEMO: "Demo dice, read by camera",
}


def draw_header(painter: Painter, table: Table, notice: str | None) -> None:
    title = FRect(24, 8, 470, 42 if notice else 62)
    painter.text("Ship, Captain and Crew", title, 54, CHALK, "left")
    if notice:
        painter.text(notice, FRect(24, 48, 810, 26), 26, CORAL, "left")
    rules = table.game.rules if table.game and not table.state.over else table.settings.rules
    best = table.journal.best_total(rules, table.source)
    record = f"Best {rules.rounds}-round total: {'none yet' if best is None else best}"
    painter.text(record, FRect(840, 38, 416, 32), 34, MIST if best is None else BRASS, "right")
    computer = table.game and table.state.computer_to_play
    dice = _DICE_IN_PLAY[Source.SOFTWARE if computer else table.source]
    painter.text(dice, FRect(840, 8, 416, 30), 32, GREEN, "right")
