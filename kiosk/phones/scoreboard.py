"""The board as a phone's blocks."""

from functools import cache
from typing import Any

from kiosk.phones.sheet import Sheet
from kiosk.present.board import Board
from kiosk.present.flags import DARK_PARTS, Flag
from kiosk.present.standings import Lane
from kiosk.present.turns import ShownTurn
from kiosk.rules.options import Rules
from kiosk.text.language import tr, tr_plural
from kiosk.text.settings import berth_names
from kiosk.text.terms import rules_in_words
from kiosk.text.words import sentences, spaced


@cache
def _flag(flag: Flag) -> dict[str, Any]:
    parts = [" ".join(f"{x:.0f},{y:.0f}" for x, y in part) for part in DARK_PARTS[flag.pattern]]
    return {"colour": "#{:02x}{:02x}{:02x}".format(*flag.colour), "parts": parts}


def _turn(shown: ShownTurn) -> dict[str, Any]:
    turn, left = shown.turn, shown.throws_left
    loose = shown.opening or tuple(turn.known_loose)
    cheer = shown.cheer and ": ".join(filter(None, (shown.cheer.name, shown.cheer.words)))
    described = sentences(
        tr("Banked: {faces}.", faces=spaced(turn.banked)) if turn.banked else tr("Nothing banked."),
        tr("Other dice: {faces}.", faces=spaced(loose)) * bool(loose),
    )
    return {
        "name": shown.name,
        "flag": _flag(shown.flag),
        "throws": "" if left is None else tr_plural("{n} throw left", "{n} throws left", left),
        "berths": list(zip(turn.rules.berths, berth_names(turn.rules), strict=True)),
        "banked": turn.banked,
        "loose": loose,
        "cargo": tr("Cargo {score}", score=turn.score) if turn.has_crew else tr("Cargo"),
        "cheer": cheer,
        "described": described,
    }


def _lane(lane: Lane) -> dict[str, Any]:
    details = (
        " \N{EN SPACE}".join(cell.words for cell in lane.rounds if cell.words != "·"),
        "" if lane.purse is None else tr("Tokens: {each}.", each=lane.purse).rstrip("."),
        "" if lane.horses is None else tr("Horses: {each}.", each=lane.horses).rstrip("."),
        lane.chance,
    )
    own = {"name": lane.name, "flag": _flag(lane.flag), "standing": lane.standing}
    return own | {
        "status": lane.status,
        "place": lane.place,
        "details": " · ".join(filter(None, details)),
    }


def add_stage(sheet: Sheet, board: Board, rules: Rules) -> None:
    if board.turn:
        sheet.add("stage", turn=_turn(board.turn))
    elif ending := board.ending:
        sheet.add("stage", ending=ending._asdict() | {"flags": list(map(_flag, ending.flags))})
    else:
        sheet.add("stage", poster={"title": board.name, "lines": rules_in_words(rules)})
    if board.figures:
        sheet.add("figures", figures=[figure[:2] for figure in board.figures])


def add_scores(sheet: Sheet, board: Board) -> None:
    saying, ending = board.saying, board.ending
    if saying.headline or saying.detail:
        sheet.add("saying", **saying._asdict())
    sheet.text(sentences(*board.turn.hints) if board.turn else "", "quiet")
    sheet.add("lanes", label=tr("Scores"), lanes=list(map(_lane, board.standings.lanes)))
    sheet.text(" · ".join((board.name, *board.notes)), "quiet")
    sheet.aloud = f"{ending.who} {ending.how}" if ending else sentences(*saying[:2])
