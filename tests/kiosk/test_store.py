"""What the journal keeps, and the records read from it."""

import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from kiosk.club.club import Club
from kiosk.club.people import Listing, Roster
from kiosk.club.records import Period, RecordKind, Tally
from kiosk.rules.evening import Evening
from kiosk.rules.events import Join, Player, Rename, Source, Stand, Throw, Undo, line_up
from kiosk.rules.game import Game
from kiosk.rules.options import Rules
from kiosk.store import records as queries
from kiosk.store.database import connect
from kiosk.store.games import write_game
from kiosk.store.journal import Journal
from kiosk.store.problems import Problem
from kiosk.store.reader import RecordReader
from tests.helpers import game_of, regular
from tests.stored_games import (
    ONE_ROUND,
    best,
    board,
    figures,
    marks,
    reopened,
    run_sql,
    save_new,
    solo,
    store,
)


def test_an_unfinished_game_comes_back_whole_and_carries_on(path):
    name = 'Zoë\'); DROP TABLE games; -- "=1+1"'
    game = Game(Rules(rounds=3)).after(Join(Player("regular", name)))
    game = game.after(Throw((6, 5, 4, 1, 2), Source.CAMERA)).after(Stand()).after(Undo())
    store(path, game)
    with closing(Journal(path)) as journal:
        assert journal.resumed.game == game
        journal.save(replace(journal.resumed, game=game.after(Stand())), Club())
    assert reopened(path).resumed.game == game.after(Stand())
    assert run_sql(path, "SELECT count(*) FROM games") == [(1,)]


def test_records_compare_like_with_like(path):
    mixed = Game.begin(ONE_ROUND, line_up(1)).after(Throw((6, 5, 4, 1, 1), Source.SOFTWARE))
    store(
        path,
        solo((3, 4), Source.CAMERA),
        solo((1, 2), Source.ENTERED),
        solo((4, 5), Source.SOFTWARE),
        solo((6, 6), Source.DEMO),
        solo((6, 6), Source.SOFTWARE, line_up(0, 1)),
        mixed.after(Throw((6, 6), Source.CAMERA)).after(Stand()),
    )
    assert [best(path, ONE_ROUND, kind) for kind in RecordKind] == [[7], [3], [9]]
    assert best(path, Rules(), RecordKind.SOFTWARE) == []


def test_tonight_ends_at_five_or_begins_at_switch_on(path):
    times = [(11, 20, 21), (12, 3, 4), (12, 3, 22), (12, 4, 1)]
    now = None
    with closing(Journal(path, lambda: datetime(2026, *(now or times[0])))) as journal:
        for moment, cargo in zip(times, (6, 5, 2, 1), strict=True):
            now = moment
            save_new(journal, solo((1, cargo)))
        assert marks(journal) == [[3, 2], [6, 3, 2], [7, 6, 3]]
        now = (12, 4, 5)
        assert marks(journal)[0] == []
        journal.save(Evening(), Club())
    with closing(Journal(path)) as journal:
        save_new(journal, solo((2, 2)))
        assert marks(journal, clock_is_trusted=False)[0] == [4]


@pytest.fixture
def in_london(monkeypatch):
    monkeypatch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize(("month", "starts_at_utc"), [(10, 4), (3, 5)])
def test_a_month_starts_at_five_by_the_clocks_of_its_first_day(
    path, in_london, month, starts_at_utc
):
    now = datetime(2026, month, 1, starts_at_utc - 1, 30, tzinfo=UTC)
    with closing(Journal(path, lambda: now)) as journal:
        save_new(journal, solo((6, 6)))
        now = now.replace(hour=starts_at_utc)
        save_new(journal, solo((1, 2)))
        now = now.replace(day=30)
        assert marks(journal)[1] == [3]


def test_only_beating_a_record_sets_one(path):
    with closing(Journal(path)) as journal, closing(RecordReader(journal)) as records:
        hailed = []
        for cargo in ((3, 4), (2, 5), (1, 2), (4, 4)):
            evening = save_new(journal, solo(cargo))
            records.flush()
            hailed.append(records.record_set_by(evening.game_number))
    assert hailed == [Period.ALL_TIME, None, None, Period.ALL_TIME]


def test_undoing_the_last_move_withdraws_the_record(path):
    with closing(Journal(path)) as journal:
        evening = save_new(journal, solo((5, 6)))
        assert marks(journal)[2] == [11]
        journal.save(replace(evening, game=evening.game.after(Undo())), Club())
        assert marks(journal)[2] == []


def test_a_name_gathers_statistics_until_it_is_banned_or_they_are_reset(path):
    zoe = regular("Zoë")
    with closing(Journal(path)) as journal:
        save_new(journal, solo((6, 6), players=[zoe]))
        save_new(journal, solo((1, 2)).after(Rename(0, zoe)))
        assert figures(journal).regulars == ((zoe.id, "Zoë", 2, 0, 2, 15, 2, 1),)
        assert figures(journal).faces == (1, 1, 0, 2, 2, 4)
        club = Club(Roster().including([zoe]).with_listing(zoe.id, Listing.BANNED))
        journal.save(Evening(), club)
        assert board(journal)[Period.ALL_TIME][0] == (Player(zoe.id, "Anonymous"), 12)
        journal.save(Evening(), replace(club, record_resets=1))
        assert marks(journal) == [[], [], []]
        assert figures(journal).counts[Tally.GAMES] == 2


def test_a_newer_format_is_left_untouched_while_play_goes_on(path):
    store(path, game_of("65432"))
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Journal(path)) as journal:
        evening = save_new(journal, solo((3, 4)))
        journal.flush()
        assert journal.problem is Problem.NEWER_FORMAT
        assert journal.saved is not evening
    assert path.read_bytes() == before


@pytest.mark.parametrize("rules", [ONE_ROUND, Rules(format="pot")])
def test_a_games_end_takes_no_more_database_steps_in_a_longer_journal(rules):
    players, steps, counted = (regular("Ann"), regular("Bob")), [], []
    game = Game.begin(rules, players)
    for faces in ((6, 5, 4, 3, 2), (6, 5, 4, 1, 2)):
        game = game.after(Throw(faces, Source.CAMERA)).after(Stand())
    roster, long_ago = Roster().including(players), ("2020-01-01T20:00:00+00:00",) * 2
    with closing(connect(None)) as database:
        database.set_progress_handler(lambda: steps.append(1), 10)
        for number in range(1, 201):
            steps.clear()
            write_game(database, number, game, long_ago, number)
            clock = queries.ClockReading(datetime.now())
            queries.board(database, rules, RecordKind.CAMERA, clock, roster)
            queries.record_set_by(database, number, rules, clock)
            assert queries.figures(database, roster).regulars[0].games == number
            counted.append(len(steps))
    assert counted[-1] < counted[19] * 1.1
