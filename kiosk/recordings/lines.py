"""A recording's format: JSON lines, described in docs/following.md."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from cattrs.preconf.json import make_converter

from kiosk.referee.questions import Reply
from kiosk.rules.events import Event
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store.codec import DamagedRowError, decode_event, decoding, encode_event
from kiosk.userfiles import BadFileError, FileFault, read_text
from vision.tracker.landings import Blindness, Landing

FORMAT = 1
MOST_BYTES = 10_000_000
_converter = make_converter(detailed_validation=False, omit_if_default=True)
_converter.register_unstructure_hook(complex, lambda side: [side.real, side.imag])
_converter.register_structure_hook(complex, lambda parts, _: complex(*parts))
_converter.register_unstructure_hook(Reply, lambda reply: reply.name)
_converter.register_structure_hook(Reply, lambda name, _: Reply[name])
_converter.register_unstructure_hook_func(lambda kind: kind == Event, encode_event)
_converter.register_structure_hook_func(lambda kind: kind == Event, lambda e, _: decode_event(*e))


@dataclass(frozen=True)
class Heading:
    recording: int
    rules: Rules
    events: tuple[Event, ...]
    """The game so far."""


@dataclass(frozen=True)
class Line:
    """An answer, or moves that people or the computer made, or else how the tray then was."""

    t: float
    answer: Reply | None = None
    events: tuple[Event, ...] = ()
    ids: tuple[int, ...] = ()
    changed: tuple[Landing, ...] = ()
    """Those of the landings in `ids` that are new, or differ from the line before."""
    rolling: bool = False
    hand: bool = False
    reach: int = 0
    blind: Blindness | None = None
    started: float = 0
    ignored: bool = False
    """The dice in the tray meant nothing to the game just then."""


@dataclass(frozen=True)
class Ending:
    totals: tuple[int, ...]


class Recording(NamedTuple):
    game: Game
    lines: list[Line]
    totals: tuple[int, ...] | None


def as_text(line: Heading | Line | Ending) -> str:
    return json.dumps(_converter.unstructure(line), separators=(",", ":"), default=float) + "\n"


def without_pictures(landing: Landing) -> Landing:
    return (
        replace(landing, die=replace(landing.die, emblem=None)) if landing.die.emblem else landing
    )


def is_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return b'"recording"' in file.read(64).replace(b"\0", b"")
    except OSError:
        return False


def _parsed(text: str, path: Path) -> Iterator[Heading | Line | Ending]:
    known: set[int] = set()
    for number, row in enumerate(text.split("\n"), 1):
        try:
            with decoding():
                if not row.strip():
                    continue
                fields = json.loads(row)
                if fields.get("recording", FORMAT) != FORMAT:
                    raise BadFileError(FileFault.NEWER_FORMAT, path, str(fields["recording"]))
                kind: Any = (
                    Heading if "recording" in fields else Ending if "totals" in fields else Line
                )
                line: Heading | Line | Ending = _converter.structure(fields, kind)
                if isinstance(line, Line):
                    known.update(each.id for each in line.changed)
                    is_sound = all(1 <= e.die.face <= 6 and e.die.size > 0 for e in line.changed)
                    if not (is_sound and known.issuperset(line.ids)):
                        raise ValueError(line.ids)
        except DamagedRowError:
            raise BadFileError(FileFault.DAMAGED, path, f"line {number}") from None
        yield line


def read_recording(path: Path) -> Recording:
    heading, *rest = _parsed(read_text(path, MOST_BYTES), path)
    try:
        with decoding():
            game = Game.fold(heading.rules, heading.events)  # type: ignore[union-attr]
    except DamagedRowError:
        raise BadFileError(FileFault.DAMAGED, path, "line 1") from None
    assert isinstance(heading, Heading)
    totals = next((line.totals for line in reversed(rest) if isinstance(line, Ending)), None)
    return Recording(game, [e for e in rest if isinstance(e, Line)], totals)
