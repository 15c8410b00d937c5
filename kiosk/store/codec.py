"""Rules, events and evenings as stored. Every name is part of the format (docs/journal.md)."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any, TypeVar

from kiosk.rules.evening import Account, DiceChoice, Evening
from kiosk.rules.events import (
    Abandon,
    Brain,
    Declare,
    Event,
    Fixture,
    Join,
    Keep,
    Leave,
    Mark,
    Pass,
    Player,
    Rename,
    Sitting,
    Source,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.game import Game
from kiosk.rules.options import STANDARD, Format, Rules, Stakes

_T = TypeVar("_T")


class DamagedRowError(Exception):
    """Stored text that no release could have written."""


@contextmanager
def decoding() -> Iterator[None]:
    """Turns whatever nonsense causes into DamagedRowError."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise DamagedRowError(repr(error)) from error


def checked(kind: type[_T], value: object) -> _T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _numbers(values: Iterable[object]) -> tuple[int, ...]:
    return tuple(checked(int, value) for value in values)


def encode_time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")


def decode_time(text: str) -> datetime:
    with decoding():
        return datetime.fromisoformat(text).astimezone().astimezone(UTC)


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules), sort_keys=True)


def record_key(rules: Rules) -> str:
    """Equal for games that play alike. With no defaults in it, a new rule changes no old key."""
    played = replace(rules, names=STANDARD.names).as_played()
    return json.dumps({"rounds": played.rounds, **played.differences()}, sort_keys=True)


def decode_rules(text: str) -> Rules:
    with decoding():
        return Rules(**json.loads(text))


def encode_event(event: Event) -> tuple[str, str]:
    match event:
        case Join(player):
            return "join", json.dumps(asdict(player))
        case Rename(seat, player):
            return "rename", json.dumps({"seat": seat, **asdict(player)})
        case Sitting():
            return "sitting", json.dumps(asdict(event))
        case Leave(seat):
            return "leave", json.dumps({"seat": seat})
        case Keep(face):
            return "keep", json.dumps({"face": face})
        case Throw(faces, source):
            return "throw", json.dumps({"faces": faces, "source": source})
        case Stand(automatic):
            return "stand", json.dumps({"automatic": automatic})
        case Undo(moves, automatic):
            return "undo", json.dumps({"moves": moves, "automatic": automatic})
        case Pass():
            return "pass", "{}"
        case Declare(points):
            return "declare", json.dumps({"points": points})
        case Mark():
            return "mark", json.dumps(asdict(event))
        case Fixture():
            return "fixture", json.dumps(asdict(event))
        case Abandon():
            return "abandon", "{}"


def _player(data: Any) -> Player:
    return Player(checked(str, data["id"]), checked(str, data["name"]), Brain(data["brain"]))


def _sitting(data: Any, rules: Rules) -> Sitting:
    tokens, purses = _numbers(data["tokens"]), _numbers(data.get("purses", ()))
    if "purses" not in data and rules.stakes is Stakes.GOLD and rules.format is not Format.POT:
        tokens, purses = (0,) * len(tokens), tokens  # formats 1 and 2 held gold as tokens
    return Sitting(data["starter"], tokens, checked(int, data["gold"]), purses)


def _event(kind: str, text: str, rules: Rules) -> Event:
    data = json.loads(text)
    match kind:
        case "join":
            return Join(_player(data))
        case "rename":
            return Rename(data["seat"], _player(data))
        case "sitting":
            return _sitting(data, rules)
        case "leave":
            return Leave(data["seat"])
        case "keep":
            return Keep(data["face"])
        case "throw":
            return Throw(_numbers(data["faces"]), Source(data["source"]))
        case "stand":
            return Stand(data["automatic"])
        case "undo":
            return Undo(data["moves"], data.get("automatic", False))
        case "pass":
            return Pass()
        case "declare":
            return Declare(checked(int, data["points"]))
        case "mark":
            return Mark(checked(int, data["go"]), checked(bool, data["unknown"]))
        case "fixture":
            return Fixture(checked(str, data["competition"]))
        case "abandon":
            return Abandon()
    raise ValueError(kind)


def decode_game(rules_text: str, events: Iterable[tuple[str, str]]) -> Game:
    rules = decode_rules(rules_text)
    with decoding():
        return Game.fold(rules, (_event(kind, text, rules) for kind, text in events))


def _encode_accounts(accounts: Iterable[Account]) -> list[dict[str, object]]:
    return [{**asdict(player), "tokens": tokens, "gold": gold} for player, tokens, gold in accounts]


def _accounts(rows: Any) -> tuple[Account, ...]:
    return tuple(Account(_player(row), *_numbers((row["tokens"], row["gold"]))) for row in rows)


def encode_evening(evening: Evening, with_game: bool) -> str:
    """A game that is in the `games` table need not be written out again."""
    data: dict[str, object] = {
        "unseated": _encode_accounts(evening.unseated),
        "accounts": _encode_accounts(evening.accounts),
        "latecomers": [asdict(player) for player in evening.latecomers],
        "dice": evening.dice,
        "hints": evening.hints,
        "games_won": evening.games_won,
    }
    if with_game and (game := evening.game):
        data["game"] = encode_rules(game.rules), [encode_event(event) for event in game.events]
    return json.dumps(data)


def decode_evening(text: str) -> Evening:
    with decoding():
        data = json.loads(text)
        return Evening(
            game=decode_game(*data["game"]) if "game" in data else None,
            unseated=_accounts(data["unseated"]),
            latecomers=tuple(map(_player, data["latecomers"])),
            dice=None if data["dice"] is None else DiceChoice(data["dice"]),
            hints=None if data["hints"] is None else checked(bool, data["hints"]),
            games_won=_numbers(data.get("games_won", ())),
        )


def decode_all_accounts(text: str) -> tuple[Account, ...]:
    """Of an evening, those in its game included. They outlive damage to that game's rows."""
    with decoding():
        return _accounts(json.loads(text)["accounts"])
