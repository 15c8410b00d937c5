"""`club.json`: changes to the regulars, and the competitions. It is written twice, whole."""

import json
import logging
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from kiosk.club.competition import Club, Competition, How, Kind, Result
from kiosk.rules.events import Player
from kiosk.rules.options import Rules
from kiosk.rules.roster import Member, Roster
from kiosk.store.codec import DamagedRowError, checked, decoding
from kiosk.userfiles import BadFileError, FileFault, replace_file

log = logging.getLogger(__name__)

FORMAT_VERSION = 1


def _paths(data: Path) -> tuple[Path, Path]:
    return data / "club.json", data / "backups" / "club.json"


def _encoded(club: Club) -> dict[str, object]:
    def competition(one: Competition) -> dict[str, object]:
        return {
            "id": one.id,
            "kind": one.kind,
            "started": one.started.isoformat(),
            "rules": asdict(one.rules),
            "entrants": [[player.id, player.name] for player in one.entrants],
            "rulings": [
                [sorted(ruling.pair), ruling.winners, ruling.how] for ruling in one.rulings
            ],
            "dropped": sorted(one.dropped),
            "ended": one.is_ended,
        }

    return {
        "format": FORMAT_VERSION,
        "regulars": [
            {"ids": member.ids, "name": member.name, "removed": member.is_removed}
            for member in club.roster.members
        ],
        "competitions": list(map(competition, club.competitions)),
    }


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(checked(str, value) for value in checked(list, values))


def _member(data: Any) -> Member:
    first, *others = _texts(data["ids"])
    player = Player(first, checked(str, data["name"]))
    return Member(player, tuple(others), checked(bool, data["removed"]))


def _competition(data: Any) -> Competition:
    entrants = tuple(Player(player_id, name) for player_id, name in map(_texts, data["entrants"]))
    rulings = (
        Result(frozenset(_texts(pair)), _texts(winners), How(how))
        for pair, winners, how in data["rulings"]
    )
    return Competition(
        checked(str, data["id"]),
        Kind(data["kind"]),
        date.fromisoformat(data["started"]),
        Rules(**data["rules"]),
        entrants,
        tuple(rulings),
        frozenset(_texts(data["dropped"])),
        checked(bool, data["ended"]),
    )


def _read(path: Path) -> Club:
    with decoding():
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT_VERSION:
            raise BadFileError(FileFault.NEWER_FORMAT, path, str(data["format"]))
        roster = Roster(tuple(map(_member, data["regulars"])))
        return Club(roster, tuple(map(_competition, data["competitions"])))


def read_club(data: Path) -> Club:
    """Raises BadFileError if there was one, and neither it nor its copy can be read."""
    failure = None
    for path in filter(Path.exists, _paths(data)):
        try:
            return _read(path)
        except (OSError, DamagedRowError) as error:
            log.warning("%s cannot be read: %s", path, error)
            failure = failure or BadFileError(FileFault.DAMAGED, path, type(error).__name__)
    if failure:
        raise failure
    return Club()


def write_club(data: Path, club: Club) -> None:
    for path in _paths(data):
        replace_file(path, json.dumps(_encoded(club), ensure_ascii=False).encode())
