"""Dice, and the Ship, Captain and Crew checklist that they fill."""

from pygame import FRect

from kiosk.rules.turn import Turn
from kiosk.ui.painter import BRASS, CHALK, FADED, GREEN, INK, MIST, PANEL, Colour, Painter

_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
"""For each face, the cells of a three by three grid that hold a pip."""
_DIE, _GAP, _LOOSE_DIE = 112, 14, 84


def draw_die(painter: Painter, face: int, box: FRect, colour: Colour = CHALK) -> None:
    painter.box(box, colour, box.width * 0.17)
    step = box.width * 0.26
    for row, column in (divmod(int(cell), 3) for cell in _PIPS[face]):
        centre = box.centerx + (column - 1) * step, box.centery + (row - 1) * step
        painter.disc(centre, box.width * 0.092, INK)


def _tick(painter: Painter, x: float, y: float) -> None:
    painter.disc((x, y), 19, PANEL)
    painter.disc((x, y), 16, GREEN)
    painter.stroke([(x - 8, y), (x - 2, y + 7), (x + 8, y - 7)], INK, 4)


def draw_turn(painter: Painter, turn: Turn, area: FRect, already_banked: int, drop: float) -> None:
    """`drop` lifts the dice of the latest throw, so that even equal faces are seen to arrive."""
    for place, (face, name) in enumerate(
        zip(turn.rules.berths, turn.rules.berth_names, strict=True)
    ):
        berth = FRect(area.left + place * (_DIE + _GAP), area.top, _DIE, _DIE)
        aboard = place < len(turn.banked)
        label = FRect(berth.left, berth.bottom + 12, _DIE, 32)
        painter.text(name, label, 34, GREEN if aboard else MIST)
        if aboard:
            berth.y -= drop if place >= already_banked else 0
            draw_die(painter, face, berth)
            _tick(painter, berth.right - 6, berth.top + 6)
        else:
            colour = CHALK if place == len(turn.banked) else FADED
            painter.box(berth, colour, 19, outline=3)
            painter.text(str(face), berth, 96, colour)
    hold = FRect(area.right - 2 * _DIE - _GAP, area.top, 2 * _DIE + _GAP, _DIE)
    painter.box(hold.inflate(16, 16), BRASS if turn.has_crew else FADED, 24, outline=3)
    label = FRect(hold.left, hold.bottom + 12, hold.width, 32)
    if turn.has_crew:
        painter.text(f"Cargo {turn.score}", label, 42, BRASS)
        for place, face in enumerate(turn.loose):
            die = FRect(hold.left + place * (_DIE + _GAP), hold.top - drop, _DIE, _DIE)
            draw_die(painter, face, die, BRASS)
        return
    painter.text("Cargo", label, 34, MIST)
    top = area.bottom - _LOOSE_DIE
    for place, face in enumerate(turn.loose):
        die = FRect(area.left + place * (_LOOSE_DIE + 8), top - drop, _LOOSE_DIE, _LOOSE_DIE)
        draw_die(painter, face, die)
    if turn.loose:
        painter.text("Not banked", FRect(area.left, top - 34, 300, 28), 28, MIST, "left")
