"""Events and rules as stored. Every name here is part of the format (docs/journal.md)."""

import json
from dataclasses import asdict, replace

from kiosk.rules.events import (
    Abandon,
    Brain,
    Event,
    Join,
    Keep,
    Leave,
    Player,
    Rename,
    Sitting,
    Source,
    Stand,
    Throw,
    Undo,
)
from kiosk.rules.options import STANDARD, Rules


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules), sort_keys=True)


def record_key(rules: Rules) -> str:
    """Equal for games that play alike. With no defaults in it, a new rule changes no old key."""
    played = replace(rules, names=STANDARD.names).as_played()
    return json.dumps({"rounds": played.rounds, **played.differences()}, sort_keys=True)


def decode_rules(text: str) -> Rules:
    return Rules(**json.loads(text))


def encode_event(event: Event) -> tuple[str, str]:
    match event:
        case Join(player):
            return "join", json.dumps(asdict(player))
        case Rename(seat, player):
            return "rename", json.dumps({"seat": seat, **asdict(player)})
        case Sitting(starter, tokens, gold):
            return "sitting", json.dumps({"starter": starter, "tokens": tokens, "gold": gold})
        case Leave(seat):
            return "leave", json.dumps({"seat": seat})
        case Keep(face):
            return "keep", json.dumps({"face": face})
        case Throw(faces, source):
            return "throw", json.dumps({"faces": faces, "source": source})
        case Stand(automatic):
            return "stand", json.dumps({"automatic": automatic})
        case Undo(moves):
            return "undo", json.dumps({"moves": moves})
        case Abandon():
            return "abandon", "{}"


def decode_event(kind: str, text: str) -> Event:
    data = json.loads(text)
    match kind:
        case "join" | "rename":
            player = Player(data["id"], data["name"], Brain(data["brain"]))
            return Join(player) if kind == "join" else Rename(data["seat"], player)
        case "sitting":
            return Sitting(data["starter"], tuple(data["tokens"]), data["gold"])
        case "leave":
            return Leave(data["seat"])
        case "keep":
            return Keep(data["face"])
        case "throw":
            return Throw(tuple(data["faces"]), Source(data["source"]))
        case "stand":
            return Stand(data["automatic"])
        case "undo":
            return Undo(data["moves"])
        case "abandon":
            return Abandon()
    raise ValueError(f"unknown event {kind!r}")
