"""The queries behind competitions and a regular's page."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

from kiosk.club.competition import Result
from kiosk.rules.events import Player
from kiosk.rules.records import BestGame, Finish, Profile, Rivalry
from kiosk.rules.roster import Member, Roster
from kiosk.store.codec import DamagedRowError, decode_rules, decode_time
from kiosk.store.removals import read_removals

_FORM, _BEST, _RIVALS = 8, 3, 4
_SOUND = "typeof(total) = 'integer' AND typeof(player) = 'text'"


def match_results(database: sqlite3.Connection) -> Mapping[str, tuple[Result, ...]]:
    """By competition, the oldest first."""
    rows = database.execute(
        f"""SELECT competition, game, player, total, won
        FROM matches CROSS JOIN results USING (game) WHERE {_SOUND} ORDER BY game, seat"""
    )
    found = defaultdict(list)
    for (competition, _), group in groupby(rows, itemgetter(0, 1)):
        seats = [row[2:] for row in group]
        winners = tuple(player for player, _, won in seats if won)
        totals = tuple((player, total) for player, total, _ in seats)
        found[competition].append(Result(frozenset(dict(totals)), winners, totals=totals))
    return {competition: tuple(results) for competition, results in found.items()}


def profile(database: sqlite3.Connection, member: Member, roster: Roster) -> Profile:
    removed, reset_after = read_removals(database)
    own = f"""own.player IN ({",".join("?" * len(member.ids))}) AND own.player GLOB 'name:*'
        AND own.game > ? AND own.dice != 'demo' AND typeof(own.total) = 'integer'"""

    def rows(query: str) -> list[tuple]:  # type: ignore[type-arg]
        return database.execute(query, (*member.ids, reset_after)).fetchall()

    winners = "(SELECT total(won) FROM results WHERE game = own.game)"
    latest = rows(
        f"""SELECT won, {winners} FROM results AS own WHERE {own} AND contested
        ORDER BY game DESC LIMIT {_FORM}"""
    )
    form = [
        Finish.LOST if not won else Finish.WON if count == 1 else Finish.DREW
        for won, count in reversed(latest)
    ]
    best = []
    for total, rules, started in rows(
        f"""SELECT total, games.rules, started_at FROM results AS own CROSS JOIN games ON id = game
        WHERE {own} ORDER BY total DESC, game LIMIT {_BEST}"""
    ):
        with suppress(DamagedRowError):
            best.append(BestGame(total, decode_rules(rules), decode_time(started)))
    won, lost = Counter[Player](), Counter[Player]()
    for player_id, name, beat, beaten in rows(
        f"""SELECT other.player, max(other.name), sum(own.won > other.won), sum(own.won < other.won)
        FROM results AS own CROSS JOIN results AS other USING (game)
        WHERE {own} AND other.player GLOB 'name:*' GROUP BY other.player"""
    ):
        if player_id not in (*member.ids, *removed):
            rival = roster.as_known_now(Player(str(player_id), str(name)))
            won[rival] += beat
            lost[rival] += beaten
    rivals = [
        Rivalry(one.name, won[one], lost[one]) for one, _ in (won + lost).most_common(_RIVALS)
    ]
    ((reviewed, luck, wasted, choices),) = rows(
        f"""SELECT count(*), total(luck_points), total(wasted_share), total(choices)
        FROM results AS own CROSS JOIN merits USING (game, seat) WHERE {own}"""
    )
    return Profile(tuple(form), tuple(best), tuple(rivals), reviewed, luck, wasted, int(choices))
