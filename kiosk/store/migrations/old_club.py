"""People, bans and competitions, which format 3 kept in `club.json` and `removals.json`."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from kiosk.club.club import Club
from kiosk.club.competition import Competition, Kind
from kiosk.club.matches import How, Pair, Result, in_pair_order, rounds_won
from kiosk.club.people import Listing, Person, Roster
from kiosk.club.rulings import Ruling, Verdict
from kiosk.rules.options import Format, Rules
from kiosk.store import totals
from kiosk.store.codec import DamagedRowError, decode
from kiosk.store.game_rows import read_rows
from kiosk.store.games import game_in
from kiosk.store.migrations.old_games import OLD_PREFIX, new_id

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _OldRegular:
    ids: tuple[str, ...]
    name: str
    removed: bool = False


@dataclass(frozen=True)
class _OldCompetition:
    id: str
    kind: Kind
    started: date
    rules: Rules
    entrants: tuple[tuple[str, str], ...]
    """Each one's id and name."""
    rulings: tuple[tuple[tuple[str, ...], tuple[str, ...], Verdict], ...]
    dropped: tuple[str, ...]
    ended: bool


@dataclass(frozen=True)
class _OldClub:
    regulars: tuple[_OldRegular, ...]
    competitions: tuple[_OldCompetition, ...]


@dataclass(frozen=True)
class _OldRemovals:
    players: frozenset[str]
    reset: int


def _club_files(folder: Path) -> list[Path]:
    return [file for file in (folder / "club.json", folder / "backups/club.json") if file.exists()]


def _read(file: Path) -> _OldClub | None:
    with suppress(OSError, DamagedRowError):
        return decode(file.read_bytes(), _OldClub)
    return None


def put_file_away(folder: Path) -> bool:
    """Call it after an upgrade. False if there is a `club.json`, and no copy of it could be read.

    Its copy in `backups/` stays, for the journals of format 3 that are kept there.
    """
    file = folder / "club.json"
    if _read(file):
        (folder / "backups").mkdir(exist_ok=True)
        file.replace(folder / "backups" / file.name)
    elif file.exists():
        file.replace(folder / "damaged-club.json")
        return bool(_read(folder / "backups" / file.name))
    return True


def _old_club(folder: Path | None) -> _OldClub:
    files = _club_files(folder) if folder else []
    club = next(filter(None, map(_read, files)), None)
    if files and not club:
        log.warning("%s cannot be read, so its competitions are left out", files[0])
    return club or _OldClub((), ())


def _hidden_ids(database: sqlite3.Connection, folder: Path | None) -> set[str]:
    """It also takes over a reset of the records that only the file knows of."""
    hidden = {str(row[0]) for row in database.execute("SELECT player FROM hidden_names")}
    if folder:
        with suppress(OSError, DamagedRowError):
            copy = decode((folder / "backups/removals.json").read_bytes(), _OldRemovals)
            hidden |= copy.players
            if copy.reset > totals.reset_after(database):
                totals.reset(database, copy.reset)
    return hidden


def _id_of_name(name: str) -> str:
    return OLD_PREFIX + name.casefold()


def _roster(regulars: list[_OldRegular], hidden: set[str]) -> Roster:
    # A ban also hid the id that went with the name, even if a renamed person had that id.
    hidden_for_a_name = {_id_of_name(one.name) for one in regulars if one.ids[0] in hidden}

    def person(flag: int, old: _OldRegular) -> Person:
        first, *others = old.ids
        is_a_bystander = first in hidden_for_a_name and _id_of_name(old.name) not in hidden
        listing = Listing.UNLISTED if old.removed else Listing.LISTED
        if first in hidden and not is_a_bystander:
            listing = Listing.BANNED
        return Person(new_id(first), old.name, listing, tuple(map(new_id, others)), flag)

    roster = Roster(tuple(person(*numbered) for numbered in enumerate(regulars)))
    for old_id in sorted(hidden):  # names that were banned before they had played
        name = old_id.removeprefix(OLD_PREFIX)
        if name != old_id and "#" not in name and not roster.called(name):
            player = roster.player_called(name)
            roster = roster.including([player]).with_listing(player.id, Listing.BANNED)
    return roster


def _rounds_won(database: sqlite3.Connection, game_id: int) -> tuple[int, ...]:
    with suppress(DamagedRowError):
        rows = read_rows(database, game_id)
        if decode(rows.rules, Rules).format is Format.BEST_OF:
            return rounds_won(game_in(rows).state)
    return ()


def _played(database: sqlite3.Connection) -> Mapping[str, dict[Pair, Result]]:
    """By competition. If a pair played twice, their first game counted."""
    rows = database.execute(
        """SELECT competition, game, player, total, won FROM matches CROSS JOIN results USING (game)
        WHERE typeof(total) = 'integer' AND typeof(player) = 'text' ORDER BY game, seat"""
    )
    found: dict[str, dict[Pair, Result]] = defaultdict(dict)
    for (competition, game_id), group in groupby(rows, itemgetter(0, 1)):
        seats = [row[2:] for row in group]
        winners = tuple(player for player, _, won in seats if won)
        scores = tuple((player, total) for player, total, _ in seats)
        rounds = tuple(zip(dict(scores), _rounds_won(database, game_id), strict=False))
        number = len(found[competition]) + 1
        result = Result(frozenset(dict(scores)), winners, How.PLAYED, scores, rounds, 1, number)
        found[competition].setdefault(result.pair, result)
    return found


def _rulings(old: _OldCompetition) -> Iterator[Ruling]:
    for pair, winners, verdict in old.rulings:
        # In that release an overrule wiped the score, and its tables must stay as they were.
        yield Ruling(verdict, frozenset(map(new_id, pair)), tuple(map(new_id, winners)), totals=())
    for entrant in old.dropped:
        yield Ruling(Verdict.DROP_OUT, frozenset([new_id(entrant)]))
    if old.ended:
        yield Ruling(Verdict.ENDED)


def _competition(old: _OldCompetition, played: dict[Pair, Result], roster: Roster) -> Competition:
    entrants = tuple(new_id(entrant) for entrant, _ in old.entrants)
    rulings = tuple(replace(one, number=number) for number, one in enumerate(_rulings(old), 1))
    results = in_pair_order(played.values())
    new = Competition(old.id, old.kind, old.started, old.rules, entrants, results, (), rulings)
    for entrant in entrants:
        if person := roster.person(entrant):
            new = new.with_id_changed(entrant, person.id)
    return new


def convert(database: sqlite3.Connection, names: Mapping[str, str], folder: Path | None) -> Club:
    """`names` are of everyone who has played, by their old id."""
    old, played = _old_club(folder), _played(database)
    regulars = [regular for regular in old.regulars if regular.ids]
    known = {old_id for regular in regulars for old_id in regular.ids}
    entered = dict(entrant for one in old.competitions for entrant in one.entrants)
    others = (entered | dict(names)).items()
    regulars += (_OldRegular((old_id,), name) for old_id, name in others if old_id not in known)
    roster = _roster(regulars, _hidden_ids(database, folder))
    return Club(
        roster, tuple(_competition(one, played[one.id], roster) for one in old.competitions)
    )
