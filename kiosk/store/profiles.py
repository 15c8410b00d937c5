"""The queries behind a regular's page."""

import sqlite3
from collections import Counter
from contextlib import suppress

from kiosk.club.people import Person, Roster
from kiosk.club.records import BestGame, Finish, Profile, Rivalry
from kiosk.rules.options import Format
from kiosk.store import totals
from kiosk.store.codec import DamagedRowError, decode_name, decode_time

_FORM, _BEST, _RIVALS = 8, 3, 4
_SLIGHT_WASTE = 0.0005
_IS_WHO_BUYS = f"""own.rules LIKE '%"{Format.WHO_BUYS}"%'"""


def profile(database: sqlite3.Connection, person: Person, roster: Roster) -> Profile:
    reset_after = totals.reset_after(database)
    own = f"""own.player IN ({",".join("?" * len(person.ids))}) AND own.player GLOB 'p[0-9]*'
        AND own.game > ? AND own.dice != 'demo' AND typeof(own.total) = 'integer'"""

    def rows(query: str) -> list[tuple]:  # type: ignore[type-arg]
        return database.execute(query, (*person.ids, reset_after)).fetchall()

    # In who-buys all but one win, and none of them has drawn.
    winners = f"iif({_IS_WHO_BUYS}, 1, (SELECT total(won) FROM results WHERE game = own.game))"
    latest = rows(
        f"""SELECT won, {winners} FROM results AS own WHERE {own} AND contested
        ORDER BY game DESC LIMIT {_FORM}"""
    )
    form = [
        Finish.LOST if not won else Finish.WON if count == 1 else Finish.DREW
        for won, count in reversed(latest)
    ]
    best = []
    for total, name, started in rows(
        f"""SELECT total, games.name, started_at FROM results AS own CROSS JOIN games ON id = game
        WHERE {own} AND NOT {_IS_WHO_BUYS} ORDER BY total DESC, game LIMIT {_BEST}"""
    ):
        with suppress(DamagedRowError):
            best.append(BestGame(total, decode_name(name), decode_time(started)))
    won, lost = Counter[Person](), Counter[Person]()
    for player_id, beat, beaten in rows(
        f"""SELECT other.player, sum(own.won > other.won), sum(own.won < other.won)
        FROM results AS own CROSS JOIN results AS other USING (game)
        WHERE {own} AND other.player GLOB 'p[0-9]*' GROUP BY other.player"""
    ):
        if (rival := roster.person(player_id)) and rival.id != person.id and not rival.is_banned:
            won[rival] += beat
            lost[rival] += beaten
    rivals = [
        Rivalry(one.name, won[one], lost[one]) for one, _ in (won + lost).most_common(_RIVALS)
    ]
    ((reviewed, luck, wasted, judged),) = rows(
        f"""SELECT count(*), total(luck_points), total(wasted_share),
            total(choices > 0 OR wasted_share >= {_SLIGHT_WASTE})
        FROM results AS own CROSS JOIN merits USING (game, seat) WHERE {own}"""
    )
    return Profile(tuple(form), tuple(best), tuple(rivals), reviewed, luck, wasted, int(judged))
