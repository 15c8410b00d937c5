"""Values as they are stored. Their classes' and fields' names are part of the journal's format."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import starmap
from typing import TypeVar, get_args

from cattrs.preconf.json import make_converter

from kiosk.club.records import board_rules
from kiosk.rules.events import Event
from kiosk.rules.game import Game
from kiosk.rules.options import Rules

_T = TypeVar("_T")
_EVENTS = {kind.__name__.lower(): kind for kind in get_args(Event)}
_converter = make_converter(detailed_validation=False)


class DamagedRowError(Exception):
    """Stored text that no release could have written."""


@contextmanager
def decoding() -> Iterator[None]:
    """Turns whatever nonsense causes into DamagedRowError."""
    try:
        yield
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise DamagedRowError(repr(error)) from error


def encode(value: object) -> str:
    return _converter.dumps(value)


def decode(text: str | bytes, kind: type[_T]) -> _T:
    with decoding():
        return _converter.loads(text, kind)


def checksum(*values: object) -> int:
    """Of what SQLite gives back. Damage can turn text into bytes, which then count as changed."""
    return zlib.crc32(json.dumps(values, default=repr).encode())


def encode_time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def decode_name(stored: object) -> str | None:
    """Of a game. Damage may have left anything there."""
    return stored if isinstance(stored, str) else None


def decode_time(text: str) -> datetime:
    with decoding():
        return datetime.fromisoformat(text).astimezone().astimezone(UTC)


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules), sort_keys=True)


def record_key(rules: Rules) -> str:
    """Equal for games that play alike. With no defaults in it, a new rule changes no old key."""
    played = board_rules(rules)
    return json.dumps({"rounds": played.rounds, **played.differences()}, sort_keys=True)


def encode_event(event: Event) -> tuple[str, str]:
    """Its kind and its data."""
    return type(event).__name__.lower(), encode(event)


def decode_event(kind: str, data: str) -> Event:
    event: Event = _converter.loads(data, _EVENTS[kind])
    return event


def decode_game(
    rules_text: str, events: Iterable[tuple[str, str]], name: str | None = None
) -> Game:
    with decoding():
        return Game.fold(decode(rules_text, Rules), starmap(decode_event, events), name)


_converter.register_unstructure_hook_func(lambda kind: kind == Event, encode_event)
_converter.register_structure_hook_func(lambda kind: kind == Event, lambda e, _: decode_event(*e))
