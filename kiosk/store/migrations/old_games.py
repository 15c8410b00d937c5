"""Games and the evening as formats 1 to 3 stored them."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from kiosk.club.people import hashed_id
from kiosk.rules.options import Format, Rules, Stakes
from kiosk.settings.file import load_settings
from kiosk.settings.values import Settings
from kiosk.store import game_rows
from kiosk.store.codec import DamagedRowError, decode, decoding
from kiosk.store.evenings import evening_of_last_game, revision_of, write_evening, write_evening_row
from kiosk.store.games import game_in, with_outcome
from kiosk.userfiles import BadInputError

log = logging.getLogger(__name__)

OLD_PREFIX = "name:"
"""A regular's id was this and their first name, and `shipcrew players` gave a hash of it."""

# These judge results from formats 1 and 2 as `club.records` judges new ones, as far as SQL can.
_JUDGEMENTS = (
    """UPDATE results SET contested = 1 WHERE game IN (
        SELECT game FROM results GROUP BY game HAVING count(*) - 1 > (
            SELECT count(*) FROM events WHERE events.game = results.game AND kind = 'leave'
        )
    )""",
    """UPDATE results SET board = dice
    WHERE brain = 'person' AND dice IN ('real', 'software')
        AND (contested OR rules NOT LIKE '%"format"%' AND NOT EXISTS (
            SELECT 1 FROM results AS other WHERE other.game = results.game AND other.seat = 2
        ))""",
    """UPDATE results SET board = 'entered' WHERE board = 'real' AND EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND data LIKE '%"entered"}'
    )""",
)
_BEYOND_SQL = """
    SELECT game FROM results GROUP BY game
    HAVING max(dice = 'mixed') OR EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND kind IN ('undo', 'leave')
    ) OR max(board = 'entered') AND EXISTS (
        SELECT 1 FROM events WHERE events.game = results.game AND data LIKE '%"camera"}'
    )
"""


def new_id(old: str) -> str:
    return hashed_id(old) if old.startswith(OLD_PREFIX) else old


def _recent_files(folder: Path, after_revision: int) -> Iterator[tuple[int, Path]]:
    files = sorted(folder.glob("backups/recent/*.json"))
    numbered = ((int(file.stem), file) for file in files if file.stem.isdecimal())
    return ((revision, file) for revision, file in numbered if revision > after_revision)


def _add_recent_games(database: sqlite3.Connection, folder: Path) -> set[int]:
    """Format 3 copied each finished game to a file, which an old backup needs. Gives their ids."""
    added, places = set(), dict[tuple[int, str], int]()
    for revision, file in _recent_files(folder, revision_of(database)):
        try:
            with decoding():
                copy = json.loads(file.read_bytes())
                evening, place = (
                    json.loads(copy["evening"]),
                    (int(copy["id"]), str(copy["started"])),
                )
                rules, events = evening.pop("game")
                rows = [(n, str(copy["at"]), str(k), str(d)) for n, (k, d) in enumerate(events, 1)]
        except (OSError, DamagedRowError) as error:
            log.warning("%s cannot be read: %s", file, error)
            continue
        there = database.execute("SELECT started_at FROM games WHERE id = ?", place[:1]).fetchone()
        free_id = place[0] if there in (None, place[1:]) else game_rows.last_game_id(database) + 1
        added.add(game_id := places.setdefault(place, free_id))
        database.execute(
            "INSERT OR IGNORE INTO games (id, started_at, rules) VALUES (?, ?, ?)",
            (game_id, place[1], str(rules)),
        )
        database.executemany(f"INSERT OR IGNORE INTO events VALUES ({game_id}, ?, ?, ?, ?)", rows)
        database.execute(
            "UPDATE evening SET revision = ?, game = ?, data = ?",
            (revision, game_id, json.dumps(evening)),
        )
    # The change log goes on from the revision that the journal had when it was first upgraded.
    with suppress(OSError, ValueError):
        noted = int((folder / "backups/recent/revision").read_bytes()[:12])
        database.execute("UPDATE evening SET revision = max(revision, ?)", [noted])
    return added


class _Converter:
    def __init__(self, folder: Path | None) -> None:
        self._settings, self._game_names = Settings(), dict[str, str | None]()
        if folder:
            with suppress(BadInputError):
                self._settings = load_settings(folder / "settings.toml")
        self.names: dict[str, str] = {}
        """Each regular's latest name, by their old id."""

    def game_name(self, rules_text: str) -> str | None:
        """None was stored, so it is the best that the rules and the pub's settings suggest."""
        if rules_text not in self._game_names:
            with suppress(DamagedRowError):
                self._game_names[rules_text] = self._settings.name_of(decode(rules_text, Rules))
        return self._game_names.get(rules_text)

    def player(self, old: Any) -> dict[str, object]:
        if old["id"].startswith(OLD_PREFIX):
            self.names[old["id"]] = str(old["name"])
        return {"id": new_id(old["id"]), "name": old["name"], "brain": old["brain"]}

    def event_data(self, kind: str, text: str, rules_text: str) -> str:
        if kind not in ("join", "rename", "sitting"):
            return text
        old = json.loads(text)
        if kind != "sitting":
            seat = {"seat": old["seat"]} if kind == "rename" else {}
            return json.dumps(seat | {"player": self.player(old)})
        rules = decode(rules_text, Rules)
        if "purses" not in old and rules.stakes is Stakes.GOLD and rules.format is not Format.POT:
            # Formats 1 and 2 held gold as tokens.
            old |= {"tokens": [0] * len(old["tokens"]), "purses": old["tokens"]}
        return json.dumps(old)

    def evening(self, text: str) -> str:
        old = json.loads(text)
        new = {key: old[key] for key in ("dice", "hints", "games_won") if key in old}
        for key, old_key in (("unseated", "unseated"), ("balances", "accounts")):
            new[key] = [[self.player(row), row["tokens"], row["gold"]] for row in old[old_key]]
        new["latecomers"] = list(map(self.player, old["latecomers"]))
        if "game" in old:
            rules, events = old["game"]
            new["rules"], new["name"] = json.loads(rules), self.game_name(rules)
            new["events"] = [(kind, self.event_data(kind, data, rules)) for kind, data in events]
        return json.dumps(new)


def _convert_games(database: sqlite3.Connection, converter: _Converter, stale: set[int]) -> None:
    """The `stale` ones have their results worked out afresh. Damage stays as it is."""
    for (game_id,) in database.execute("SELECT id FROM games ORDER BY id").fetchall():
        stored = game_rows.as_stored(database, game_id)
        assert stored
        rows = stored[0]
        naming = converter.game_name(rows.rules), game_id
        database.execute("UPDATE games SET name = ? WHERE id = ?", naming)
        for number, _, kind, data in rows.events:
            with suppress(DamagedRowError), decoding():
                if (converted := converter.event_data(kind, data, rows.rules)) != data:
                    update = "UPDATE events SET data = ? WHERE game = ? AND number = ?"
                    database.execute(update, (converted, game_id, number))
        for seat, player, name, *_ in rows.results:
            if str(player).startswith(OLD_PREFIX):
                converter.names[str(player)] = str(name)
                update = "UPDATE results SET player = ? WHERE game = ? AND seat = ?"
                database.execute(update, (new_id(str(player)), game_id, seat))
        game_rows.store_checksum(database, game_id)
        if game_id in stale:
            with suppress(DamagedRowError):
                game = game_in(rows := game_rows.read_rows(database, game_id))
                game_rows.write_rows(database, game_id, with_outcome(rows, game), revision=0)
                if game.competition:
                    database.execute(
                        "REPLACE INTO matches VALUES (?, ?)", (game_id, game.competition)
                    )


def convert(database: sqlite3.Connection, version: int, folder: Path | None) -> dict[str, str]:
    """Gives the name that each regular last played under, by their old id."""
    stale, converter = set[int](), _Converter(folder)
    if version < 3:
        for statement in _JUDGEMENTS:
            database.execute(statement)
        stale = {game_id for (game_id,) in database.execute(_BEYOND_SQL)}
    if folder:
        stale |= _add_recent_games(database, folder)
    _convert_games(database, converter, stale)
    database.execute("INSERT OR IGNORE INTO evening (id, revision) VALUES (1, 0)")
    game_id, data = database.execute("SELECT game, data FROM evening").fetchone()
    if data is None:  # formats 1 and 2 stored none, and resumed only an unfinished game
        evening, place, _ = evening_of_last_game(database)
        write_evening(database, evening, place and place.id)
    else:
        with suppress(DamagedRowError), decoding():
            write_evening_row(database, game_id, converter.evening(data))
    database.execute("UPDATE evening SET logged = revision")
    return converter.names
