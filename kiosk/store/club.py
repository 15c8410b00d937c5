"""The club as rows: one for each person, competition, result, adjourned match and ruling."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from kiosk.club.club import Club
from kiosk.club.competition import Competition
from kiosk.club.matches import Adjournment, Result, in_pair_order
from kiosk.club.people import Person, Roster
from kiosk.club.rulings import Ruling
from kiosk.store.codec import checksum, decode, encode

Key = tuple[str, str]
"""A row's kind and its key. The key of a competition's part starts with the competition's id."""
_KINDS: Mapping[str, type[Any]] = {
    "person": Person,
    "competition": Competition,
    "result": Result,
    "adjournment": Adjournment,
    "ruling": Ruling,
    "resets": int,
}


def rows_of(club: Club) -> dict[Key, object]:
    rows: dict[Key, object] = {("person", person.id): person for person in club.roster.people}
    for one in club.competitions:
        rows["competition", one.id] = replace(one, played=(), adjourned=(), rulings=())
        for result in one.played:
            rows["result", " ".join([one.id, *sorted(result.pair), str(result.leg)])] = result
        for adjournment in one.adjourned:
            key = " ".join([one.id, *sorted(adjournment.pair), str(adjournment.leg)])
            rows["adjournment", key] = adjournment
        for ruling in one.rulings:
            rows["ruling", f"{one.id} {ruling.number}"] = ruling
    if club.record_resets:
        rows["resets", ""] = club.record_resets
    return rows


def write_rows(
    database: sqlite3.Connection, rows: Iterable[tuple[str, str, str | None]], revision: int
) -> None:
    """Each is a kind, a key and its data. A row with no data says that something has gone."""
    database.executemany(
        """INSERT INTO club (kind, key, data, checksum, revision) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET data = excluded.data, checksum = excluded.checksum, revision = excluded.revision""",
        ((*row, checksum(*row), revision) for row in rows),
    )


def write_club(
    database: sqlite3.Connection,
    stored: Club,
    club: Club,
    revision: int,
    spared: Collection[Key] = (),
) -> None:
    """Writes what differs from `stored`, apart from the `spared` rows. The caller commits."""
    old, new = rows_of(stored), rows_of(club)
    changed = [
        key for key, value in new.items() if not (old.get(key) is value or old.get(key) == value)
    ]
    changed += (key for key in old if key not in new)
    rows = (
        (*key, encode(new[key]) if key in new else None) for key in changed if key not in spared
    )
    write_rows(database, rows, revision)


def damaged_rows(database: sqlite3.Connection) -> list[int]:
    """Their ids."""
    rows = database.execute("SELECT id, checksum, kind, key, data FROM club")
    return [row_id for row_id, stored, *row in rows if checksum(*row) != stored]


def read_club(database: sqlite3.Connection) -> tuple[Club, bool]:
    """Without any damaged rows, and whether there were none."""
    found: dict[tuple[str, str], list[Any]] = defaultdict(list)
    is_whole = True
    for stored, kind, key, data in database.execute(
        "SELECT checksum, kind, key, data FROM club ORDER BY id"
    ).fetchall():
        if checksum(kind, key, data) != stored:
            is_whole = False
        elif data is not None:
            owner, is_a_part, _ = key.partition(" ")
            found[kind, owner if is_a_part else ""].append(decode(data, _KINDS[kind]))
    competitions = tuple(
        replace(
            one,
            played=in_pair_order(found["result", one.id]),
            adjourned=in_pair_order(found["adjournment", one.id]),
            rulings=tuple(sorted(found["ruling", one.id], key=lambda ruling: ruling.number)),
        )
        for one in found["competition", ""]
    )
    return Club(
        Roster(tuple(found["person", ""])), competitions, sum(found["resets", ""])
    ), is_whole
