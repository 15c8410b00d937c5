"""Events and rules as stored. Every name here is part of the format (docs/journal.md)."""

import json
from dataclasses import asdict

from kiosk.rules.events import Abandon, Brain, Event, Join, Player, Source, Stand, Throw, Undo
from kiosk.rules.state import Rules


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules), sort_keys=True)


def decode_rules(text: str) -> Rules:
    return Rules(**json.loads(text))


def encode_event(event: Event) -> tuple[str, str]:
    match event:
        case Join(player):
            return "join", json.dumps({"id": player.id, "name": player.name, "brain": player.brain})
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
        case "join":
            return Join(Player(data["id"], data["name"], Brain(data["brain"])))
        case "throw":
            return Throw(tuple(data["faces"]), Source(data["source"]))
        case "stand":
            return Stand(data["automatic"])
        case "undo":
            return Undo(data["moves"])
        case "abandon":
            return Abandon()
    raise ValueError(f"unknown event {kind!r}")
